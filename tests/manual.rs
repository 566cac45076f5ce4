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

/// Where the links and images of a page lead.
fn links(page: &str) -> impl Iterator<Item = &str> {
    let links = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
    let images = page.split("src=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    links.chain(images).filter(|link| !link.starts_with("http"))
}

/// The name by which a link finds the heading on this `line`, as GitHub makes it.
fn anchor(line: &str) -> Option<String> {
    let title = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(title.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), ""))
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    for (path, page) in pages() {
        for link in links(&page) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .filter_map(anchor)
                    .any(|it| it == heading)
            };
            let is_found = target.exists() && (heading.is_empty() || has_heading());
            assert!(is_found, "{}: {link}", path.display());
        }
    }
}

#[test]
fn every_page_and_image_is_linked_to() {
    let pages = pages();
    let all = Vec::from_iter(pages.iter().flat_map(|(_, page)| links(page)));
    for path in files_in("docs").chain(files_in("docs/img")).filter(|path| path.is_file()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(all.iter().any(|link| link.ends_with(name)), "nothing links to {name}");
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
