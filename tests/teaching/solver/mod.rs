//! `check --run`, on programs that are wrong, right or broken.

mod bugs;
mod faults;
#[allow(dead_code)] // Its `main` runs only when it is compiled by itself.
#[path = "../../programs/solver.rs"]
mod program;
mod reads;
mod styles;

use std::path::PathBuf;
use std::sync::OnceLock;

use serde_json::Value;

use crate::common::command::{Run, run};
use crate::common::programs;

/// How the solver prints if it is given no style.
const LABELLED: &str = "Part 1: @a|Part 2: @b";

fn solver_path() -> &'static PathBuf {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    PROGRAM.get_or_init(|| programs::compiled("solver"))
}

/// The shell command that solves a `puzzle` from stdin with this `bug`, or with "none".
fn solver(puzzle: &str, bug: &str) -> String {
    format!("\"{}\" {puzzle} {bug}", solver_path().display())
}

/// The same, printing in a `style`, which `programs/solver.rs` explains. Both sh and cmd can run it.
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
