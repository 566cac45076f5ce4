//! What an engine says of itself, and what it does once it runs.

use super::{Formula, Job};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::{BigUint, Error, Remedy, Result};

/// An engine's description. `auto`, the advice in errors and the command read nothing else.
pub(crate) struct Spec {
    pub name: &'static str,
    pub summary: &'static str,
    /// Why `auto` takes the engine when it does, as a clause.
    pub reason: &'static str,
    pub abilities: &'static [Ability],
    /// What the job would take, or else why the engine refuses it. It allocates next to nothing, and
    /// is asked only about automata that the abilities take.
    pub estimate: fn(&Job) -> Result<Estimate>,
    /// The state at cycle 0, for a job whose [`Estimate::least_bytes`] fit.
    pub start: fn(&Pattern, &Job) -> Started,
}

type Started = Result<Box<dyn Stepper>, OutOfMemory>;

/// What an engine may give, do or take. Every engine takes Life-like rules in the open space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ability {
    Cells,
    Formula,
    Threads,
    Folds,
    /// It also takes Life-like rules on plain tori and within walls.
    Edges,
    /// It also takes every rule of two states and range 1, on the open plane.
    Tables,
    /// It takes every rule and every world.
    EveryAutomaton,
    /// It needs a flat start, so a run can take it only at cycle 0.
    FlatStart,
    /// It is there to be read and raced. `auto` never takes it, and no advice names it.
    Baseline,
}

/// An engine's model of a job.
///
/// Times are nanoseconds for a mean cycle, from the sweeps in `docs/dense-vs-sparse.md`. Mostly it
/// is their ratios that matter.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    /// A cycle, if the pattern keeps its size.
    pub cycle_ns: f64,
    /// A cycle, if the pattern spreads as most do.
    pub spreading_ns: f64,
    /// The memory that the run is sure to need.
    pub least_bytes: f64,
    /// The memory that it needs if the pattern spreads.
    pub likely_bytes: f64,
    /// Whether the engine's idea has anything to work on. If not, it still gives the right answer.
    pub is_suitable: bool,
}

impl Estimate {
    /// For an engine whose needs are the same whether or not the pattern spreads.
    pub fn steady(cycle_ns: f64, bytes: f64) -> Self {
        let (least_bytes, likely_bytes) = (bytes, bytes);
        Self { cycle_ns, spreading_ns: cycle_ns, least_bytes, likely_bytes, is_suitable: true }
    }
}

/// What an engine without [`Ability::Cells`] says when it is asked for them.
pub(super) fn no_cells(engine: &str) -> Error {
    Error::setup(format!("the {engine} engine counts cells without holding them"))
        .with_remedies([Remedy::UseEngine("auto")])
}

/// An engine's state between two cycles.
pub(crate) trait Stepper: Send {
    /// Runs one cycle or more, but no more than `most`, which is all that the caller wants for now.
    /// After an error the cells are as they were.
    fn advance(&mut self, most: u64) -> Result<Advance, OutOfMemory>;

    fn population(&self) -> BigUint;

    /// Whether the engine has seen that nothing lives. It is asked after each stride, so an engine
    /// that is slow to count has a quicker way.
    fn is_empty(&self) -> bool {
        self.population() == BigUint::ZERO
    }

    /// Hands over every live cell. Only an engine with [`Ability::Cells`] is asked.
    fn cells(&self, cells: &mut Builder) -> Result<()>;

    /// The smallest box that holds the live cells, if there are any and the engine holds them.
    fn bounds(&self) -> Option<Bounds>;

    /// What a cycle costs by now, if the engine has learnt more than its [`Estimate`] could tell.
    fn cycle_ns(&self) -> Option<f64> {
        None
    }

    /// The population by dimension, and the highest dimension for which that is right.
    fn formula(&self) -> Option<(Formula, usize)> {
        None
    }
}

/// What one call of [`Stepper::advance`] did.
pub(crate) struct Advance {
    pub cycles: u64,
    /// The cells whose next state was worked out.
    pub touched: u64,
}

impl Advance {
    pub fn one_cycle(touched: u64) -> Self {
        Self { cycles: 1, touched }
    }
}

/// The bytes that do not fit under the memory limit, by what they are for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OutOfMemory {
    /// The next cycle.
    Cycle(f64),
    /// Even a part of the next cycle, or of the start.
    Part(f64),
    /// The cycle this far ahead, at least, going by the growth so far.
    Forecast { ahead: u64, bytes: f64 },
}

impl OutOfMemory {
    pub fn bytes(self) -> f64 {
        match self {
            Self::Cycle(bytes) | Self::Part(bytes) | Self::Forecast { bytes, .. } => bytes,
        }
    }
}
