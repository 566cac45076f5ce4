//! Runs a start in each dimension that was asked for, and shows each watcher the cycles it wants.

use std::time::Instant;

use overcompute::BigUint;
use overcompute::cubes::{self, Engine, Formula, Setup, Simulation};
use overcompute::limits;
use rustc_hash::FxHashMap;

use crate::cli::progress::Progress;
use crate::cli::{Common, Failure, Result, output, terminal};
use crate::interrupt;
use crate::watchers::{Moment, Request, Watchers};

/// No engine uses threads for a cycle of fewer cells than this.
const WORTH_SHARING: f64 = (1 << 18) as f64;

/// The result for one number of dimensions.
pub struct Answer {
    pub dims: usize,
    pub engine: Engine,
    /// The cycles that were run: fewer than were asked for, if the run was stopped.
    pub cycles: u64,
    pub population: BigUint,
    /// The population in each row of `--history`.
    pub history: Vec<BigUint>,
}

/// The results of a job, which are kept even if it failed later.
#[derive(Default)]
pub struct Findings {
    pub answers: Vec<Answer>,
    pub formula: Option<Formula>,
    /// The displayed number of the cycle at which a signal or a key stopped the last run.
    pub stopped_at: Option<u128>,
    pub failure: Option<Failure>,
}

pub struct Job<'a> {
    pub request: &'a Request<'a>,
    /// The cycles between the rows of a history, if one is kept.
    pub history: Option<u64>,
    /// Whether the job writes files, and so must continue if stdout is closed.
    pub writes_files: bool,
    /// Whether rows or frames go to the terminal, where a progress bar would garble them.
    pub fills_terminal: bool,
    pub common: &'a Common,
    pub watchers: Watchers<'a>,
    pub findings: Findings,
}

impl Job<'_> {
    pub fn run(&mut self) {
        interrupt::listen();
        let Request { start, setup, dims, .. } = self.request;
        let solved = cubes::solve_each(&start.pattern, setup, dims, |simulation, dims| {
            if self.findings.answers.is_empty() && self.findings.failure.is_none() {
                self.findings.failure = self.check_room().err();
            }
            // If a run failed at its very last cycle, the next is still offered, so skip it here.
            if self.findings.failure.is_none() { self.run_one(simulation, dims) } else { Ok(()) }
        });
        let Findings { answers, formula, failure, .. } = &mut self.findings;
        *formula = solved.formula;
        *failure = failure.take().or(solved.error.map(Failure::from));
        // After a refusal, dimensions are solved out of order, so restore the requested order.
        let mut by_dims = FxHashMap::from_iter(answers.drain(..).map(|it| (it.dims, it)));
        answers.extend(dims.iter().filter_map(|dims| by_dims.remove(dims)));
    }

    /// Writes the files. Only a job that ran to completion gets the requested file names.
    pub fn commit(&mut self) -> Result {
        let (runs, common, findings) = (self.request.dims.len(), self.common, &self.findings);
        let files = self.watchers.drain(..).map(|watcher| watcher.finish(common));
        if let Some(cycle) = findings.stopped_at {
            // Commit each separately, so that one failure does not lose the others.
            let tag = format!("cycle-{cycle}");
            let commit = |file| output::commit_unfinished(Vec::from_iter(file), &tag, common);
            return Vec::from_iter(files.map(|file| commit(file?))).into_iter().collect();
        }
        let files = files.collect::<Result<Vec<_>>>()?.into_iter().flatten();
        if findings.failure.is_none() {
            output::commit(files)
        } else if (1..runs).contains(&findings.answers.len()) {
            output::commit_unfinished(files.collect(), "partial", common)
        } else {
            Ok(())
        }
    }

    /// Runs one simulation to its end or to a signal. An engine's error is returned, as fewer
    /// dimensions may still fit. Any other goes into the `findings`, and ends the job.
    fn run_one(&mut self, simulation: &mut Simulation, dims: &[usize]) -> overcompute::Result<()> {
        let (start, end, began) = (self.request.start, self.request.setup.cycles, Instant::now());
        let label = if let [dims] = dims { format!("{dims}D") } else { "every dimension".into() };
        let progress = (!self.fills_terminal)
            .then(|| Progress::new(format!("{label}, cycle"), end, self.common));
        let mut histories = vec![Vec::new(); dims.len()];
        let frame = start.automaton.space().frame(start.pattern.bounds(), dims[0]);
        self.start_threads_for(simulation, cubes::grown_volume(&frame, dims[0], 1));
        loop {
            let is_last = simulation.cycle() == end || interrupt::is_requested();
            let moment = Moment { simulation, start, dims, is_last };
            let goal = match self.show(moment, &mut histories) {
                Ok(Some(goal)) => goal,
                Ok(None) => break,
                Err(failure) => {
                    self.findings.failure = Some(failure);
                    return Ok(());
                }
            };
            let (cycle, touched_before) = (simulation.cycle(), simulation.cells_touched());
            simulation.step_toward(goal)?;
            let touched = (simulation.cells_touched() - touched_before) as f64;
            self.start_threads_for(simulation, touched / (simulation.cycle() - cycle) as f64);
            if let Some(progress) = &progress {
                progress.set(simulation.cycle() as f64);
            }
        }
        drop(progress);

        let (engine, reason, time) = (simulation.engine(), simulation.reason(), began.elapsed());
        self.common.detail(&format!("{label} ran on {engine}, because {reason} ({time:.2?})"));
        if let Some(cycle) = simulation.skipped_from() {
            let skipped = format!("its fate was proven after {cycle} cycles, and the rest skipped");
            self.common.detail(&format!("{label}: {skipped}"));
        }
        Ok(())
    }

    /// Passes `moment` to the watchers that need it. Returns the next cycle to stop at, if any.
    fn show(&mut self, mut moment: Moment, histories: &mut [Vec<BigUint>]) -> Result<Option<u64>> {
        for watcher in &mut self.watchers {
            moment.is_last |= watcher.ends_run(&moment)?;
        }
        // Record the population first, so that it is kept even if a watcher fails.
        let cycle = moment.simulation.cycle();
        if moment.is_last || self.history.is_some_and(|every| cycle.is_multiple_of(every)) {
            self.record(&moment, histories);
        }
        for watcher in &mut self.watchers {
            if moment.is_last || watcher.next_wanted(cycle) == Some(cycle) {
                watcher.observe(&moment)?;
            }
        }
        if moment.is_last {
            return Ok(None);
        }
        if terminal::reader_has_gone() && !self.writes_files {
            return Err(Failure::ClosedPipe);
        }
        let next_row = self.history.and_then(|every| (cycle + 1).checked_next_multiple_of(every));
        let wanted = self.watchers.iter().filter_map(|watcher| watcher.next_wanted(cycle + 1));
        Ok(Some(wanted.chain(next_row).fold(self.request.setup.cycles, u64::min)))
    }

    /// Adds a row to the history of each dimension, and at the end its answer to the findings.
    fn record(&mut self, moment: &Moment<'_>, histories: &mut [Vec<BigUint>]) {
        let (engine, cycles) = (moment.simulation.engine(), moment.simulation.cycle());
        let populations = moment.dims.iter().zip(moment.populations());
        for ((&dims, population), history) in populations.zip(histories) {
            history.extend(self.history.map(|_| population.clone()));
            if moment.is_last {
                let history = std::mem::take(history);
                self.findings.answers.push(Answer { dims, engine, cycles, population, history });
            }
        }
        if moment.is_last && cycles < self.request.setup.cycles {
            self.findings.stopped_at = Some(moment.cycle());
        }
    }

    /// Starts the thread pool if a cycle has enough `cells` that the engine may soon use it.
    fn start_threads_for(&self, simulation: &Simulation, cells: f64) {
        if cells > WORTH_SHARING && simulation.engine().uses_threads() {
            self.common.start_threads();
        }
    }

    /// Refuses a job whose answers and histories alone would not fit in memory.
    fn check_room(&self) -> Result {
        /// The fixed size of a `BigUint`, including the overhead of its allocation.
        const BYTES_PER_NUMBER: f64 = 48.0;
        let Setup { cycles, max_memory, .. } = self.request.setup;
        // Each further axis multiplies a population by its length at most.
        let bits_per_axis = cubes::grown_volume(&[], 1, cycles).log2();
        let number_bytes = |&dims: &usize| BYTES_PER_NUMBER + dims as f64 * bits_per_axis / 8.0;
        let rows = self.history.map_or(1.0, |every| cycles.div_ceil(every) as f64 + 1.0);
        let bytes = rows * self.request.dims.iter().map(number_bytes).sum::<f64>();
        let limit = max_memory as f64;
        if bytes <= limit {
            return Ok(());
        }
        let (bytes, limit) = (limits::format_bytes(bytes), limits::format_bytes(limit));
        let help = match self.history {
            Some(_) => "shorten --history with --every, or stream it with --export",
            None => "shorten --dims, or raise --max-memory",
        };
        let message = format!("the answers need about {bytes} of memory, and the limit is {limit}");
        Err(Failure::with_help(message, help))
    }
}
