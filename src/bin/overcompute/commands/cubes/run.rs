//! Runs a start in each dimension that was asked for, and shows each watcher the cycles it wants.

use std::time::Instant;

use overcompute::BigUint;
use overcompute::cubes::{self, AutomatonFile, Engine, Formula, Setup, Simulation};
use overcompute::limits;
use rustc_hash::FxHashMap;

use crate::cli::progress::Progress;
use crate::cli::{Common, Failure, Result, terminal};
use crate::interrupt;
use crate::watchers::{Moment, Watcher};

/// The cells after which a run has taken longer than starting its threads will.
const WORTH_THREADS: u64 = 1 << 22;
/// No engine shares out a cycle of fewer cells than this.
const WORTH_SHARING: u64 = 1 << 18;

/// What is known of one number of dimensions.
pub struct Answer {
    pub dims: usize,
    pub engine: Engine,
    /// The cycles that were run: fewer than were asked for, if the run was stopped.
    pub cycles: u64,
    pub population: BigUint,
    /// The population in each row of `--history`.
    pub history: Vec<BigUint>,
}

/// All that a job found out, even if it then failed.
#[derive(Default)]
pub struct Findings {
    pub answers: Vec<Answer>,
    pub formula: Option<Formula>,
    /// The cycle at which a signal or a key stopped the last run, as a person sees it.
    pub stopped_at: Option<u128>,
    pub failure: Option<Failure>,
}

pub struct Job<'a> {
    pub start: &'a AutomatonFile,
    /// Everything but the dimensions.
    pub setup: Setup,
    pub dims: &'a [usize],
    /// The cycles between the rows of a history, if one is kept.
    pub history: Option<u64>,
    /// Whether the job is still of use once nobody reads stdout.
    pub writes_files: bool,
    /// Whether rows or frames fill the terminal, where a progress bar would be drawn into them.
    pub fills_terminal: bool,
    pub common: &'a Common,
}

/// Why a run could not go on.
enum Halt {
    Engine(overcompute::Error),
    Command(Failure),
}

impl Job<'_> {
    pub fn run(&self, watchers: &mut [&mut dyn Watcher]) -> Findings {
        interrupt::listen();
        let mut findings = Findings::default();
        let solved = cubes::solve_each(&self.start.pattern, &self.setup, self.dims, |run, dims| {
            // After a failure of the engine, fewer dimensions may still fit. Any other ends the job.
            match self.follow(run, dims, watchers, &mut findings) {
                Ok(()) => {}
                Err(Halt::Engine(error)) => return Err(error),
                Err(Halt::Command(failure)) => {
                    findings.failure.get_or_insert(failure);
                }
            }
            Ok(())
        });
        findings.formula = solved.formula;
        findings.failure = findings.failure.or(solved.error.map(Failure::from));
        // What is solved after a refusal comes out of turn.
        let turns: FxHashMap<usize, usize> = self.dims.iter().copied().zip(0..).collect();
        findings.answers.sort_by_key(|answer| turns[&answer.dims]);
        findings
    }

    /// Runs the first `cycles` cycles again, for one watcher.
    pub fn replay(&self, cycles: u64, watcher: &mut dyn Watcher) -> Result {
        let mut simulation = Simulation::new(&self.start.pattern, &self.setup)?;
        let is_last = |cycle| cycle == cycles;
        match self.drive(&mut simulation, self.dims, cycles, is_last, &mut [watcher]) {
            Ok(()) => Ok(()),
            Err(Halt::Engine(error)) => Err(error.into()),
            Err(Halt::Command(failure)) => Err(failure),
        }
    }

    /// Refuses a list of answers that would itself not fit.
    fn check_room(&self) -> Result {
        /// A number's own fields, and its place on the heap.
        const BYTES_PER_NUMBER: f64 = 48.0;
        let cycles = self.setup.cycles;
        // Each further axis multiplies a population by its length at most.
        let bits_per_axis = cubes::grown_volume(&[], 1, cycles).log2();
        let number_bytes = |&dims: &usize| BYTES_PER_NUMBER + dims as f64 * bits_per_axis / 8.0;
        let rows = self.history.map_or(1.0, |every| cycles.div_ceil(every) as f64 + 1.0);
        let bytes = rows * self.dims.iter().map(number_bytes).sum::<f64>();
        let limit = self.setup.max_memory as f64;
        if bytes <= limit {
            return Ok(());
        }
        let (bytes, limit) = (limits::format_bytes(bytes), limits::format_bytes(limit));
        let help = match self.history {
            Some(_) => "thin --history out with --every, or stream it with --export in its place",
            None => "shorten --dims, or raise --max-memory",
        };
        Err(Failure::Failed {
            message: format!("the answers need about {bytes} of memory, and the limit is {limit}"),
            help: Some(help.into()),
        })
    }

    /// Runs one simulation to its end or to a signal, and reads the answer for each of `dims`.
    fn follow(
        &self,
        simulation: &mut Simulation,
        dims: &[usize],
        watchers: &mut [&mut dyn Watcher],
        findings: &mut Findings,
    ) -> Result<(), Halt> {
        // A failure at the very last cycle of one run leaves the next to be turned down here.
        if findings.failure.is_some() {
            return Ok(());
        }
        if findings.answers.is_empty() {
            self.check_room().map_err(Halt::Command)?;
        }
        let (cycles, began) = (self.setup.cycles, Instant::now());
        // It looks first, so that no other watcher's failure withholds a population.
        let mut recorder = Recorder { job: self, histories: vec![vec![]; dims.len()], findings };
        let mut all: Vec<&mut dyn Watcher> = vec![&mut recorder];
        for watcher in watchers {
            all.push(&mut **watcher);
        }
        let is_last = |cycle| cycle == cycles || interrupt::is_requested();
        self.drive(simulation, dims, cycles, is_last, &mut all)?;

        let (engine, reason, time) = (simulation.engine(), simulation.reason(), began.elapsed());
        let label = label(dims);
        self.common.detail(&format!("{label} ran on {engine}, because {reason} ({time:.2?})"));
        if let Some(cycle) = simulation.skipped_from() {
            let skipped = format!("its fate was proven after {cycle} cycles, and the rest skipped");
            self.common.detail(&format!("{label}: {skipped}"));
        }
        Ok(())
    }

    /// Strides toward cycle `end`, and never past a cycle that a watcher wants.
    fn drive(
        &self,
        simulation: &mut Simulation,
        dims: &[usize],
        end: u64,
        is_last: impl Fn(u64) -> bool,
        watchers: &mut [&mut dyn Watcher],
    ) -> Result<(), Halt> {
        let progress = match self.fills_terminal {
            true => Progress::hidden(),
            false => Progress::new(format!("{}, cycle", label(dims)), end, self.common),
        };
        loop {
            let cycle = simulation.cycle();
            let mut moment =
                Moment { simulation, start: self.start, dims, is_last: is_last(cycle) };
            for watcher in watchers.iter_mut() {
                moment.is_last |= watcher.ends_run(&moment).map_err(Halt::Command)?;
            }
            let mut goal = end;
            for watcher in watchers.iter_mut() {
                if moment.is_last || watcher.next_wanted(cycle) == Some(cycle) {
                    watcher.look(&moment).map_err(Halt::Command)?;
                }
                goal = goal.min(watcher.next_wanted(cycle + 1).unwrap_or(end));
            }
            if moment.is_last {
                return Ok(());
            }
            if terminal::reader_has_gone() && !self.writes_files {
                return Err(Halt::Command(Failure::ClosedPipe));
            }
            let touched_before = simulation.cells_touched();
            simulation.step_toward(goal).map_err(Halt::Engine)?;
            let touched = simulation.cells_touched();
            let is_worth_threads = touched > WORTH_THREADS
                && touched - touched_before > WORTH_SHARING * (simulation.cycle() - cycle);
            if is_worth_threads && simulation.engine().uses_threads() {
                self.common.start_threads();
            }
            progress.set(simulation.cycle(), simulation.cycle() as f64 / end as f64);
        }
    }
}

fn label(dims: &[usize]) -> String {
    match dims {
        [dims] => format!("{dims}D"),
        _ => "every dimension".into(),
    }
}

/// Keeps the history of a run, and adds its answers to the findings when it ends.
struct Recorder<'a> {
    job: &'a Job<'a>,
    /// One for each of the run's dimensions.
    histories: Vec<Vec<BigUint>>,
    findings: &'a mut Findings,
}

impl Watcher for Recorder<'_> {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.job.history?)
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        let (engine, cycles) = (moment.simulation.engine(), moment.simulation.cycle());
        let populations = moment.dims.iter().zip(moment.populations());
        for ((&dims, population), history) in populations.zip(&mut self.histories) {
            if self.job.history.is_some() {
                history.push(population.clone());
            }
            if moment.is_last {
                let history = std::mem::take(history);
                self.findings.answers.push(Answer { dims, engine, cycles, population, history });
            }
        }
        if moment.is_last && cycles < self.job.setup.cycles {
            self.findings.stopped_at = Some(moment.cycle());
        }
        Ok(())
    }
}
