//! Conway Cubes: Life in any number of dimensions.
//!
//! A [`Pattern`] lies in an unbounded space of D dimensions, where a cell has 3^D − 1 neighbours.
//! In each cycle a [`Rule`] decides, for all cells at once, which are alive next. A [`Simulation`]
//! runs it on one of the [`Engine`]s. [`dense`] is the one to read.

mod arrays;
mod batch;
pub mod dense;
mod engines;
mod fate;
mod formats;
pub mod generate;
mod model;
mod run;

pub use batch::Batch;
pub use engines::{Engine, Formula, Term, hash, stencil};
pub use fate::{Escapee, Fate, Verdict};
pub use formats::npy::array as npy;
pub use formats::{AutomatonFile, Comment, Format, ReadOptions, read};
pub use model::automaton::Automaton;
pub use model::bounds::{Bounds, grown_volume};
pub use model::pattern::Pattern;
pub use model::rule::Rule;
pub use model::space::{Edge, Extent, Space};
pub use run::{Answer, FateSearch, Setup, Simulation, Solved, fate, solve, solve_each};
