//! `overcompute explain`: the plain engines, one array step at a time.
//!
//! Every value that is shown comes from the engine's own step functions.

mod bingo;
mod cubes;
mod snippets;
mod step;

use overcompute::limits::format_bytes;

use crate::cli::{Common, Failure, Result};

const AFTER_HELP: &str = "\
Examples:
  overcompute explain bingo
  overcompute explain cubes
  overcompute explain cubes inputs/cubes.txt --part 2";

/// Above this many bytes, `explain` uses only part of the input. A screen could not show more
/// anyway.
const AMPLE_BYTES: f64 = (256 << 20) as f64;

/// Learn the array computation step by step, with its NumPy counterpart and its values
#[derive(clap::Subcommand)]
#[command(after_help = AFTER_HELP)]
pub enum Command {
    Cubes(cubes::Args),
    Bingo(bingo::Args),
}

impl Command {
    pub fn run(&self, common: &Common) -> Result {
        match self {
            Self::Cubes(args) => args.run(common),
            Self::Bingo(args) => args.run(common),
        }
    }
}

/// The memory limit of a walk, which is one engine's step-by-step explanation.
fn budget(common: &Common) -> f64 {
    AMPLE_BYTES.min(common.max_memory() as f64)
}

/// Fails if even the smallest possible walk, described by `what`, needs more `bytes` than the
/// limit.
fn check_room(what: &str, bytes: f64, common: &Common) -> Result {
    if bytes <= budget(common) {
        return Ok(());
    }
    let (need, limit) = (format_bytes(bytes), format_bytes(budget(common)));
    let about = if bytes.is_finite() { "about " } else { "" };
    let help = if bytes <= AMPLE_BYTES { "raise --max-memory" } else { "explain a smaller case" };
    let message = format!("{what} needs {about}{need} of memory, and the limit is {limit}");
    Err(Failure::with_help(message, help))
}
