//! The `overcompute` command. It uses the library through its public API alone.

mod allocator;
mod cli;
mod compare;
mod interrupt;
mod mistakes;
mod worlds;

fn main() -> std::process::ExitCode {
    let status = cli::run().unwrap_or_else(cli::Failure::report);
    interrupt::exit_status().unwrap_or(status)
}
