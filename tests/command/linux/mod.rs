//! What takes a shell, links, devices or signals to try.

mod outputs;
mod permissions;
mod signals;
mod terminal;
mod text;
mod threads;
mod watch;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::common::command::{PROGRAM, Run, as_from_a_terminal, finish};

const GRID: &str = ".#.\n..#\n###\n";
const BLINKER: &str = "x = 3, y = 1\n3o!\n";
/// Two blocks whose box no dense format can hold.
const FAR_BLOCKS: &str = "2o$2o1000000000$1000000000b2o$1000000000b2o!";

/// A folder to run shell scripts in, with `overcompute` on the path.
struct Shell {
    folder: TempDir,
    programs: TempDir,
}

impl Shell {
    fn with(files: &[(&str, &str)]) -> Self {
        let shell = Self { folder: TempDir::new().unwrap(), programs: TempDir::new().unwrap() };
        symlink(PROGRAM, shell.programs.path().join("overcompute")).unwrap();
        for (name, text) in files {
            fs::write(shell.path(name), text).unwrap();
        }
        shell
    }

    fn command(&self, script: &str) -> Command {
        let path = format!("{}:{}", self.programs.path().display(), std::env::var("PATH").unwrap());
        let mut command = as_from_a_terminal("sh");
        command.args(["-c", script]).env("PATH", path).current_dir(self.folder.path());
        command
    }

    fn run(&self, script: &str) -> Run {
        finish(&mut self.command(script), "")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    /// Every file in the folder, hidden ones too, in order.
    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}
