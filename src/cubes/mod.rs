//! Conway Cubes: Life in any number of dimensions.
//!
//! A [`Pattern`] lies in an unbounded space of D dimensions, where a cell has 3^D − 1 neighbours.
//! In each cycle a [`Rule`] decides, for all cells at once, which are alive next. A [`Simulation`]
//! runs it on one of the [`Engine`]s. [`dense`] is the one to read.

mod automaton;
mod builder;
mod each;
mod engines;
mod fate;
mod formats;
pub mod generate;
mod growth;
mod pattern;
mod rule;
mod run;
mod setup;
mod simulation;
mod strip;

pub use automaton::{Automaton, Edge, Extent, Space};
pub use each::{Answer, Solved, solve_each};
pub use engines::{Engine, Formula, Term, dense, hash, stencil};
pub use fate::{Escapee, Fate, FateSearch, Verdict, fate};
pub use formats::{AutomatonFile, Comment, Format, PatternFile, ReadOptions, read};
pub use growth::grown_volume;
pub use pattern::Pattern;
pub use rule::Rule;
pub use setup::Setup;
pub use simulation::Simulation;

use crate::{BigUint, Result};

/// The population at the end of a run. The puzzle's part 1 is `Setup::new(3, 6)`, and its part 2
/// `Setup::new(4, 6)`.
///
/// # Errors
/// As for [`Simulation::new`] and [`Simulation::step`].
pub fn solve(start: &Pattern, setup: &Setup) -> Result<BigUint> {
    let mut simulation = Simulation::new(start, setup)?;
    simulation.run()?;
    Ok(simulation.population())
}
