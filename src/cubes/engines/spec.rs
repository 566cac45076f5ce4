//! The interface of an engine: a [`Spec`] describes it, and a [`Stepper`] runs a [`Job`] on it.

use std::sync::Arc;

use super::Formula;
use crate::cubes::model::builder::Builder;
use crate::cubes::{Automaton, Bounds, Extent, Pattern, Rule, grown_volume};
use crate::{BigUint, Error, Remedy, Result, limits, threads};

/// An engine's description. `auto`, the advice in errors and the command know an engine only by this.
pub(crate) struct Spec {
    pub name: &'static str,
    pub summary: &'static str,
    /// Why `auto` chooses this engine when it does, as a clause that follows "because".
    pub reason: &'static str,
    pub abilities: &'static [Ability],
    /// The cost of the job, or an error that says why the engine refuses it. It must allocate very
    /// little. It is called only for rules and worlds that the `abilities` allow.
    pub estimate: fn(&Job) -> Result<Estimate>,
    /// Builds the state at cycle 0. It is called only if [`Estimate::least_bytes`] fit in memory.
    pub start: fn(&Pattern, &Job) -> Started,
}

pub(super) type Started = Result<Box<dyn Stepper>, OutOfMemory>;

/// A feature that only some engines have. All engines take Life-like rules in a world without edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ability {
    Cells,
    Formula,
    Threads,
    Folds,
    /// It also takes Life-like rules on plain tori and within walls.
    Edges,
    /// It also takes every rule of two states and radius 1, in two dimensions without edges.
    Tables,
    /// It takes every rule and every world.
    EveryAutomaton,
    /// It needs a flat start, so a run can take it only at cycle 0.
    FlatStart,
    /// It exists only for comparison. `auto` never chooses it, and no error suggests it.
    Baseline,
}

/// An engine's prediction of the time and memory that a job takes.
///
/// Times are in nanoseconds for an average cycle, and are fitted to the sweeps in
/// `docs/dense-vs-sparse.md`. Their ratios matter more than their sizes.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    /// The time of a cycle if the pattern keeps its size.
    pub cycle_ns: f64,
    /// The time of a cycle if the pattern spreads, as most do.
    pub spreading_ns: f64,
    /// The memory that the run is sure to need.
    pub least_bytes: f64,
    /// The memory that it needs if the pattern spreads.
    pub likely_bytes: f64,
    /// Whether the job is of the kind that the engine is made for. If not, the result is still right.
    pub is_suitable: bool,
}

impl Estimate {
    /// For an engine whose needs are the same whether or not the pattern spreads.
    pub fn steady(cycle_ns: f64, bytes: f64) -> Self {
        let (least_bytes, likely_bytes) = (bytes, bytes);
        Self { cycle_ns, spreading_ns: cycle_ns, least_bytes, likely_bytes, is_suitable: true }
    }
}

/// The error for asking an engine without [`Ability::Cells`] for its cells.
pub(super) fn no_cells(engine: &str) -> Error {
    Error::setup(format!("the {engine} engine counts cells without holding them"))
        .with_remedies([Remedy::UseEngine("auto")])
}

/// An engine's state between two cycles.
pub(crate) trait Stepper: Send {
    /// Runs at least one cycle, and at most `most`. After an error the cells are unchanged.
    fn advance(&mut self, most: u64) -> Result<Advance, OutOfMemory>;

    fn population(&self) -> BigUint;

    /// Whether the engine knows that no cell is alive. It is called before every advance, so an
    /// engine whose `population` is slow overrides it.
    fn is_empty(&self) -> bool {
        self.population() == BigUint::ZERO
    }

    /// Adds every live cell to `cells`. It fails on an engine without [`Ability::Cells`].
    fn cells(&self, cells: &mut Builder) -> Result<()>;

    /// The smallest box that holds the live cells, if there are any and the engine holds them.
    fn bounds(&self) -> Option<Bounds>;

    /// The current time of a cycle, if the running engine knows it better than its [`Estimate`] does.
    fn cycle_ns(&self) -> Option<f64> {
        None
    }

    /// The formula for the population, and the highest number of dimensions for which it is right.
    fn formula(&self) -> Option<(Formula, usize)> {
        None
    }
}

/// What one call of [`Stepper::advance`] did.
pub(crate) struct Advance {
    pub cycles: u64,
    /// The number of cells whose next state was computed.
    pub touched: u64,
}

impl Advance {
    pub fn one_cycle(touched: u64) -> Self {
        Self { cycles: 1, touched }
    }
}

/// A number of bytes that is over the memory limit, and what they were needed for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OutOfMemory {
    /// The whole of the next cycle.
    Cycle(f64),
    /// Only a part of the next cycle or of the start, so the true need is larger.
    Part(f64),
    /// A lower bound for the cycle this far `ahead`, extrapolated from the growth so far.
    Forecast { ahead: u64, bytes: f64 },
}

impl OutOfMemory {
    pub fn bytes(self) -> f64 {
        match self {
            Self::Cycle(bytes) | Self::Part(bytes) | Self::Forecast { bytes, .. } => bytes,
        }
    }
}

/// The settings of a run, and the bounds and population of its start. An engine needs nothing more
/// to estimate the run's cost. The settings have the same meaning as in `Setup`.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub dims: usize,
    pub cycles: u64,
    pub automaton: Arc<Automaton>,
    /// The automaton's rule if that is Life-like, whatever the world.
    pub life_like: Option<Rule>,
    /// The cycle that the start has already reached. Only its parity is used, under birth on 0.
    pub first_cycle: u64,
    pub needs_cells: bool,
    pub needs_formula: bool,
    pub max_memory: u64,
    pub threads: usize,
    pub fold: bool,
    /// The box of the live cells, which may have fewer axes than `dims`.
    pub bounds: Bounds,
    pub population: f64,
    /// The number of leading axes along which the cells are known to be symmetric about 0. These
    /// are the axes that the start was lifted into, and they have no edges.
    pub mirrored: usize,
}

impl Job {
    /// The rule, for an engine that takes only Life-like rules, and so is never given another job.
    pub fn rule(&self) -> &Rule {
        self.life_like.as_ref().expect("the engine takes only Life-like rules")
    }

    /// Whether the rule is Life-like and the world has no edges. Every engine takes such a job.
    pub fn is_open_life_like(&self) -> bool {
        self.life_like.is_some() && self.automaton.space().is_open()
    }

    /// The same job, run for another number of cycles.
    pub fn with_cycles(&self, cycles: u64) -> Self {
        Self { cycles, ..self.clone() }
    }

    /// The same settings for other `cells`, which already have all `dims` axes.
    pub fn starting_from(&self, cells: &Pattern) -> Self {
        let (bounds, population) = (cells.bounds().clone(), cells.population() as f64);
        Self { bounds, population, needs_cells: true, mirrored: 0, ..self.clone() }
    }

    /// Whether the world has no edge along `axis`.
    pub fn is_open(&self, axis: usize) -> bool {
        self.automaton.space().axis(self.dims, axis) == Extent::Open
    }

    /// Refuses a start whose live cells do not all lie in one plane of y and x, as `what` needs them to.
    pub fn check_flat(&self, what: &str) -> Result<()> {
        let is_flat = self.bounds.sides().rev().skip(2).all(|side| side <= 1);
        let cause = || format!("{what} needs a flat start, and this one has several layers");
        if is_flat { Ok(()) } else { Err(Error::setup(cause())) }
    }

    /// The volume of the bounds after they have grown on every side for `cycles` cycles.
    pub fn grown_volume(&self, cycles: u64) -> f64 {
        grown_volume(&self.bounds, self.dims, cycles)
    }

    /// The mean of `cost` over the job's cycles, which count from 1. It is estimated from a few samples.
    pub fn mean_over_cycles(&self, cost: impl Fn(u64) -> f64) -> f64 {
        let samples = self.cycles.clamp(1, 8);
        let sampled = (1..=samples).map(|sample| cost(self.cycles * sample / samples));
        sampled.sum::<f64>() / samples as f64
    }

    /// Whether `bytes` are within the memory limit.
    pub fn fits(&self, bytes: f64) -> bool {
        limits::fits(bytes, self.max_memory)
    }

    /// How many threads to use, if the work could keep `useful` of them busy.
    pub fn threads_for(&self, useful: usize) -> usize {
        threads::count(useful, self.threads)
    }
}
