//! The `overcompute` command. It uses the library through its public API alone.

mod allocator;
mod cli;
mod compare;
mod mistakes;

fn main() -> std::process::ExitCode {
    cli::run().unwrap_or_else(cli::Failure::report)
}
