//! Finds a small input on which someone's program is wrong.
//!
//! The program is run on a dozen inputs that trip solvers, and its answers are [located](locate)
//! among the numbers that it prints. The smallest input that it gets wrong is then shrunk.

mod bingo;
mod cubes;
mod locate;
pub mod numbers;
pub mod program;
mod runner;

use std::ops::Range;
use std::rc::Rc;

use self::locate::{Reader, locate};
use self::program::Fault;
pub use self::runner::{Run, Runner};
use super::mistakes::Mistake;
use crate::cli::progress::Progress;
use crate::cli::table::Table;
use crate::cli::{Common, Result};

/// One part of a puzzle on one input, as the search needs it. Parts count from 0 here.
pub trait Puzzle: Sized + 'static {
    const MISTAKES: &[Mistake<Self>];

    /// Inputs that trip solvers. Each is one that the puzzle could have given.
    fn trials() -> Vec<Self>;
    /// The same input, for either part.
    fn for_part(&self, part: usize) -> Result<Self>;
    /// The input as the puzzle writes it.
    fn text(&self) -> String;
    /// The right answer, and then any that a tie makes as good.
    fn answers(&self) -> Vec<u128>;
    /// Right values that a program may print on its way to the answer, in a fixed order.
    fn details(&self) -> Vec<u128>;
    /// What a person needs to follow the right solution.
    fn steps(&self) -> Table;
    /// The arguments of the command that shows the input in `file`.
    fn show_command(file: &str, part: usize) -> String;

    /// How many pieces it has, which are live cells or boards.
    fn size(&self) -> usize;
    /// The input without these pieces, if that is a fair one.
    fn without(&self, pieces: Range<usize>) -> Option<Self>;
    /// Whether a program may refuse it for having fewer pieces than the puzzle's inputs all have.
    fn is_short(&self) -> bool;
    /// An input that trips the same bugs, and can be shrunk to one with other answers.
    fn disguised(&self) -> Option<Self>;
}

pub enum Verdict<P: 'static> {
    Right,
    /// The answers are the same on every input.
    Unchanging,
    /// It printed `got` for a `part` of this run, and each of `mistakes` explains every run.
    Wrong {
        run: Rc<Run<P>>,
        part: usize,
        got: Option<i128>,
        mistakes: Vec<&'static Mistake<P>>,
    },
    Failed {
        run: Rc<Run<P>>,
        fault: Fault,
    },
}

pub struct Finding<P: 'static> {
    pub verdict: Verdict<P>,
    /// How each part was read, if it was judged.
    pub readers: [Option<Reader>; 2],
    /// Whether it is right on the user's file, if that was judged.
    pub is_right_on_file: Option<bool>,
    /// Whether the trouble goes away when the input's final newline is removed, or added.
    pub is_about_newline: bool,
}

/// Judges the program in the part that is `asked`, or in those that it answers.
pub fn investigate<P: Puzzle>(
    runner: &mut Runner<P>,
    asked: Option<usize>,
    common: &Common,
) -> Result<Finding<P>> {
    let again = try_all(runner, common)?;
    let last = Rc::clone(runner.runs.last().expect("there are trials"));
    if let Some(fault) = last.output.fault {
        return explain_fault(runner, last, fault, common);
    }
    let mut readers = locate(&runner.runs, &again.text, asked);
    if let Some(part) = asked {
        readers[1 - part] = None;
    }
    let judged = Vec::from_iter((0..2).filter_map(|part| Some((part, readers[part].as_ref()?))));
    let wrong_in = |run: &Rc<Run<P>>| judged.iter().find(|(part, it)| run.is_wrong(*part, it));
    let file = runner.runs.iter().find(|run| run.is_file && !judged.is_empty());
    let is_right_on_file = file.map(|file| wrong_in(file).is_none());
    // The part that the user's own file trips matters most.
    let on_any = || runner.runs.iter().filter_map(wrong_in).min_by_key(|(part, _)| part);
    let Some(&(part, reader)) = file.and_then(wrong_in).or_else(on_any) else {
        let verdict = if judged.is_empty() { Verdict::Unchanging } else { Verdict::Right };
        return Ok(Finding { verdict, readers, is_right_on_file, is_about_newline: false });
    };
    let start = smallest_wrong(runner, part, reader)?;

    // A program that counts on 100 boards finds empty ones in a short game, and scores 0 or nothing.
    // That is another failure than the one that we are after.
    let first_got = reader.read(&start.text);
    let is_still_wrong = |run: &Run<P>| {
        let got = reader.read(&run.text);
        let is_alike = got == first_got || got > Some(0) || (got.is_some() && !run.is_short());
        run.output.fault.is_none() && run.is_wrong(part, reader) && is_alike
    };
    let run = if start.is_file { start } else { runner.shrink(start, is_still_wrong, common)? };
    let evidence = runner.runs.iter().filter(|run| !run.is_short() || is_still_wrong(run));
    let mistakes = blame(&Vec::from_iter(evidence), part, reader);
    let toggled = runner.run_with_other_ending(&run)?;
    let is_about_newline = toggled.output.fault.is_none() && !toggled.is_wrong(part, reader);
    let verdict = Verdict::Wrong { got: reader.read(&run.text), run, part, mistakes };
    Ok(Finding { verdict, readers, is_right_on_file, is_about_newline })
}

/// Runs the trials and the user's file, up to the first fault. Returns a second run of the first
/// trial, which shows the numbers that change by themselves.
fn try_all<P: Puzzle>(runner: &mut Runner<P>, common: &Common) -> Result<Rc<Run<P>>> {
    /// So many inputs that give the very same output show that the rest would too.
    const FEW: usize = 4;
    let trials = P::trials();
    let total = trials.len() + 1 + usize::from(runner.has_file());
    let progress = Progress::new("run".into(), total as u64, common);
    for trial in &trials {
        let run = runner.run(trial)?;
        progress.set(runner.count as u64, runner.count as f64 / total as f64);
        if run.output.fault.is_some() {
            return Ok(run);
        }
        if runner.runs.len() == FEW && runner.runs.iter().all(|other| other.text == run.text) {
            break;
        }
    }
    if let Some(run) = runner.run_file()?.filter(|run| run.output.fault.is_some()) {
        return Ok(run);
    }
    runner.run_again()
}

/// The smallest input that it gets wrong. The user's file is the last choice, and is tried in disguise.
fn smallest_wrong<P: Puzzle>(
    runner: &mut Runner<P>,
    part: usize,
    reader: &Reader,
) -> Result<Rc<Run<P>>> {
    let is_wrong = |run: &Rc<Run<P>>| run.output.fault.is_none() && run.is_wrong(part, reader);
    let wrong = runner.runs.iter().filter(|run| is_wrong(run)).cloned();
    let best = wrong.min_by_key(|run| (run.is_file, run.is_secret, run.size())).expect("one is");
    let disguised = if best.is_file { best.parts[0].disguised() } else { None };
    let disguised = disguised.map(|puzzle| runner.run(&puzzle)).transpose()?;
    Ok(disguised.filter(is_wrong).unwrap_or(best))
}

/// Shrinks the input of a crash, while the program ends with the same status and the same words.
fn explain_fault<P: Puzzle>(
    runner: &mut Runner<P>,
    mut run: Rc<Run<P>>,
    fault: Fault,
    common: &Common,
) -> Result<Finding<P>> {
    let mut is_about_newline = false;
    if matches!(fault, Fault::Crash(_) | Fault::NoNumber) && !run.is_file && run.has_started() {
        let words = |run: &Run<P>| run.output.stderr.replace(numbers::is_digit, "");
        let first_words = words(&run);
        let is_alike = |run: &Run<P>| run.output.fault == Some(fault) && words(run) == first_words;
        run = runner.shrink(run, is_alike, common)?;
        is_about_newline = runner.run_with_other_ending(&run)?.output.fault.is_none();
    }
    let verdict = Verdict::Failed { run, fault };
    Ok(Finding { verdict, readers: [None, None], is_right_on_file: None, is_about_newline })
}

/// The known mistakes that give what the program printed in each of the `runs`.
fn blame<P: Puzzle>(
    runs: &[&Rc<Run<P>>],
    part: usize,
    reader: &Reader,
) -> Vec<&'static Mistake<P>> {
    let sound = runs.iter().filter(|run| run.output.fault.is_none());
    let answered = Vec::from_iter(sound.map(|run| (run, reader.read(&run.text))));
    // Any number of bugs give nothing but 0.
    let is_telling = answered.iter().any(|(run, got)| *got > Some(0) && run.is_wrong(part, reader));
    let explains = |mistake: &&Mistake<P>| {
        answered.iter().all(|&(run, got)| match (mistake.answers(&run.parts[part]), got) {
            (Some(wrong), None) => wrong.is_empty(),
            (Some(wrong), Some(got)) if wrong.is_empty() => run.is_right(part, got),
            (Some(wrong), Some(got)) => wrong.iter().any(|&answer| answer as i128 == got),
            (None, _) => false,
        })
    };
    P::MISTAKES.iter().filter(|_| is_telling).filter(explains).collect()
}
