//! The interface of an engine: a [`Spec`] describes it, and a [`Stepper`] runs it.

use super::{Formula, Job};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::{BigUint, Error, Remedy, Result};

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

type Started = Result<Box<dyn Stepper>, OutOfMemory>;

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
