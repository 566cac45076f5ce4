//! `--show`: states as text. It is cut for a terminal, and whole anywhere else.

pub mod bingo;
pub mod view;

/// The most rows of a layer or a board that a terminal gets.
pub const ROWS: usize = 100;
