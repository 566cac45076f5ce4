//! Bingo on any number of boards: which wins first, and which last?
//!
//! A board wins when a whole row or column has been drawn. Diagonals do not count. Its score is the
//! sum of its undrawn numbers times the number that made it win. Read [`scan`] first.
//!
//! Everything but [`scan`] needs the feature `engines`.

pub mod scan;

#[cfg(feature = "engines")]
mod engines;
#[cfg(feature = "engines")]
mod game;
#[cfg(feature = "engines")]
pub mod generate;
#[cfg(feature = "engines")]
mod outcome;
#[cfg(feature = "engines")]
mod parse;
#[cfg(feature = "engines")]
mod play;

#[cfg(feature = "engines")]
pub use self::{
    engines::{Engine, packed, turns},
    game::Game,
    outcome::{Outcome, Win},
    parse::{GameFile, ReadOptions, read},
    play::{Play, Setup, solve},
};
