//! The interface that every cubes engine has, and the list of them.

pub(super) mod auto;
pub mod dense;
mod packed;
mod sparse;
mod tally;

use std::ops::Range;

pub use self::tally::{Formula, Term};
use super::builder::Builder;
use super::{Pattern, Setup};
use crate::registry::registry;
use crate::{BigUint, Result};

registry! {
    /// A way to run Conway Cubes. All give the same result.
    pub enum Engine: Spec as "cubes engine" {
        /// A byte a cell, summed by shifted slices: the method of [`dense`], and the one to read.
        Dense = dense,
        /// A bit a cell, vectorised and threaded, with unoccupied axes folded at their mirror plane.
        Packed = packed,
        /// One table that answers every dimension at once. It needs a flat start, and counts cells
        /// without holding them.
        Tally = tally,
        /// Only the live cells, as sorted keys.
        Sparse = sparse,
    }
}

impl Engine {
    /// Whether [`Simulation::cells`](super::Simulation::cells) works on this engine.
    pub fn has_cells(self) -> bool {
        self.spec().has_cells
    }
}

/// How to start an engine.
pub(crate) struct Spec {
    pub name: &'static str,
    pub has_cells: bool,
    /// The bytes that the run is known to need, before anything is allocated.
    pub memory: fn(&Pattern, &Setup) -> f64,
    /// The world at cycle 0.
    pub start: fn(&Pattern, &Setup) -> Result<Box<dyn World>>,
}

/// An engine's state between two cycles.
pub(crate) trait World: Send {
    /// Runs one cycle, and returns the number of cells whose next state it worked out.
    fn step(&mut self) -> Result<u64>;

    fn population(&self) -> BigUint;

    /// The most bytes that the next `cycles` cycles need, as far ahead as the engine can tell,
    /// and for the next cycle at least. It never falls as `cycles` rises.
    fn memory(&self, cycles: u64) -> f64;

    /// Hands over every live cell.
    fn cells(&self, cells: &mut Builder) -> Result<()>;

    /// A box around the live cells. `auto` may move a run away from an engine that gives one.
    fn bounds(&self) -> Option<Vec<Range<i64>>> {
        None
    }

    /// The population by dimension, and the highest dimension for which that is right.
    fn formula(&self) -> Option<(Formula, usize)> {
        None
    }
}
