//! The learner's progress, and the next task to suggest.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::{env, fs};

use crate::program::Build;
use crate::task::{EVENING, Task, chapter_path, evening};
use crate::verdict::{Verdict, judge};

const LEGEND: &str = "[x] is solved, and [!] is started but not solved.";

/// Returns the file that caches a task's last verdict, and a hash of everything that the verdict
/// depends on. The file lies beside this program.
fn record(task: Task) -> (PathBuf, String) {
    let program = env::current_exe().unwrap_or_default();
    let mut stamp = DefaultHasher::new();
    let built = program.metadata().and_then(|about| about.modified()).ok();
    (task.read("tasks"), task.read("solutions"), built).hash(&mut stamp);
    (program.with_file_name(format!("{}.verdict", task.number())), stamp.finish().to_string())
}

pub fn remember(task: Task, is_solved: bool) {
    let (path, stamp) = record(task);
    // If this fails, the task is only judged again.
    let _ = fs::write(path, format!("{stamp} {is_solved}"));
}

fn is_solved(task: Task) -> bool {
    if task.is_untouched() {
        return false;
    }
    let (path, stamp) = record(task);
    if let Some(verdict) = fs::read_to_string(path).unwrap_or_default().strip_prefix(&stamp) {
        return verdict == " true";
    }
    let judged = judge(&[crate::own_answer(task)], Build::Silent);
    let is_solved = judged.is_some_and(|(_, verdicts)| matches!(verdicts[0], Verdict::Solved));
    remember(task, is_solved);
    is_solved
}

/// Prints a row of tasks after its title, and returns how many are solved.
fn show_row(title: &str, tasks: impl Iterator<Item = Task>) -> usize {
    print!("{title}");
    let mut solved = 0;
    for task in tasks {
        let mark = match task {
            _ if task.is_untouched() => ' ',
            _ if is_solved(task) => 'x',
            _ => '!',
        };
        print!("  [{mark}] {}", task.number());
        solved += usize::from(mark == 'x');
    }
    println!();
    solved
}

pub fn show_all() {
    let (tasks, mut solved) = (Task::all(), 0);
    for tier in tasks.chunk_by(|a, b| a.tier == b.tier) {
        let (number, name) = tier[0].tier.split_once('_').unwrap_or_default();
        solved += show_row(&format!("{number:>2} {name:<12}"), tier.iter().copied());
    }
    println!("\n{solved} of {} solved. {LEGEND}", tasks.len());
    match tasks.iter().find(|&&task| !is_solved(task)) {
        None => println!("That is all of them. Well done!"),
        Some(_) if solved > 0 && keeps_to_evening() && suggest_on_evening() => {}
        Some(&task) => {
            println!("Next: {}", how_to(task));
            println!("For a short course, run `cargo exercise evening`.");
        }
    }
}

pub fn show_evening() {
    let width = EVENING.iter().map(|(file, _)| chapter_path(file).len()).max().unwrap_or(0);
    let mut solved = 0;
    for (chapter, _) in EVENING {
        let tasks = evening().filter(|&(own, _)| own == chapter).map(|(_, task)| task);
        solved += show_row(&format!("{:width$}", chapter_path(chapter)), tasks);
    }
    println!("\n{solved} of {} solved. {LEGEND}", evening().count());
    if !suggest_on_evening() {
        close_evening();
    }
}

/// Says what comes after a task that has just been solved.
pub fn suggest_after(task: Task) {
    if is_on_evening(task) {
        if !suggest_on_evening() {
            return close_evening();
        }
        if keeps_to_evening() {
            return;
        }
    }
    let mut later = Task::all().into_iter().skip_while(|&other| other != task);
    if let Some(next) = later.find(Task::is_untouched) {
        println!("Next: {}", how_to(next));
    }
}

fn is_on_evening(task: Task) -> bool {
    evening().any(|(_, own)| own == task)
}

/// Whether every task that the learner has started belongs to the one-evening course.
fn keeps_to_evening() -> bool {
    Task::all().into_iter().all(|task| is_on_evening(task) || task.is_untouched())
}

/// Names the first task of the evening that is not solved. Returns false if there is none.
fn suggest_on_evening() -> bool {
    let Some((chapter, task)) = evening().find(|&(_, task)| !is_solved(task)) else { return false };
    let opens_chapter = evening().find(|&(own, _)| own == chapter) == Some((chapter, task));
    match opens_chapter {
        true => {
            println!("Next this evening: read {}.\nThen {}", chapter_path(chapter), how_to(task))
        }
        false => println!("Next this evening: {}", how_to(task)),
    }
    true
}

fn close_evening() {
    println!("That ends the evening: you have written both puzzles with no loop over cells.");
    println!("{} lists more chapters, and `cargo exercise` more tasks.", chapter_path("README.md"));
}

fn how_to(task: Task) -> String {
    format!("edit {}, and run `cargo exercise {}`.", task.path("tasks"), task.number())
}
