//! The `main` of the program that `cargo exercise` builds around an answer.
//!
//! Each job runs as a separate process. So the learner sees the answer's own output for one input
//! and not for hundreds, and an answer that exits early is not mistaken for a right one.

use std::hint::black_box;
use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use crate::dice::{Dice, MOST_SPARE};
use crate::inputs::arguments;
use crate::{Value, report, turns};

/// How many small inputs an answer is tried on.
pub const CASES: usize = 200;

/// The marker before the verdict, on the last line that a job prints. The runner reads that line,
/// and never shows it to the learner.
pub const VERDICT: &str = "\nThe judge says: ";

/// Calls a function with these arguments, and returns its result and the time that it took.
pub type Call = fn(&[Value]) -> (Value, Duration);

pub struct Answer {
    /// The name of the task's function.
    pub task: &'static str,
    /// The names of its arguments.
    pub names: &'static [&'static str],
    pub yours: Call,
    /// The task's loop if it gives one, and otherwise its solution.
    pub ours: Call,
    /// The `main` of the task's file.
    pub examples: fn(),
}

/// Does the job that the command line names: `NUMBER_OF_THE_ANSWER JOB [ROLLS]`.
pub fn main(answers: &[Answer]) {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let number = |word: &String| word.parse::<usize>().expect("a number");
    let answer = &answers[number(&words[0])];
    match words[1].as_str() {
        "search" => answer.search(),
        "show" => answer.show(&Vec::from_iter(words[2..].iter().map(number))),
        "examples" => (answer.examples)(),
        "count" => {
            (answer.yours)(&arguments(answer.task, &mut Dice::large(turns::CELLS)));
            conclude("no loop")
        }
        "time" => answer.time(),
        "python" => answer.print_as_python(),
        job => panic!("there is no job `{job}`"),
    }
}

pub(crate) fn conclude(verdict: &str) -> ! {
    println!("{VERDICT}{verdict}");
    std::process::exit(0)
}

/// What a [`Call`] times its function with.
pub fn timed<T>(function: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = black_box(function());
    (result, start.elapsed())
}

/// A generator for each small input, from the smallest input up.
fn cases() -> impl Iterator<Item = Dice> {
    (0..CASES).map(|case| Dice::small(case, 1 + case * MOST_SPARE / CASES))
}

impl Answer {
    fn result(&self, arguments: &[Value]) -> Option<Value> {
        let yours = self.yours;
        catch_unwind(|| yours(arguments).0).ok()
    }

    /// Generates an input from `dice`. If the answer is wrong on it, returns the rolls that made
    /// it.
    fn failure(&self, mut dice: Dice) -> Option<Vec<usize>> {
        let arguments = arguments(self.task, &mut dice);
        (self.result(&arguments) != Some((self.ours)(&arguments).0)).then_some(dice.rolled)
    }

    fn search(&self) {
        // A backtrace for each of hundreds of panics would take seconds.
        std::panic::set_hook(Box::new(|_| {}));
        let Some(rolls) = cases().find_map(|dice| self.failure(dice)) else { conclude("right") };
        let rolls = Vec::from_iter(self.shrink(rolls).iter().map(usize::to_string));
        conclude(&format!("wrong {}", rolls.join(" ")))
    }

    /// Shrinks a failing input by removing and lowering its rolls while the answer stays wrong. It
    /// makes at most 3,000 attempts.
    fn shrink(&self, mut rolls: Vec<usize>) -> Vec<usize> {
        let (mut tries, mut at, mut has_shrunk) = (0, 0, false);
        while tries < 3000 && (at < rolls.len() || std::mem::take(&mut has_shrunk)) {
            at %= rolls.len().max(1);
            let smaller = simpler(&rolls, at).into_iter().find_map(|script| {
                tries += 1;
                let failure = self.failure(Dice::repeating(&script))?;
                ((failure.len(), &failure) < (rolls.len(), &rolls)).then_some(failure)
            });
            match smaller {
                Some(smaller) => (rolls, has_shrunk) = (smaller, true),
                None => at += 1,
            }
        }
        rolls
    }

    fn show(&self, rolls: &[usize]) {
        let arguments = arguments(self.task, &mut Dice::repeating(rolls));
        let got = self.result(&arguments);
        println!("\nThe smallest input found for which `{}` fails:\n", self.task);
        report::failure(self.names, &arguments, &(self.ours)(&arguments).0, got.as_ref());
    }

    /// Races the answer and the loop. The input doubles up to about a million cells, but stops
    /// sooner for an answer whose work grows faster than the cells do.
    fn time(&self) {
        let mut cells = 1 << 12;
        let arguments = loop {
            let arguments = arguments(self.task, &mut Dice::large(cells));
            let ((got, time), (expected, _)) = ((self.yours)(&arguments), (self.ours)(&arguments));
            if got != expected {
                println!("But on a larger input, {}, it is wrong.", self.shapes(&arguments));
                conclude("wrong");
            }
            if cells >= 1 << 20 || time > Duration::from_millis(100) {
                break arguments;
            }
            cells *= 2;
        };
        let (mut ours, mut yours) = (Duration::MAX, Duration::MAX);
        for _ in 0..5 {
            ours = ours.min((self.ours)(&arguments).1);
            yours = yours.min((self.yours)(&arguments).1);
        }
        let [ours, yours] = [ours, yours].map(|time| time.as_secs_f64() * 1e3);
        println!("On {}, both optimised, the best of 5 runs:", self.shapes(&arguments));
        println!("  the loop {ours:9.3} ms\n  yours    {yours:9.3} ms");
        match ours / yours {
            ratio if ratio > 1.1 => println!("Yours is {ratio:.1} times as fast."),
            ratio if ratio < 1.0 / 1.1 => println!("The loop is {:.1} times as fast.", 1.0 / ratio),
            _ => println!("They are about equally fast."),
        }
        if yours > 2.0 * ours {
            println!(
                "That is common in Rust. Chapters 9 to 11 of the guide say why, and what helps."
            );
        }
        conclude("right")
    }

    fn shapes(&self, arguments: &[Value]) -> String {
        let describe = |(name, value): (&&str, &Value)| match value.shape() {
            Some(shape) => format!("{name} {shape:?}"),
            None => format!("{name} {value}"),
        };
        Vec::from_iter(self.names.iter().zip(arguments).map(describe)).join(" and ")
    }

    /// Prints a line for each small input: its arguments, and the result that is expected.
    fn print_as_python(&self) {
        for mut dice in cases() {
            let arguments = arguments(self.task, &mut dice);
            let given = Vec::from_iter(arguments.iter().map(Value::to_python));
            println!("[{}], {}", given.join(","), (self.ours)(&arguments).0.to_python());
        }
    }
}

/// Candidates for shrinking: copies of `rolls` in which the roll at `at` is lowered or removed.
fn simpler(rolls: &[usize], at: usize) -> Vec<Vec<usize>> {
    let Some(&roll) = rolls.get(at) else { return Vec::new() };
    let lowered = |to: usize| [&rolls[..at], &[to], &rolls[at + 1..]].concat();
    let mut lists = vec![[&rolls[..at], &rolls[at + 1..]].concat()];
    if roll > 0 {
        lists.extend([0, roll / 2, roll - 1].map(lowered));
        // The first rolls set the shape. A shorter axis leaves fewer cells, so also try removing
        // each of the later rolls.
        for dropped in (at + 1..rolls.len()).filter(|_| at < 3).take(40) {
            let mut list = lowered(roll - 1);
            list.remove(dropped);
            lists.push(list);
        }
    }
    lists
}
