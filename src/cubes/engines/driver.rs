//! Runs a job on an engine, and turns a lack of memory into an error that says what to do.
//!
//! Under `auto` it also moves the cells to another engine, when that has become cheaper or when the
//! current one runs out of memory.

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
    /// The value of `cells_touched` at which to review the choice of engine. `None` if it is final.
    pub next_review: Option<u64>,
}

impl Driver {
    /// Starts on the engine that is `asked` for, or else on the one that `auto` chooses.
    pub fn new(start: &Pattern, job: Job, asked: Option<Engine>) -> Result<Self> {
        let (engine, reason) = match asked {
            Some(engine) => (engine, "it was asked for"),
            None if auto::is_small(&job) => (Engine::Packed, "the job is small"),
            None => return Self::on_cheapest(start, job),
        };
        Ok(Self { reason, ..Self::on(engine, start, job)? })
    }

    /// Whether [`new`](Self::new) would start on an engine that has a formula.
    pub fn would_have_formula(job: &Job, asked: Option<Engine>) -> bool {
        let chosen = || if auto::is_small(job) { None } else { auto::choose(job).ok() };
        asked.or_else(chosen).is_some_and(Engine::has_formula)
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

    /// Runs one or more cycles toward `target`. An empty pattern reaches the target at once.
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
            // Only a later cycle is too large, and a pattern that spreads so fast fits no other engine.
            Err(need @ OutOfMemory::Forecast { .. }) => return Err(self.refusal(need)),
            Err(need) => self.cycle_on_another_engine().ok_or_else(|| self.refusal(need))?,
        };
        self.cycle += advance.cycles;
        self.cells_touched = self.cells_touched.saturating_add(advance.touched);
        Ok(())
    }

    pub fn cells(&self) -> Result<Pattern> {
        let mut cells = Builder::new(self.job.dims, self.job.max_memory);
        self.stepper.cells(&mut cells)?;
        Ok(cells.finish())
    }

    /// The rest of the job, starting from the current cells. It is `None` if the engine has no live
    /// cells.
    pub fn rest(&self) -> Option<Job> {
        Some(Job {
            cycles: self.job.cycles.saturating_sub(self.cycle).max(1),
            first_cycle: self.job.first_cycle + self.cycle,
            bounds: self.stepper.bounds()?,
            population: self.stepper.population().to_f64()?,
            ..self.job.clone()
        })
    }

    /// The time of one cycle of the `rest` on the current engine.
    pub fn cycle_ns(&self, rest: &Job) -> f64 {
        let estimated = || self.engine.estimate(rest).map_or(0.0, |estimate| estimate.cycle_ns);
        self.stepper.cycle_ns().unwrap_or_else(estimated)
    }

    /// Moves the run to another engine, if that has become cheaper and fits in memory.
    fn review(&mut self) {
        // A review costs about as much as a cycle, so reviews become rarer as the run goes on.
        let wait = if self.cycle < 64 { self.cells_touched } else { self.cells_touched / 4 };
        self.next_review = Some(self.cells_touched.saturating_add(wait));
        if let Some(rest) = self.rest()
            && let Some(engine) = auto::cheaper(self.engine, self.cycle_ns(&rest), &rest)
            && let Ok(stepper) = self.cells().and_then(|cells| begin(engine, &cells, &rest))
        {
            self.move_to(engine, stepper);
        }
    }

    /// Under `auto`, runs the next cycle on another engine that has enough memory, and stays on it.
    fn cycle_on_another_engine(&mut self) -> Option<Advance> {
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

    /// The error for a cycle that does not fit in memory. If more cycles follow, the message gives
    /// the bytes as a lower bound.
    fn refusal(&self, need: OutOfMemory) -> Error {
        let (ahead, basis) = match need {
            OutOfMemory::Forecast { ahead, .. } => (ahead, ", going by its growth so far,"),
            OutOfMemory::Cycle(_) | OutOfMemory::Part(_) => (1, ""),
        };
        let (cycle, engine) = (self.cycle + ahead, self.engine);
        let is_all = cycle >= self.job.cycles && matches!(need, OutOfMemory::Cycle(_));
        let what = format!("cycle {cycle} on the {engine} engine{basis}");
        // If the very first cycle fails, it is no help to suggest fewer cycles.
        let remedies = remedies(engine, &self.job, cycle > 1);
        limits::refusal(&what, need.bytes(), is_all, self.job.max_memory).with_remedies(remedies)
    }
}

/// The engine's stepper at the start of `job`, if the engine takes the job and has the memory to begin.
fn begin(engine: Engine, start: &Pattern, job: &Job) -> Result<Box<dyn Stepper>> {
    let refusal = |bytes: f64, is_all| {
        // If the bytes overflow a float, all engines tie, so the message does not name one.
        let on = if bytes.is_finite() { format!(" on the {engine} engine") } else { String::new() };
        let what = format!("this run in {} dimensions{on}", job.dims);
        let remedies = remedies(engine, job, job.cycles > 0);
        limits::refusal(&what, bytes, is_all, job.max_memory).with_remedies(remedies)
    };
    let estimate = engine.estimate(job)?;
    if !job.fits(estimate.least_bytes) {
        return Err(refusal(estimate.least_bytes, estimate.least_bytes >= estimate.likely_bytes));
    }
    (engine.spec().start)(start, job).map_err(|need| refusal(need.bytes(), false))
}

/// What the user can do about a job for which `engine` has too little memory.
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
