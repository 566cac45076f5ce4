//! Bingo on any number of boards: which wins first, and which last?
//!
//! A board wins when a whole row or column has been drawn. Diagonals do not count. Its score is the
//! sum of its undrawn numbers times the number that made it win. [`scan`] is the engine to read.

mod engines;
mod game;
pub mod generate;
mod outcome;
mod parse;
mod plan;
mod play;
pub mod scan;

pub use engines::{Engine, packed, turns};
pub use game::Game;
pub use outcome::{Outcome, Win};
pub use parse::{GameFile, ReadOptions, read};
pub use play::{Play, Setup, solve};
