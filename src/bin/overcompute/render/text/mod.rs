//! `--show`: cells and boards as text. It is cut for a terminal, and whole anywhere else.

pub mod bingo;
pub mod cubes;
mod window;
