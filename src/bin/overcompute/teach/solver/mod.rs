//! Finds a small input on which someone's program is wrong.
//!
//! The program is run on a dozen inputs that expose common bugs, and its answers are
//! [located](locate) among the numbers that it prints. The smallest input that it gets wrong is
//! then shrunk.

mod bingo;
mod cubes;
mod locate;
mod numbers;
pub mod program;
mod runner;

use std::ops::Range;
use std::rc::Rc;

use self::locate::{Reader, locate};
use self::program::Fault;
pub use self::runner::{Run, Runner};
use super::mistakes::Mistake;
use crate::cli::Result;
use crate::cli::progress::Progress;
use crate::cli::table::Table;

/// The number of runs that shows that the output never changes, or that a number is not a timing.
const FEW: usize = 4;

/// One part of a puzzle on one input, as the search needs it. Parts count from 0 here.
pub trait Puzzle: Sized + 'static {
    const MISTAKES: &[Mistake<Self>];

    /// Inputs that expose common bugs. Each has the form of a real puzzle input.
    fn trials() -> Vec<Self>;
    /// The same input, for either part.
    fn for_part(&self, part: usize) -> Result<Self>;
    /// The input as the puzzle writes it.
    fn text(&self) -> String;
    /// The right answer, followed by any others that are equally valid because of a tie.
    fn answers(&self) -> Vec<u128>;
    /// Right values that a program may print on its way to the answer, in a fixed order.
    fn details(&self) -> Vec<u128>;
    /// A table of intermediate results, with which a person can follow the right solution.
    fn steps(&self) -> Table;
    /// The arguments of the command that shows the input in `file`.
    fn show_command(file: &str, part: usize) -> String;

    /// The number of items that shrinking can remove: live cells, or boards.
    fn size(&self) -> usize;
    /// The input without these items, if that is still a valid puzzle.
    fn without(&self, items: Range<usize>) -> Option<Self>;
    /// Whether it has fewer items than a real input, so that a right program may fail on it.
    fn is_short(&self) -> bool {
        false
    }
    /// The text of a short input, padded to the real inputs' length without changing its answers.
    fn filled(&self) -> Option<String> {
        None
    }
    /// An input that exposes the same bugs, but can be shrunk without revealing this one's answers.
    fn disguised(&self) -> Option<Self>;
}

pub enum Verdict<P: 'static> {
    Right,
    /// The answers are the same on every input.
    Unchanging,
    /// The program printed `got` for `part` of this run. Each of `mistakes` explains every run.
    Wrong {
        run: Rc<Run<P>>,
        part: usize,
        got: Option<String>,
        mistakes: Vec<&'static Mistake<P>>,
    },
    Failed {
        run: Rc<Run<P>>,
        fault: Fault,
    },
}

pub struct Finding<P: 'static> {
    pub verdict: Verdict<P>,
    /// A reader for each part that was judged.
    pub readers: Vec<Reader>,
    /// Whether the trouble goes away when the input's final newline is removed, or added.
    pub is_about_newline: bool,
}

/// Judges the part that is `asked` for, or else each part that the program answers.
pub fn investigate<P: Puzzle>(runner: &mut Runner<P>, asked: Option<usize>) -> Result<Finding<P>> {
    try_all(runner)?;
    let mut readers = Vec::new();
    // Repeating an input reveals numbers that vary by themselves, such as timings. Two timings can
    // be equal by chance, so repeat more inputs if any answer had to be guessed.
    for repeats in [1, FEW] {
        runner.repeat(repeats)?;
        if let Some((run, fault)) = runner.failure() {
            return explain_fault(runner, run, fault);
        }
        readers = locate(&runner.runs, &runner.repeats, asked);
        if !readers.iter().any(|reader| reader.is_guess) {
            break;
        }
    }
    // Prefer to explain a part that is wrong on the user's own file.
    let is_ever_wrong = |reader: &&Reader| runner.runs.iter().any(|run| reader.is_wrong(run));
    let on_file = |it: &&Reader| runner.runs.iter().any(|run| run.is_file && it.is_wrong(run));
    let (verdict, is_about_newline) =
        match readers.iter().find(on_file).or(readers.iter().find(is_ever_wrong)) {
            Some(reader) => explain_wrong(runner, reader)?,
            None if readers.is_empty() => (Verdict::Unchanging, false),
            None => (Verdict::Right, false),
        };
    Ok(Finding { verdict, readers, is_about_newline })
}

/// Runs the trials and the user's file, up to the first fault.
fn try_all<P: Puzzle>(runner: &mut Runner<P>) -> Result {
    let trials = P::trials();
    let total = trials.len() + 1 + usize::from(runner.file.is_some());
    let progress = Progress::new("run".into(), total as u64, runner.common);
    for trial in &trials {
        let run = runner.run(trial)?;
        progress.set(runner.count as u64, runner.count as f64 / total as f64);
        if run.fault.is_some() {
            return Ok(());
        }
        if runner.runs.len() == FEW && runner.is_unchanging() {
            break;
        }
    }
    runner.run_file()
}

/// Shrinks an input on which a part is wrong. The flag says whether the final newline is the cause.
fn explain_wrong<P: Puzzle>(runner: &mut Runner<P>, reader: &Reader) -> Result<(Verdict<P>, bool)> {
    let (mut run, part) = (smallest_wrong(runner, reader)?, reader.part);
    let first_got = reader.read(&run);
    let is_still_wrong = |run: &Run<P>| {
        // A program that assumes 100 boards finds empty ones in a short game, and prints 0 or
        // nothing. That is a different failure from the one being shrunk.
        let got = reader.read(run);
        let is_alike = got == first_got || got > Some(0) || (got.is_some() && !run.is_short());
        let may_be_other_part = reader.is_guess && run.is_right(1 - part, got);
        run.fault.is_none() && reader.is_wrong(run) && is_alike && !may_be_other_part
    };
    run = runner.shrink(run, is_still_wrong)?;
    let evidence = runner.runs.iter().filter(|run| !run.is_short() || is_still_wrong(run));
    let mistakes = blame(evidence.filter(|run| run.fault.is_none()).collect(), reader);
    // If no short input reproduced the failure, shrink again with inputs padded to full length.
    if !run.is_short() && runner.runs.iter().any(|run| run.is_short()) {
        runner.is_filling = true;
        run = runner.shrink(run, is_still_wrong)?;
    }
    let is_about_newline = !reader.is_wrong(&runner.run_with_other_ending(&run)?);
    let got = reader.read(&run).map(|got| runner.censor(&got.to_string()));
    Ok((Verdict::Wrong { run, part, got, mistakes }, is_about_newline))
}

/// The smallest input that the program gets wrong. If that is the user's file, tries it disguised.
fn smallest_wrong<P: Puzzle>(runner: &mut Runner<P>, reader: &Reader) -> Result<Rc<Run<P>>> {
    let is_wrong = |run: &Rc<Run<P>>| run.fault.is_none() && reader.is_wrong(run);
    let wrong = runner.runs.iter().filter(|run| is_wrong(run)).cloned();
    let best = wrong.min_by_key(|run| (run.is_file, run.is_secret, run.size())).expect("one is");
    let disguised = if best.is_file { best.parts[0].disguised() } else { None };
    let disguised = disguised.map(|puzzle| runner.run(&puzzle)).transpose()?;
    Ok(disguised.filter(is_wrong).unwrap_or(best))
}

/// Shrinks the input of a crash, as long as the exit status and the error text stay the same.
fn explain_fault<P: Puzzle>(
    runner: &mut Runner<P>,
    mut run: Rc<Run<P>>,
    fault: Fault,
) -> Result<Finding<P>> {
    let mut is_about_newline = false;
    if matches!(fault, Fault::Crash(_) | Fault::NoNumber) && !run.is_file {
        let error_text = run.error_text.clone();
        run = runner.shrink(run, |run| run.fault == Some(fault) && run.error_text == error_text)?;
        is_about_newline = runner.run_with_other_ending(&run)?.fault.is_none();
    }
    Ok(Finding { verdict: Verdict::Failed { run, fault }, readers: Vec::new(), is_about_newline })
}

/// The known mistakes that give what the program printed in each of the `runs`.
fn blame<P: Puzzle>(runs: Vec<&Rc<Run<P>>>, reader: &Reader) -> Vec<&'static Mistake<P>> {
    let answered = Vec::from_iter(runs.into_iter().map(|run| (run, reader.read(run))));
    // Too many bugs give 0 for that to identify one, so some wrong answer must be positive.
    let is_telling = answered.iter().any(|(run, got)| *got > Some(0) && reader.is_wrong(run));
    let explains = |mistake: &&Mistake<P>| {
        answered.iter().all(|&(run, got)| match (mistake.answers(&run.parts[reader.part]), got) {
            (Some(wrong), None) => wrong.is_empty(),
            (Some(wrong), Some(_)) if wrong.is_empty() => !reader.is_wrong(run),
            (Some(wrong), Some(got)) => wrong.iter().any(|&answer| answer as i128 == got),
            (None, _) => false,
        })
    };
    P::MISTAKES.iter().filter(|_| is_telling).filter(explains).collect()
}
