//! The library against known answers and a plain oracle.

#![cfg(feature = "engines")]

mod batch;
mod bingo;
mod bingo_text;
mod classes;
#[path = "../common/mod.rs"]
mod common;
mod cubes;
mod examples;
mod fate;
mod fate_in_worlds;
mod generate;
mod grid_text;
mod limits;
mod rules;
mod tally;
mod tiles;
mod tuned;
#[path = "../common/vector_levels.rs"]
mod vector_levels;
mod worlds;
