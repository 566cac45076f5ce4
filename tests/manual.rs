//! The manual is true: its transcripts, its links and the examples in `--help`.
#![cfg(feature = "cli")]

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::command::{Run, run, run_in, scratch};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = files_in("docs").filter(|path| path.extension().is_some_and(|end| end == "md"));
    let paths = docs.chain([Path::new(ROOT).join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace('\r', ""))).collect()
}

/// Runs a line of `overcompute` commands with pipes between them, and returns how the last ended.
fn run_line(folder: &Path, line: &str) -> Run {
    let stage = |before: Option<Run>, command: &str| {
        let arguments =
            command.strip_prefix("overcompute").unwrap_or_else(|| panic!("not ours: {line}"));
        Some(run_in(folder, arguments, before.map(Run::ok).unwrap_or_default()))
    };
    line.split(" | ").fold(None, stage).unwrap()
}

/// Whether the lines are the same, where `...` stands for any number of them.
fn matches(expected: &[&str], found: &[&str]) -> bool {
    match (expected, found) {
        (["...", rest @ ..], _) => (0..=found.len()).any(|skip| matches(rest, &found[skip..])),
        ([line, rest @ ..], [first, others @ ..]) => line == first && matches(rest, others),
        _ => expected.is_empty() && found.is_empty(),
    }
}

/// A command in a `console` block, and what the manual says that it does.
struct Transcript<'a> {
    command: &'a str,
    output: Vec<&'a str>,
    status: i32,
}

/// The transcripts of a page. A command must exit with 0, or with 1 if it shows an error, unless
/// `$ echo $?` follows it and shows another status.
fn transcripts(page: &str) -> Vec<Transcript<'_>> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let mut all: Vec<Transcript<'_>> = Vec::new();
    for text in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let mut lines = text.trim_end().lines().map(str::trim_end);
        let (command, output): (_, Vec<_>) = (lines.next().unwrap(), lines.collect());
        if command == "echo $?" {
            all.last_mut().unwrap().status = output[0].parse().unwrap();
        } else {
            let status = output.iter().any(|line| line.starts_with("error:")).into();
            all.push(Transcript { command, output, status });
        }
    }
    all
}

#[test]
fn every_transcript_is_what_the_command_prints_and_how_it_exits() {
    let mut commands = 0;
    for (path, page) in pages() {
        let folder = scratch();
        for expected in transcripts(&page) {
            let Run { stdout, stderr, status } = run_line(folder.path(), expected.command);
            let output = stdout + &stderr;
            let found: Vec<&str> = output.trim_end().lines().map(str::trim_end).collect();
            let place = format!("{}: {}", path.display(), expected.command);
            assert!(matches(&expected.output, &found), "{place}\n{output}");
            assert_eq!(status, expected.status, "the exit status of {place}");
            commands += 1;
        }
    }
    assert!(commands >= 10, "only {commands} transcripts were found");
}

#[test]
fn every_link_to_a_file_leads_to_one() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}

/// The lines under `title` in a `--help`, with a line that ends in a backslash joined to the next.
fn section(help: &str, title: &str) -> Vec<String> {
    let help = help.replace("\\\n", "");
    let lines = help.lines().skip_while(|line| *line != title).skip(1);
    lines.take_while(|line| !line.is_empty()).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn every_subcommand_has_a_man_page_and_examples_that_run() {
    let mut pending = vec![String::new()];
    while let Some(subcommand) = pending.pop() {
        let help = run(&format!("{subcommand} --help")).ok();
        assert!(run(&format!("man {subcommand}")).ok().contains(".TH overcompute"));
        let listed = help
            .lines()
            .skip_while(|line| *line != "Commands:")
            .skip(1)
            .take_while(|line| !line.is_empty());
        let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
        pending.extend(
            names
                .filter(|name| !["", "help"].contains(name))
                .map(|name| format!("{subcommand} {name}")),
        );

        let (examples, folder) = (section(&help, "Examples:"), scratch());
        assert!(!examples.is_empty(), "no examples for '{subcommand}'");
        for example in examples {
            // A comparison takes seconds, unless it is given less.
            let budget = if example.contains(" compare ") && !example.contains("--budget") {
                " --budget 20ms"
            } else {
                ""
            };
            let ended = run_line(
                folder.path(),
                &format!("{}{budget}", example.split(" > ").next().unwrap()),
            );
            let is_wrong_answer =
                example.contains(" check ") && ended.status == 1 && !ended.stdout.is_empty();
            assert!(ended.status == 0 || is_wrong_answer, "{example}: {ended:#?}");
        }
    }
}

#[test]
fn the_six_flags_that_a_solver_needs_come_first() {
    for help in ["-h", "--help"] {
        let text = run(&format!("cubes {help}")).ok();
        let starts = text.lines().filter_map(|line| line.strip_prefix("      --"));
        let flags = Vec::from_iter(starts.filter_map(|rest| rest.split(' ').next()).take(6));
        assert_eq!(flags, ["part", "dims", "cycles", "history", "show", "json"]);
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(run(&format!("completions {shell}")).ok().contains("max-memory"), "{shell}");
    }
}
