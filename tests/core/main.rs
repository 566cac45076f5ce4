//! The part of the library that needs no feature, against plain oracles.

mod allocations;
mod array;
#[path = "../common/mod.rs"]
mod common;
mod grid;
mod grid_growth;
mod grid_runs;
mod puzzles;
#[path = "../common/vector_levels.rs"]
mod vector_levels;
