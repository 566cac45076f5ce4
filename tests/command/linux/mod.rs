//! Tests that need something which Windows lacks. Each module says what.

mod outputs;
mod permissions;
mod proc;
mod terminal;
mod text;
mod watch;

use std::ops::Deref;
use std::process::Command;

use crate::common::command::{Run, as_from_a_terminal, finish};
use crate::folder::{BLINKER, FAR_BLOCKS, Folder, GRID, NEVER_RUNS};

/// A folder to run shell scripts in, with `overcompute` on the path.
struct Shell(Folder);

impl Shell {
    fn with(files: &[(&str, &str)]) -> Self {
        Self(Folder::with(files))
    }

    fn command(&self, script: &str) -> Command {
        let mut command = as_from_a_terminal("sh");
        command.args(["-c", script]).current_dir(self.path("."));
        command
    }

    fn run(&self, script: &str) -> Run {
        finish(&mut self.command(script), "")
    }
}

impl Deref for Shell {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}
