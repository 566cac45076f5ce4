//! `check --run`, on programs that are wrong, right or broken.

mod bugs;
mod faults;
#[allow(dead_code)] // Its `main` runs only when it is compiled by itself.
mod program;
mod reads;
mod styles;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;

use crate::common::command::{Run, run};

/// The shell command that solves a `puzzle` from stdin with this `bug`, or with "none".
fn solver(puzzle: &str, bug: &str) -> String {
    static PROGRAM: OnceLock<String> = OnceLock::new();
    let program = PROGRAM.get_or_init(|| {
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/teaching/solver/program.rs");
        // Tests in several processes may each compile it, so it is put in place whole.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let name = format!("solver{EXE_SUFFIX}");
        let (built, program) = (folder.path().join(&name), folder.path().with_file_name(&name));
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2024", "-O", source, "-o"]).arg(&built);
        assert!(rustc.status().unwrap().success());
        fs::rename(built, &program).unwrap();
        format!("\"{}\"", program.display())
    });
    format!("{program} {puzzle} {bug}")
}

/// The same, printing in a `style`, which `program.rs` explains. Both sh and cmd can run it.
fn styled(puzzle: &str, bug: &str, style: &str) -> String {
    format!("{} \"{style}\"", solver(puzzle, bug))
}

fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap().into()
}

/// Runs `check` with these `arguments` on a shell `command`.
fn check(arguments: &str, command: &str) -> Run {
    run(&format!("check {arguments} --run {}", quoted(command)))
}

/// The same as JSON, which must have this `verdict`, and the exit status that goes with it.
#[track_caller]
fn judged(verdict: &str, arguments: &str, command: &str) -> Value {
    let ended = check(&format!("{arguments} --json"), command);
    assert_eq!(
        (ended.status, &*ended.stderr),
        ((verdict != "right").into(), ""),
        "{command}: {ended:#?}"
    );
    let found: Value = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!(found["verdict"], verdict, "{command}: {found:#}");
    found
}
