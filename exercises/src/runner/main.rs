//! `cargo exercise`: judges a task, gives its hint, or shows the progress.

mod loops;
mod positions;
mod program;
mod progress;
mod state;
mod syntax;
mod task;
mod verdict;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use exercises::judge::CASES;
use program::{Answer, Build, Program};
use task::Task;
use verdict::{Verdict, judge};

const USAGE: &str = "\
cargo exercise           shows your progress and the next task
cargo exercise evening   the same for the one-evening course: four chapters and twelve tasks
cargo exercise 7         checks your answer to task 7
cargo exercise 7 hint    gives its hint";

fn give_up(verb: &str, path: &str, error: std::io::Error) -> ! {
    eprintln!("error: cannot {verb} {path}: {error}");
    std::process::exit(2)
}

fn own_answer(task: Task) -> Answer {
    Answer { task, path: task.path("tasks"), text: task.read("tasks") }
}

/// Judges the learner's answer, and prints the result. Returns whether it is solved.
fn check(task: Task) -> bool {
    let answer = [own_answer(task)];
    let Some((program, verdicts)) = judge(&answer, Build::Aloud) else {
        println!("\n{} explains the usual errors.", task::chapter_path("first_errors.md"));
        return false;
    };
    match &verdicts[0] {
        Verdict::Solved => {
            // Run the examples visibly, since the learner may want to see the answer's own output.
            let _ = program.job(0, "examples").status();
            println!("{CASES} generated inputs pass.");
            return program::given_loop(task).is_none() || race(&answer);
        }
        Verdict::Wrong(job) => drop(program.job(0, job).status()),
        Verdict::StillALoop(words) | Verdict::Unfinished(words) => println!("{words}"),
    }
    false
}

/// Times an answer and the task's loop. Returns false if the answer is wrong on the large input.
fn race(answer: &[Answer]) -> bool {
    println!("\nNo loop is left. Timing it with --release. The first such build takes a while.");
    let program = Program::build(answer, Build::Optimised);
    match program.map(|program| program.verdict(0, "time")) {
        Some(Ok((printed, verdict))) => {
            // Print only the timing report, without what the answer itself printed in each run.
            let start = printed.rfind("On ").max(printed.rfind("But on ")).unwrap_or(0);
            print!("{}", &printed[start..]);
            return verdict == "right";
        }
        Some(Err(last_words)) => println!("{last_words}\nBut it fails on a larger input."),
        None => println!("But it does not compile with --release."),
    }
    false
}

fn run(task: Task) -> ExitCode {
    let is_solved = check(task);
    progress::remember(task, is_solved);
    if !is_solved {
        let (path, number) = (task.path("tasks"), task.number());
        println!("\nNot solved yet. Edit {path}, or run `cargo exercise {number} hint`.");
        return ExitCode::FAILURE;
    }
    println!("\nSolved. Compare yours with {}.", task.path("solutions"));
    progress::suggest_after(task);
    ExitCode::SUCCESS
}

/// The hint is the comment that opens the solution's file.
fn show_hint(task: Task) {
    for line in task.read("solutions").lines().map_while(|line| line.strip_prefix("//!")) {
        println!("{}", line.trim());
    }
}

/// For `.ci/exercises.py`: judges many files as one program, and prints a line for each. A file's
/// name begins with the number of its task.
fn judge_files(paths: &[&str]) -> ExitCode {
    let answer = |&path: &&str| {
        let task = Task::numbered(Path::new(path).file_name()?.to_str()?.get(..2)?)?;
        Some(Answer { task, path: path.to_owned(), text: task::read(path) })
    };
    let Some(answers) = paths.iter().map(answer).collect::<Option<Vec<_>>>() else {
        eprintln!("error: the name of each file must begin with the number of a task");
        return ExitCode::from(2);
    };
    let Some((_, verdicts)) = judge(&answers, Build::Aloud) else { return ExitCode::FAILURE };
    for (path, verdict) in paths.iter().zip(&verdicts) {
        let words = match verdict {
            Verdict::Solved => "solved",
            Verdict::Wrong(_) => "wrong",
            Verdict::StillALoop(words) => words.lines().next().unwrap_or(""),
            Verdict::Unfinished(words) => words.lines().last().unwrap_or(""),
        };
        println!("{path}: {words}");
    }
    ExitCode::SUCCESS
}

fn main() -> ExitCode {
    let words: Vec<String> = env::args().skip(1).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match (words.first().and_then(|word| Task::numbered(word)), &words[..]) {
        (_, []) => progress::show_all(),
        (_, ["evening"]) => progress::show_evening(),
        (_, ["help" | "--help" | "-h"]) => println!("{USAGE}"),
        (_, ["judge", paths @ ..]) if !paths.is_empty() => return judge_files(paths),
        (Some(task), [_, "hint" | "--hint"]) => show_hint(task),
        (Some(task), [_]) => return run(task),
        _ => {
            let (given, last) = (words.join(" "), Task::all().len());
            eprintln!("error: expected a task from 1 to {last}, not '{given}'\n\n{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
