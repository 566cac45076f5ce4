//! The `overcompute` command. It uses the library through its public API alone.

mod allocator;
mod cli;
mod commands;
mod compare;
mod interrupt;
mod render;
mod teach;
mod watchers;
mod worlds;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(unix)]
    interrupt::survive_file_size_limit();
    let status = commands::run();
    interrupt::end_if_requested();
    status
}
