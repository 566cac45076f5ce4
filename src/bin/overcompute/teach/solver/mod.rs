//! Finds a small input on which someone's program is wrong.
//!
//! The program is run on a dozen inputs that trip solvers, and its answers are [located](locate)
//! among the numbers that it prints. The smallest input that it gets wrong is then shrunk.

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

/// So many inputs are enough to show that the output never changes, or that a number is no timing.
const FEW: usize = 4;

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
    fn is_short(&self) -> bool {
        false
    }
    /// The text of a short input, brought to the puzzle's length with the same answers.
    fn filled(&self) -> Option<String> {
        None
    }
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
    /// One for each part that was judged.
    pub readers: Vec<Reader>,
    /// Whether the trouble goes away when the input's final newline is removed, or added.
    pub is_about_newline: bool,
}

/// Judges the program in the part that is `asked`, or in those that it answers.
pub fn investigate<P: Puzzle>(runner: &mut Runner<P>, asked: Option<usize>) -> Result<Finding<P>> {
    try_all(runner)?;
    let mut readers = Vec::new();
    // A repeat shows the numbers that change by themselves. But a timing may come twice by chance.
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
    // The part that the user's own file trips matters most.
    let trips = |reader: &&Reader| runner.runs.iter().any(|run| reader.is_wrong(run));
    let on_file = |it: &&Reader| runner.runs.iter().any(|run| run.is_file && it.is_wrong(run));
    let (verdict, is_about_newline) =
        match readers.iter().find(on_file).or(readers.iter().find(trips)) {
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

/// Shrinks an input on which a part is wrong. Also tells whether the final newline is to blame.
fn explain_wrong<P: Puzzle>(runner: &mut Runner<P>, reader: &Reader) -> Result<(Verdict<P>, bool)> {
    let (mut run, part) = (smallest_wrong(runner, reader)?, reader.part);
    let first_got = reader.read(&run);
    let is_still_wrong = |run: &Run<P>| {
        // A program that counts on 100 boards finds empty ones in a short game, and scores 0 or
        // nothing. That is another failure than the one that we are after.
        let got = reader.read(run);
        let is_alike = got == first_got || got > Some(0) || (got.is_some() && !run.is_short());
        let may_be_other_part = reader.is_guess && run.is_right(1 - part, got);
        run.fault.is_none() && reader.is_wrong(run) && is_alike && !may_be_other_part
    };
    run = runner.shrink(run, is_still_wrong)?;
    let evidence = runner.runs.iter().filter(|run| !run.is_short() || is_still_wrong(run));
    let mistakes = blame(evidence.filter(|run| run.fault.is_none()).collect(), reader);
    // If it took none of the short inputs, they are tried again at full length.
    if !run.is_short() && runner.runs.iter().any(|run| run.is_short()) {
        runner.is_filling = true;
        run = runner.shrink(run, is_still_wrong)?;
    }
    let is_about_newline = !reader.is_wrong(&runner.run_with_other_ending(&run)?);
    let got = reader.read(&run).map(|got| runner.censor(&got.to_string()));
    Ok((Verdict::Wrong { run, part, got, mistakes }, is_about_newline))
}

/// The smallest input that it gets wrong. The user's file is the last choice, and is tried in disguise.
fn smallest_wrong<P: Puzzle>(runner: &mut Runner<P>, reader: &Reader) -> Result<Rc<Run<P>>> {
    let is_wrong = |run: &Rc<Run<P>>| run.fault.is_none() && reader.is_wrong(run);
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
) -> Result<Finding<P>> {
    let mut is_about_newline = false;
    if matches!(fault, Fault::Crash(_) | Fault::NoNumber) && !run.is_file {
        let complaint = run.complaint.clone();
        run = runner.shrink(run, |run| run.fault == Some(fault) && run.complaint == complaint)?;
        is_about_newline = runner.run_with_other_ending(&run)?.fault.is_none();
    }
    Ok(Finding { verdict: Verdict::Failed { run, fault }, readers: Vec::new(), is_about_newline })
}

/// The known mistakes that give what the program printed in each of the `runs`.
fn blame<P: Puzzle>(runs: Vec<&Rc<Run<P>>>, reader: &Reader) -> Vec<&'static Mistake<P>> {
    let answered = Vec::from_iter(runs.into_iter().map(|run| (run, reader.read(run))));
    // Any number of bugs give nothing but 0.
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
