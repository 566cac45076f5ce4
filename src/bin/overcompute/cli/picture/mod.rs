//! `--picture`: states as PNG and GIF.

pub mod bingo;
mod canvas;
pub mod cubes;
mod font;
mod tiles;
