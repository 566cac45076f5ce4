//! `cargo exercise`: runs a task, gives its hint, or shows the progress.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

const USAGE: &str = "\
cargo exercise          how far you have come, and what is next
cargo exercise 7        runs the tests of task 7
cargo exercise 7 hint   gives its hint";

/// A file `tasks/TIER/NUMBER_NAME.rs`, which Cargo.toml lists as the example `NUMBER`.
struct Task {
    tier: &'static str,
    file: &'static str,
}

fn all_tasks() -> Vec<Task> {
    let quoted = include_str!("../Cargo.toml").split('"');
    let paths = quoted.filter_map(|text| text.strip_prefix("tasks/")?.split_once('/'));
    paths.map(|(tier, file)| Task { tier, file }).collect()
}

impl Task {
    fn number(&self) -> &str {
        &self.file[..2]
    }

    /// The task's file under `tasks` or under `solutions`, as seen from where the learner is.
    fn path(&self, folder: &str) -> String {
        let whole = Path::new(FOLDER).join(folder).join(self.tier).join(self.file);
        let here = env::current_dir().unwrap_or_default();
        whole.strip_prefix(here).unwrap_or(&whole).display().to_string()
    }

    fn read(&self, folder: &str) -> String {
        let path = self.path(folder);
        fs::read_to_string(&path).unwrap_or_else(|error| {
            eprintln!("error: cannot read {path}: {error}");
            std::process::exit(2)
        })
    }

    /// Each task is a program of its own, so one that does not compile stops no other.
    fn command(&self) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(FOLDER).args(["run", "--quiet", "--example", self.number()]);
        cargo
    }

    /// Whether the function still holds nothing but `todo!()`, and is not worth compiling.
    fn is_untouched(&self) -> bool {
        self.read("tasks").split_whitespace().collect::<String>().contains("{todo!()}fnmain()")
    }

    fn passes(&self) -> bool {
        self.command().output().is_ok_and(|output| output.status.success())
    }

    fn suggest(&self) {
        println!("Next: edit {}, then run `cargo exercise {}`.", self.path("tasks"), self.number());
    }
}

fn show_progress(tasks: &[Task]) {
    let mut unsolved = Vec::new();
    for tier in tasks.chunk_by(|a, b| a.tier == b.tier) {
        print!("{:<16}", tier[0].tier.replace('_', " "));
        for task in tier {
            let mark = match task {
                _ if task.is_untouched() => ' ',
                _ if task.passes() => 'x',
                _ => '!',
            };
            print!("  [{mark}] {}", task.number());
            if mark != 'x' {
                unsolved.push(task);
            }
        }
        println!();
    }
    let solved = tasks.len() - unsolved.len();
    println!("\n{solved} of {} solved. [x] passes, [!] is begun and fails.", tasks.len());
    match unsolved.first() {
        Some(task) => task.suggest(),
        None => println!("That is all of them. Well done!"),
    }
}

fn run(task: &Task, next: Option<&Task>) -> ExitCode {
    if !task.command().status().expect("cargo starts").success() {
        let (path, number) = (task.path("tasks"), task.number());
        println!("\nNot yet. Edit {path}, or ask for `cargo exercise {number} hint`.");
        return ExitCode::FAILURE;
    }
    println!("\nSolved. Compare yours with {}.", task.path("solutions"));
    if let Some(next) = next {
        next.suggest();
    }
    ExitCode::SUCCESS
}

/// The hint is the comment that opens the solution's file.
fn show_hint(task: &Task) {
    for line in task.read("solutions").lines().map_while(|line| line.strip_prefix("//!")) {
        println!("{}", line.trim());
    }
}

fn main() -> ExitCode {
    let tasks = all_tasks();
    let words: Vec<String> = env::args().skip(1).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let number = words.first().map(|word| format!("{word:0>2}"));
    let chosen = tasks.iter().position(|task| Some(task.number()) == number.as_deref());

    match (chosen, &words[..]) {
        (_, []) => show_progress(&tasks),
        (_, ["help" | "--help" | "-h"]) => println!("{USAGE}"),
        (Some(at), [_, "hint" | "--hint"]) => show_hint(&tasks[at]),
        (Some(at), [_]) => {
            return run(&tasks[at], tasks[at + 1..].iter().find(|task| task.is_untouched()));
        }
        _ => {
            let (given, last) = (words.join(" "), tasks.len());
            eprintln!("error: expected a task from 1 to {last}, not '{given}'\n\n{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
