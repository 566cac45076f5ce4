//! The list of cubes engines. Each describes itself in a [`Spec`], and `auto` chooses among them.

pub(super) mod adders;
mod auto;
mod classes;
mod dense;
mod driver;
mod formula;
pub mod hash;
mod job;
mod packed;
mod sparse;
mod spec;
pub mod stencil;
mod support;
mod tally;
mod tiles;

pub(super) use self::driver::Driver;
pub use self::formula::{Formula, Term};
use self::hash::fx;
pub(super) use self::job::Job;
use self::spec::{Ability, Estimate, Spec, no_cells};
pub(super) use self::spec::{Advance, OutOfMemory, Stepper};
use crate::registry::registry;
use crate::{Error, Remedy, Result};

registry! {
    /// A way to run Conway Cubes. All give the same result.
    pub enum Engine: Spec as "cubes engine" {
        /// A byte a cell, summed by shifted slices: the method of [`dense`](crate::cubes::dense), and the one to read.
        Dense = dense,
        /// A bit a cell, vectorised and threaded, with unoccupied axes folded at their mirror plane.
        Packed = packed,
        /// One table that answers every dimension at once. It needs a flat start, and counts cells
        /// without holding them.
        Tally = tally,
        /// Only the live cells, as sorted keys.
        Sparse = sparse,
        /// Small bit arrays, only where something lives, and stepped only where something changes. It
        /// runs in 2 dimensions.
        Tiles = tiles,
        /// A byte a cell, padded by the world's edge: the method of [`stencil`]. It takes every rule and
        /// every world.
        Stencil = stencil,
        /// A plane of bits for each sorted list of distances from a flat start: many dimensions for
        /// many cycles.
        Classes = classes,
        /// A standard hash set of points, in up to 8 dimensions: the method of [`hash`], which most
        /// people write first. It runs only when it is named.
        Hash = hash,
        /// The same with a fast hasher, that of the Rust compiler. It too runs only when it is named.
        FxHash = fx,
    }
}

impl Engine {
    /// What the engine is, in a few words.
    pub fn summary(self) -> &'static str {
        self.spec().summary
    }

    /// Whether [`Simulation::cells`](super::Simulation::cells) works on this engine.
    pub fn has_cells(self) -> bool {
        self.has(Ability::Cells)
    }

    /// Whether one run answers for other dimensions too, and can give a [`Formula`] for them all.
    pub fn has_formula(self) -> bool {
        self.has(Ability::Formula)
    }

    /// Whether it heeds [`Setup::threads`](super::Setup::threads).
    pub fn uses_threads(self) -> bool {
        self.has(Ability::Threads)
    }

    /// Whether it heeds [`Setup::fold`](super::Setup::fold).
    pub fn folds(self) -> bool {
        self.has(Ability::Folds)
    }

    /// Whether it is built on the symmetry of a flat start, whose cells all lie in one plane of y
    /// and x, and takes no other.
    pub fn needs_flat_start(self) -> bool {
        self.has(Ability::FlatStart)
    }

    fn has(self, wanted: Ability) -> bool {
        self.spec().abilities.contains(&wanted)
    }

    /// What the job would take, or else why this engine cannot do it.
    pub(super) fn estimate(self, job: &Job) -> Result<Estimate> {
        if !self.takes(job) {
            return Err(self.unsupported(job));
        }
        if job.needs_cells && !self.has_cells() {
            return Err(no_cells(self.name()));
        }
        if job.needs_formula && !self.has_formula() {
            return Err(Error::setup(format!("the {self} engine has no formula"))
                .with_remedies([Remedy::UseEngine("auto")]));
        }
        (self.spec().estimate)(job)
    }
}
