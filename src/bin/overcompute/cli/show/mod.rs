//! `--show`: states as text. It is cut for a terminal, and whole anywhere else.

pub mod bingo;
pub mod cubes;
mod view;

/// The most rows of a layer or a board that a terminal gets.
const ROWS: usize = 100;
