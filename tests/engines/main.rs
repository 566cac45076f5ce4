//! The library against known answers and a plain oracle.

mod array;
mod bingo;
mod bingo_text;
#[path = "../common/mod.rs"]
mod common;
mod cubes;
mod generate;
mod grid_text;
mod limits;
mod rules;
mod tally;
mod vector_levels;
