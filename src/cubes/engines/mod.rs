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
mod keys;
mod packed;
mod sparse;
mod spec;
pub mod stencil;
mod tally;
mod tiles;

pub(super) use self::driver::Driver;
pub use self::formula::{Formula, Term};
use self::spec::{Ability, Estimate, Spec, no_cells};
pub(super) use self::spec::{Advance, Job, OutOfMemory, Stepper};
use crate::cubes::model::automaton::Neighbourhood;
use crate::cubes::model::space::Joining;
use crate::registry::registry;
use crate::{Error, Remedy, Result, Setting};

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

    /// Whether the engine runs the job's rule in the job's world.
    fn takes(self, job: &Job) -> bool {
        job.is_open_life_like() || self.lacks(job).is_none()
    }

    /// The refusal of a job that the engine does not take. It names an engine that does.
    fn unsupported(self, job: &Job) -> Error {
        let lack = self.lacks(job).unwrap_or("this job");
        let cause = format!("the {self} engine does not take {lack}");
        let can_start =
            |other: Engine| other.estimate(job).is_ok_and(|it| job.fits(it.least_bytes));
        match auto::advised(self, job).or_else(|| auto::smallest(job)) {
            Some(other) if can_start(other) => {
                Error::setup(cause).with_remedies([Remedy::UseEngine(other.name())])
            }
            Some(other) => {
                Error::setup(format!("{cause}, and {other}, which does, needs more memory"))
                    .with_remedies([Remedy::Raise(Setting::MaxMemory)])
            }
            None => Error::setup(cause),
        }
    }

    /// The first feature of the job's rule or world that the engine does not support, in words.
    fn lacks(self, job: &Job) -> Option<&'static str> {
        let (automaton, space) = (&job.automaton, job.automaton.space());
        if self.has(Ability::EveryAutomaton) {
            None
        } else if automaton.states() > 2 {
            Some("more than two states")
        } else if automaton.range() > 1 {
            Some("a range above 1")
        } else if !space.is_open() && !self.has(Ability::Edges) {
            Some("a world with edges")
        } else if space.joining != Joining::Plain {
            Some("a world with shifted or twisted edges")
        } else if self.has(Ability::Tables) && space.is_open() && job.dims == 2 {
            None
        } else {
            job.life_like.is_none().then(|| unlike_life(job))
        }
    }
}

/// Why a rule of two states and radius 1 is not Life-like, in words.
fn unlike_life(job: &Job) -> &'static str {
    if job.automaton.is_background_alive(job.dims, 1) {
        return "birth on 0 neighbours";
    }
    match job.automaton.neighbourhood() {
        None => "a non-totalistic rule",
        Some(Neighbourhood::Box) => "counts as high as this rule's",
        Some(Neighbourhood::Diamond) => "the von Neumann neighbourhood",
        Some(Neighbourhood::Circle) => "a circular neighbourhood",
        Some(Neighbourhood::Hexagon) => "the hexagonal neighbourhood",
    }
}
