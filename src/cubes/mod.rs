//! Conway Cubes: Life in any number of dimensions.
//!
//! A [`Pattern`] lies in an unbounded space of D dimensions, where a cell has 3^D − 1 neighbours.
//! In each cycle a [`Rule`] decides, for all cells at once, which are alive next. A [`Simulation`]
//! runs it on one of the [`Engine`]s. Read [`dense`] first.
//!
//! Everything but [`dense`] and [`Rule`] needs the feature `engines`.

pub mod dense;
mod rule;

#[cfg(feature = "engines")]
mod arrays;
#[cfg(feature = "engines")]
mod batch;
#[cfg(feature = "engines")]
mod engines;
#[cfg(feature = "engines")]
mod fate;
#[cfg(feature = "engines")]
mod formats;
#[cfg(feature = "engines")]
pub mod generate;
#[cfg(feature = "engines")]
mod model;
#[cfg(feature = "engines")]
mod run;

#[cfg(feature = "engines")]
use self::model::{builder::Builder, pattern::check_coordinate, pattern::check_dims};
pub use self::rule::Rule;
#[cfg(feature = "engines")]
pub use self::{
    batch::Batch,
    engines::{Engine, Formula, Term, hash, stencil},
    fate::{Escapee, Fate, Verdict},
    formats::npy::array as npy,
    formats::{AutomatonFile, Comment, Format, ReadOptions, read},
    model::automaton::Automaton,
    model::bounds::{Bounds, grown_volume},
    model::pattern::Pattern,
    model::space::{Edge, Extent, Space},
    run::{Answer, FateSearch, Setup, Simulation, Solved, fate, solve, solve_each},
};
