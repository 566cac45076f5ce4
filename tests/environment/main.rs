//! What the command takes from its surroundings: the terminal and the memory.
//!
//! These need `script`, `ulimit`, or the code that reads `/proc`, which only Linux has.
#![cfg(all(feature = "cli", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;
mod memory;

use common::command::{Run, as_from_a_terminal, finish, program};

const GLIDER: &str = ".#.\n..#\n###\n";

/// Runs a line of the shell, in which `$OVERCOMPUTE` is the command.
fn shell(line: &str, stdin: &str) -> Run {
    let mut shell = as_from_a_terminal("sh");
    shell.args(["-c", line]).env("OVERCOMPUTE", program()).current_dir(env!("CARGO_MANIFEST_DIR"));
    finish(&mut shell, stdin)
}

#[test]
#[ignore = "it needs `script`, of util-linux, for a terminal"]
fn each_stream_has_styles_only_on_a_terminal_and_without_no_color() {
    let on_terminal = |line: &str| shell(&format!("script -qc '{line}' /dev/null"), "").ok();
    for (arguments, text, through_a_pipe) in [
        ("cubes inputs/cubes-example.txt --history", "848", "| cat"),
        ("cubes no-such-file", "error", "2>&1 | cat"),
    ] {
        for (before, after, has_styles) in
            [("", "", true), ("NO_COLOR=1", "", false), ("", through_a_pipe, false)]
        {
            let line = format!("{before} \"$OVERCOMPUTE\" {arguments} {after}");
            let shown = on_terminal(&line);
            assert!(shown.contains(text), "{line}: {shown:?}");
            assert_eq!(shown.contains('\x1b'), has_styles, "{line}: {shown:?}");
        }
    }
}

#[test]
fn a_job_that_would_pass_a_ulimit_is_refused() {
    // The array ends at 15 × 15 × 13^6 bytes, which is just over 1 GiB, and the limit is 512 MiB.
    for flag in ["-v", "-d"] {
        let line =
            format!("ulimit {flag} 524288 && \"$OVERCOMPUTE\" cubes - --engine dense --dims");
        shell(&format!("{line} 8"), GLIDER).fails(1, &["the limit is 2", "MiB"]);
        assert!(shell(&format!("{line} 4"), GLIDER).ok().contains("848"));
    }
}
