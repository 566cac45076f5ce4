//! Runs the built command.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

use tempfile::TempDir;

/// How a run of the command ended.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The built command.
pub fn program() -> PathBuf {
    super::programs::prebuilt("overcompute").unwrap_or(env!("CARGO_BIN_EXE_overcompute").into())
}

/// The program `name`, set to run as from a colour terminal, whatever the tests themselves were started from.
/// So a style that leaks into a pipe shows in the text that a test compares.
pub fn as_from_a_terminal(name: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(name);
    command.env("TERM", "xterm-256color");
    // A command that is given to `check --run` may name ours.
    let paths = env::var_os("PATH").unwrap_or_default();
    let ours = program().parent().expect("a folder").to_owned();
    command
        .env("PATH", env::join_paths([ours].into_iter().chain(env::split_paths(&paths))).unwrap());
    command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    command
}

/// Runs the command in `folder`, with `arguments` split as a shell would and `stdin` piped in.
pub fn run_in(folder: &Path, arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    let arguments = shlex::split(arguments).expect("balanced quotes");
    finish(as_from_a_terminal(program()).args(arguments).current_dir(folder), stdin)
}

/// Runs any `command` to its end, with `stdin` piped in.
pub fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("the command starts");
    // A run that is refused early never reads its stdin.
    let _ = child.stdin.take().expect("piped").write_all(stdin.as_ref());
    let output = child.wait_with_output().expect("the command ends");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        status: status_of(output.status),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

/// The exit status, or minus the signal that ended the process.
pub fn status_of(ended: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&ended) {
        return -signal;
    }
    ended.code().expect("an exit")
}

/// Runs the command in the project's root.
pub fn pipe(arguments: &str, stdin: impl AsRef<[u8]>) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), arguments, stdin)
}

/// The same with an empty stdin.
pub fn run(arguments: &str) -> Run {
    pipe(arguments, "")
}

/// A folder to write in, with a copy of `inputs/`.
pub fn scratch() -> TempDir {
    let folder = TempDir::new().unwrap();
    let copies = folder.path().join("inputs");
    fs::create_dir(&copies).unwrap();
    for input in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs")).unwrap() {
        let input = input.unwrap();
        fs::copy(input.path(), copies.join(input.file_name())).unwrap();
    }
    folder
}

impl Run {
    /// The stdout of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.stdout
    }

    /// The same, parsed as JSON.
    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.ok()).expect("one JSON object")
    }

    /// Checks that the run failed with `status`, printed no result, and said each of `words`.
    #[track_caller]
    pub fn fails(self, status: i32, words: &[&str]) {
        assert_eq!((self.status, &*self.stdout), (status, ""), "{self:#?}");
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in: {}", self.stderr);
        }
    }
}
