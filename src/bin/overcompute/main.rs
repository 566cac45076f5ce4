//! The `overcompute` command. It uses the library through its public API alone.

mod allocator;
mod cli;
mod compare;
mod interrupt;
mod mistakes;
mod worlds;

use std::process::ExitCode;

fn main() -> ExitCode {
    let status = cli::run().unwrap_or_else(cli::Failure::report);
    interrupt::exit_status().map_or(status, ExitCode::from)
}
