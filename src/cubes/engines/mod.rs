//! The engines that run Conway Cubes. All give the same result, at different costs.
//!
//! Each engine describes itself in a [`Spec`], and runs as a [`Stepper`]. `auto` chooses an engine
//! from the specs alone, and the [`Driver`] runs it.

pub(super) mod adders;
mod auto;
mod classes;
mod dense;
mod driver;
mod formula;
mod fxhash;
pub mod hash;
mod job;
mod keys;
mod packed;
mod sparse;
mod spec;
pub mod stencil;
mod support;
mod tally;
mod tiles;

pub(super) use self::driver::Driver;
pub use self::formula::{Formula, Term};
pub(super) use self::job::Job;
use self::spec::{Ability, Estimate, Spec, no_cells};
pub(super) use self::spec::{Advance, OutOfMemory, Stepper};
use crate::registry::registry;
use crate::{Error, Remedy, Result};

registry! {
    /// A way to run Conway Cubes. All give the same result.
    pub enum Engine: Spec as "cubes engine" {
        /// One byte for each cell, summed by shifted slices. It is the method of
        /// [`dense`](crate::cubes::dense), and the best one to read first.
        Dense = dense,
        /// One bit for each cell, vectorised and threaded. It stores only half of each axis along
        /// which the pattern is symmetric.
        Packed = packed,
        /// One table that gives the population in every number of dimensions at once. It needs a
        /// flat start, and counts the cells without holding them.
        Tally = tally,
        /// Only the live cells, as sorted keys.
        Sparse = sparse,
        /// Small bit arrays, only where something lives, and stepped only where something changes. It
        /// runs in 2 dimensions.
        Tiles = tiles,
        /// One byte for each cell, padded as the world's edges require. It is the method of
        /// [`stencil`], and takes every rule and every world.
        Stencil = stencil,
        /// One plane of bits for each class of points that symmetry makes equal. It needs a flat
        /// start, and suits many dimensions with many cycles.
        Classes = classes,
        /// A standard hash set of points, in up to 8 dimensions: the method of [`hash`], which most
        /// people write first. It runs only when it is named.
        Hash = hash,
        /// The same after some care: a fast hasher, each point packed into one integer, and one map that
        /// is reused. It too runs only when it is named.
        FxHash = fxhash,
    }
}

impl Engine {
    /// What the engine is, in a few words.
    pub fn summary(self) -> &'static str {
        self.spec().summary
    }

    /// Whether the engine holds the cells. [`Simulation::cells`](super::Simulation::cells) fails if
    /// an engine that only counts them was asked for by name.
    pub fn has_cells(self) -> bool {
        self.has(Ability::Cells)
    }

    /// Whether one run also gives the population in other dimensions, and a [`Formula`] for them all.
    pub fn has_formula(self) -> bool {
        self.has(Ability::Formula)
    }

    /// Whether the engine uses [`Setup::threads`](super::Setup::threads).
    pub fn uses_threads(self) -> bool {
        self.has(Ability::Threads)
    }

    /// Whether the engine uses [`Setup::fold`](super::Setup::fold).
    pub fn folds(self) -> bool {
        self.has(Ability::Folds)
    }

    /// Whether the engine takes only a flat start, whose cells all lie in one plane of y and x.
    pub fn needs_flat_start(self) -> bool {
        self.has(Ability::FlatStart)
    }

    fn has(self, wanted: Ability) -> bool {
        self.spec().abilities.contains(&wanted)
    }

    /// The time and memory that the job would take, or an error that says why this engine cannot run it.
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
