//! `check`, `explain`, `--show` and `--picture`, run as a user runs them.
#![cfg(feature = "cli")]

mod bingo_mistakes;
mod check;
#[path = "../common/mod.rs"]
mod common;
mod cubes_mistakes;
mod explain;
mod guide;
mod guide_pictures;
mod phrases;
mod pictures;
mod show;
mod solver;
