//! The settings of a run.

use std::sync::Arc;

use crate::cubes::engines::Job;
use crate::cubes::model::pattern::check_dims;
use crate::cubes::{Automaton, Engine, Pattern};
use crate::limits::{self, MAX_CYCLES};
use crate::{Error, Remedy, Result};

/// What to simulate, and with which means. Start from [`Setup::new`] and set any other field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The number of dimensions. A start with fewer is lifted, at 0 on each new axis.
    pub dims: usize,
    /// The number of cycles that [`Simulation::run`](super::Simulation::run) runs to. The choice of
    /// engine and the memory check look this far ahead.
    pub cycles: u64,
    /// The rule and its world, as parsed from `"B36/S23:T30,20"`. The default is Life with no edge.
    pub rule: Automaton,
    /// The cycle that the start had already reached. The run still counts from 0. It is used only under
    /// birth on 0, where the background can differ between odd and even cycles. The default is 0.
    pub first_cycle: u64,
    /// The engine. The default, `None`, is `auto`: `packed` for a small job, or else the cheapest.
    pub engine: Option<Engine>,
    /// Whether the cells will be asked for. If so, `auto` chooses only engines that hold them, so that
    /// [`Simulation::cells`](super::Simulation::cells) never has to run again. The default is false.
    pub needs_cells: bool,
    /// Whether the formula will be asked for. If so, `auto` chooses `tally`, and `tally` keeps the
    /// whole table that the formula needs. The default is false.
    pub needs_formula: bool,
    /// The most bytes that the engine may need. The default is [`limits::default_max_memory`].
    pub max_memory: u64,
    /// The most threads of the current rayon pool that an engine keeps busy. The default, 0, is all.
    pub threads: usize,
    /// Whether `packed` stores only half of each axis along which the pattern is symmetric. The
    /// default is true.
    pub fold: bool,
    /// Whether `auto` looks for the pattern's fate, and skips the remaining cycles once that is
    /// proven. The default is true. An engine that is chosen by name never skips.
    pub skip_ahead: bool,
}

impl Setup {
    /// A run of `cycles` cycles in `dims` dimensions, with the defaults for everything else.
    pub fn new(dims: usize, cycles: u64) -> Self {
        Self {
            dims,
            cycles,
            rule: Automaton::default(),
            first_cycle: 0,
            engine: None,
            needs_cells: false,
            needs_formula: false,
            max_memory: limits::default_max_memory(),
            threads: 0,
            fold: true,
            skip_ahead: true,
        }
    }

    /// The job that the engines receive for `start`, if the settings pass the [check](Self::check).
    pub(crate) fn job(&self, start: &Pattern) -> Result<Job> {
        self.check(start)?;
        let automaton = Arc::new(self.rule.clone());
        Ok(Job {
            dims: self.dims,
            cycles: self.cycles,
            life_like: automaton.life_like(),
            first_cycle: self.first_cycle % 2,
            needs_cells: self.needs_cells,
            needs_formula: self.needs_formula,
            max_memory: self.max_memory,
            threads: self.threads,
            fold: self.fold,
            bounds: start.bounds().clone(),
            population: start.population() as f64,
            mirrored: self.dims - start.dims().max(automaton.space().dims()),
            automaton,
        })
    }

    /// Refuses settings that pass a limit, or do not suit the start.
    pub(super) fn check(&self, start: &Pattern) -> Result<()> {
        let Self { dims, cycles, .. } = *self;
        check_dims(dims)?;
        check_cycles(cycles)?;
        if dims < start.dims() {
            let own = start.dims();
            let cause = format!("a pattern of {own} dimensions cannot run in {dims}");
            return Err(Error::setup(cause).with_remedies([Remedy::UseDims(own)]));
        }
        self.rule.check_dims(dims)?;
        self.rule.check_state(start.highest_state())?;
        self.rule.space().check_holds(start)
    }
}

impl Engine {
    /// Whether the engine can run this job and is made for jobs of its kind, ignoring the memory limit.
    pub fn suits(self, start: &Pattern, setup: &Setup) -> bool {
        let estimate = setup.job(start).and_then(|job| self.estimate(&job));
        estimate.is_ok_and(|estimate| estimate.is_suitable)
    }
}

/// Refuses more cycles than the limit, which is set so that no coordinate can overflow.
pub(crate) fn check_cycles(cycles: u64) -> Result<()> {
    if cycles > MAX_CYCLES {
        return Err(Error::limit(format!("cycles go up to {MAX_CYCLES}, and this has {cycles}")));
    }
    Ok(())
}
