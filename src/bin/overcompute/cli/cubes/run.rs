//! Runs a start in each dimension that was asked for, with progress and history.

use std::time::Instant;

use overcompute::BigUint;
use overcompute::cubes::{Engine, Formula, Pattern, Setup, Simulation};
use overcompute::limits;

use crate::cli::progress::Progress;
use crate::cli::{Common, Failure, Result};

/// The cells after which a run has taken longer than starting its threads will.
const WORTH_THREADS: u64 = 1 << 22;

/// The answer for one number of dimensions.
pub struct Answer {
    pub dims: usize,
    pub engine: Engine,
    /// The final population, after those of every earlier cycle if the history is kept.
    pub populations: Vec<BigUint>,
}

/// Called at cycle 0 and after each cycle.
pub type Watcher<'a> = dyn FnMut(&Simulation) -> Result + 'a;

pub struct Job<'a> {
    pub start: &'a Pattern,
    /// Everything but the dimensions.
    pub setup: Setup,
    pub history: bool,
    pub common: &'a Common,
}

impl Job<'_> {
    pub fn run(
        &self,
        dims: &[usize],
        watch: &mut Watcher<'_>,
    ) -> Result<(Vec<Answer>, Option<Formula>)> {
        // One table could answer for fewer dimensions than the start has, so those are refused here.
        if let Some(&too_few) = dims.iter().find(|&&dims| dims < self.start.dims()) {
            self.start(too_few)?;
        }
        // The highest dimension is set up first. If it is refused, no time has gone on the others,
        // and if it takes `tally`, that one table answers them all.
        let highest = dims.iter().copied().max().unwrap_or(2);
        let mut first = self.start(highest)?;
        self.check_room(dims)?;
        if first.engine() == Engine::Tally {
            let answers = self.follow(&mut first, dims, watch)?;
            return Ok((answers, self.setup.needs_formula.then(|| first.formula()).flatten()));
        }
        let (mut first, mut answers) = (Some(first), Vec::new());
        for &dims in dims {
            let ready = first.take_if(|_| dims == highest);
            let mut simulation = ready.map_or_else(|| self.start(dims), Ok)?;
            answers.extend(self.follow(&mut simulation, &[dims], watch)?);
        }
        Ok((answers, None))
    }

    fn start(&self, dims: usize) -> Result<Simulation> {
        let mut setup = self.setup.clone();
        setup.dims = dims;
        Ok(Simulation::new(self.start, &setup)?)
    }

    /// Refuses a list of answers that would itself not fit.
    fn check_room(&self, dims: &[usize]) -> Result {
        // Each further axis multiplies a population by its length at most.
        let (cycles, limit) = (self.setup.cycles as f64, self.setup.max_memory as f64);
        let each = |&dims: &usize| 48.0 + dims as f64 * (2.0 * cycles + 1.0).log2() / 8.0;
        let bytes =
            dims.iter().map(each).sum::<f64>() * if self.history { cycles + 1.0 } else { 1.0 };
        if bytes > limit {
            let (bytes, limit) = (limits::format_bytes(bytes), limits::format_bytes(limit));
            return Err(Failure::Failed {
                message: format!(
                    "the answers need about {bytes} of memory, and the limit is {limit}"
                ),
                help: Some("shorten --dims, leave out --history, or raise --max-memory".into()),
            });
        }
        Ok(())
    }

    /// Runs one simulation to its end, and reads the answer for each of `dims` from it.
    fn follow(
        &self,
        simulation: &mut Simulation,
        dims: &[usize],
        watch: &mut Watcher<'_>,
    ) -> Result<Vec<Answer>> {
        let (cycles, began) = (self.setup.cycles, Instant::now());
        let label = if let [dims] = dims { format!("{dims}D") } else { "every dimension".into() };
        let progress = Progress::new(format!("{label}, cycle"), cycles, self.common);
        let mut populations = vec![Vec::new(); dims.len()];
        loop {
            let cycle = simulation.cycle();
            watch(simulation)?;
            if self.history || cycle == cycles {
                let now =
                    simulation.populations(dims).unwrap_or_else(|| vec![simulation.population()]);
                populations.iter_mut().zip(now).for_each(|(all, now)| all.push(now));
            }
            if cycle == cycles {
                break;
            }
            if simulation.engine() == Engine::Packed && simulation.cells_touched() > WORTH_THREADS {
                self.common.start_threads();
            }
            simulation.step()?;
            progress.set(cycle + 1, self.share_done(simulation, dims[0]));
        }
        drop(progress);

        let (engine, reason, time) = (simulation.engine(), simulation.reason(), began.elapsed());
        self.common.detail(&format!("{label} ran on {engine}, because {reason} ({time:.2?})"));
        let answers = dims.iter().zip(populations);
        Ok(answers.map(|(&dims, populations)| Answer { dims, engine, populations }).collect())
    }

    /// The share of the work that is done. Later cycles cost more where the world is sure to grow.
    fn share_done(&self, simulation: &Simulation, dims: usize) -> f64 {
        /// How much longer each cycle of `tally` takes than the one before, under B3/S23.
        const TALLY_GROWTH: f64 = 10.0;
        let (done, all) = (simulation.cycle() as f64, self.setup.cycles as f64);
        let sides = self.start.bounds().iter().rev().map(|side| (side.end - side.start) as f64);
        let sides = sides.chain(std::iter::repeat(1.0)).take(dims);
        let growth = |side: f64| (side + 2.0 * done) / (side + 2.0 * all);
        match simulation.engine() {
            Engine::Tally => TALLY_GROWTH.powf(done - all),
            Engine::Dense => done / all * sides.map(growth).product::<f64>(),
            _ => done / all * sides.skip(2).map(growth).product::<f64>(),
        }
    }
}
