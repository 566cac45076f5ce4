//! Runs a job on an engine, within the memory limit. Under `auto` it moves from one to another.

use num_traits::ToPrimitive;

use super::{Advance, Engine, Job, OutOfMemory, Stepper, auto};
use crate::cubes::Pattern;
use crate::cubes::model::builder::Builder;
use crate::{Error, Remedy, Result, Setting, limits};

pub(crate) struct Driver {
    pub stepper: Box<dyn Stepper>,
    pub engine: Engine,
    pub reason: &'static str,
    /// The whole job, from cycle 0.
    job: Job,
    pub cycle: u64,
    pub cells_touched: u64,
    /// The `cells_touched` from which the choice of engine is next reviewed, unless it is final.
    next_review: Option<u64>,
}

impl Driver {
    /// Starts on the engine that is `asked` for, or else on the one that `auto` chooses.
    pub fn new(start: &Pattern, job: Job, asked: Option<Engine>) -> Result<Self> {
        match fixed_engine(asked, &job) {
            Some((engine, reason)) => Ok(Self { reason, ..Self::on(engine, start, job)? }),
            None => Self::on_cheapest(start, job),
        }
    }

    /// The engine that [`new`](Self::new) would start on.
    pub fn engine_for(job: &Job, asked: Option<Engine>) -> Result<Engine> {
        fixed_engine(asked, job).map_or_else(|| auto::choose(job), |(engine, _)| Ok(engine))
    }

    /// Starts on the cheapest engine, however small the job.
    pub fn on_cheapest(start: &Pattern, job: Job) -> Result<Self> {
        let mut run = Self::on(auto::choose(&job)?, start, job)?;
        if run.job.needs_formula {
            run.reason = "the formula needs it";
        }
        run.next_review = run.engine.has_cells().then_some(1);
        Ok(run)
    }

    fn on(engine: Engine, start: &Pattern, job: Job) -> Result<Self> {
        let (stepper, reason) = (begin(engine, start, &job)?, engine.spec().reason);
        Ok(Self { stepper, engine, reason, job, cycle: 0, cells_touched: 0, next_review: None })
    }

    /// Runs one advance of the engine toward `target`. An empty pattern is there at once.
    pub fn advance_toward(&mut self, target: u64) -> Result<()> {
        if target <= self.cycle || self.stepper.is_empty() {
            self.cycle = self.cycle.max(target);
            return Ok(());
        }
        if self.next_review.is_some_and(|due| self.cells_touched >= due) {
            self.review();
        }
        let advance = match self.stepper.advance(target - self.cycle) {
            Ok(advance) => advance,
            // The next cycle still fits, and a pattern that spreads so fits no better elsewhere.
            Err(need @ OutOfMemory::Forecast { .. }) => return Err(self.refusal(need)),
            Err(need) => self.cycle_elsewhere().ok_or_else(|| self.refusal(need))?,
        };
        self.cycle += advance.cycles;
        self.cells_touched = self.cells_touched.saturating_add(advance.touched);
        Ok(())
    }

    /// Whether `auto` still has a say in the run.
    pub fn is_reviewed(&self) -> bool {
        self.next_review.is_some()
    }

    /// Goes on with a stepper that is no engine, and that knows every later cycle.
    pub fn settle(&mut self, settled: impl Stepper + 'static) {
        (self.stepper, self.next_review) = (Box::new(settled), None);
    }

    pub fn cells(&self) -> Result<Pattern> {
        let mut cells = Builder::new(self.job.dims, self.job.max_memory);
        self.stepper.cells(&mut cells)?;
        Ok(cells.finish())
    }

    /// What is left of the job, from the cells as they are now, if there are any.
    pub fn rest(&self) -> Option<Job> {
        Some(Job {
            cycles: self.job.cycles.saturating_sub(self.cycle).max(1),
            first_cycle: self.job.first_cycle + self.cycle,
            bounds: self.stepper.bounds()?,
            population: self.stepper.population().to_f64()?,
            ..self.job.clone()
        })
    }

    /// What a cycle of the `rest` costs on the engine that is running.
    pub fn cycle_ns(&self, rest: &Job) -> f64 {
        let estimated = || self.engine.estimate(rest).map_or(0.0, |estimate| estimate.cycle_ns);
        self.stepper.cycle_ns().unwrap_or_else(estimated)
    }

    /// Moves to another engine, if that has become the cheaper one and it fits.
    fn review(&mut self) {
        // A review costs about as much as a cycle, so the work between two of them keeps growing.
        let wait = if self.cycle < 64 { self.cells_touched } else { self.cells_touched / 4 };
        self.next_review = Some(self.cells_touched.saturating_add(wait));
        if let Some(rest) = self.rest()
            && let Some(engine) = auto::cheaper(self.engine, self.cycle_ns(&rest), &rest)
            && let Ok(stepper) = self.cells().and_then(|cells| begin(engine, &cells, &rest))
        {
            self.move_to(engine, stepper);
        }
    }

    /// Runs the next cycle on another engine and stays there, if `auto` may and one has room.
    fn cycle_elsewhere(&mut self) -> Option<Advance> {
        let rest = self.next_review.and_then(|_| self.rest())?;
        let engine = auto::with_enough_memory(self.engine, &rest)?;
        let mut stepper = begin(engine, &self.cells().ok()?, &rest).ok()?;
        let advance = stepper.advance(1).ok()?;
        self.move_to(engine, stepper);
        Some(advance)
    }

    fn move_to(&mut self, engine: Engine, stepper: Box<dyn Stepper>) {
        (self.engine, self.stepper, self.reason) = (engine, stepper, engine.spec().reason);
    }

    /// The error for a cycle that does not fit. Where more follow, its need is only a lower bound.
    fn refusal(&self, need: OutOfMemory) -> Error {
        let (ahead, basis) = match need {
            OutOfMemory::Forecast { ahead, .. } => (ahead, ", going by its growth so far,"),
            OutOfMemory::Cycle(_) | OutOfMemory::Part(_) => (1, ""),
        };
        let (cycle, engine) = (self.cycle + ahead, self.engine);
        let is_all = cycle >= self.job.cycles && matches!(need, OutOfMemory::Cycle(_));
        let what = format!("cycle {cycle} on the {engine} engine{basis}");
        // No run that is worth making is shorter than one cycle.
        let remedies = remedies(engine, &self.job, cycle > 1);
        too_large(&what, need.bytes(), is_all, &self.job).with_remedies(remedies)
    }
}

/// The engine that the whole run keeps to, and why, unless `auto` is to choose as it goes.
fn fixed_engine(asked: Option<Engine>, job: &Job) -> Option<(Engine, &'static str)> {
    match asked {
        Some(engine) => Some((engine, "it was asked for")),
        None => auto::is_small(job).then(|| (Engine::Dense, Engine::Dense.spec().reason)),
    }
}

/// The engine's stepper at the start of `job`, if it takes the job and has room to begin.
fn begin(engine: Engine, start: &Pattern, job: &Job) -> Result<Box<dyn Stepper>> {
    let refusal = |bytes: f64, is_all| {
        // Past the largest float all engines tie, and it is chance which of them `auto` took.
        let on = if bytes.is_finite() { format!(" on the {engine} engine") } else { String::new() };
        let what = format!("this run in {} dimensions{on}", job.dims);
        too_large(&what, bytes, is_all, job).with_remedies(remedies(engine, job, job.cycles > 0))
    };
    let estimate = engine.estimate(job)?;
    if !job.fits(estimate.least_bytes) {
        return Err(refusal(estimate.least_bytes, estimate.least_bytes >= estimate.likely_bytes));
    }
    (engine.spec().start)(start, job).map_err(|need| refusal(need.bytes(), false))
}

/// The error for `what`, which needs `bytes`. They are all that the job needs, or a part.
fn too_large(what: &str, bytes: f64, is_all: bool, job: &Job) -> Error {
    let error = if is_all { limits::too_large } else { limits::too_large_at_least };
    error(what, bytes, job.max_memory)
}

/// The ways out of a job that `engine` has no room for.
fn remedies(engine: Engine, job: &Job, can_be_shorter: bool) -> impl Iterator<Item = Remedy> {
    let other_engine = auto::advised(engine, job).map(|other| Remedy::UseEngine(other.name()));
    let fewer_dims = (job.mirrored > 0).then_some(Remedy::Lower(Setting::Dims));
    let smaller_world =
        (!job.automaton.space().is_open()).then(|| Remedy::Edit("use a smaller world".into()));
    let can_grow = (0..job.dims).any(|axis| job.is_open(axis));
    let fewer_cycles = (can_be_shorter && can_grow).then_some(Remedy::Lower(Setting::Cycles));
    let more_memory = Some(Remedy::Raise(Setting::MaxMemory));
    [other_engine, smaller_world, fewer_cycles, fewer_dims, more_memory].into_iter().flatten()
}
