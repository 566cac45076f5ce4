//! A folder of files to run the command in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::common::command::{Run, as_from_a_terminal, finish, program};

pub const GRID: &str = ".#.\n..#\n###\n";
pub const BLINKER: &str = "x = 3, y = 1\n3o!\n";
/// Two blocks whose box no dense format can hold.
pub const FAR_BLOCKS: &str = "2o$2o1000000000$1000000000b2o$1000000000b2o!";
/// A run that is refused for its cycles, unless something else is refused first.
pub const NEVER_RUNS: &str = "cubes in.rle --cycles 2e9";

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::with_prefix("a folder é ").unwrap());
        for (name, text) in files {
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    /// Our command, with `arguments` split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = as_from_a_terminal(program());
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        finish(&mut self.command(arguments), "")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    /// Every file in the folder, hidden ones too, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
