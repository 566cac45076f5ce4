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
pub mod reads;
mod runner;
mod shell;

use std::ops::Range;
use std::rc::Rc;

use self::locate::{Reader, locate};
use self::numbers::{Number, SEPARATORS, labels, numbers};
use self::program::Fault;
pub use self::runner::{Run, Runner};
use super::mistakes::Mistake;
use crate::cli::table::Table;
use crate::cli::{Failure, Result};

/// The number of inputs that are repeated to show that a number is not a timing.
const FEW: usize = 4;
/// A number that is right in this many runs is not right by chance.
const OFTEN: usize = 3;

/// A run, and the number that was read off it.
type Row<'r, P> = (&'r Rc<Run<P>>, Option<i128>);

/// What shrinking removes from an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Items {
    /// Live cells, or boards.
    Main,
    /// The draws of a game, starting with those that have no bearing on it. A grid has none.
    Draws,
}

/// One part of a puzzle on one input, as the search needs it. Parts count from 0 here.
pub trait Puzzle: Sized + 'static {
    const MISTAKES: &[Mistake<Self>];
    /// The subcommand that shows the right solution, and its flags.
    const SHOW: (&str, &str);

    /// Inputs that expose common bugs. Each has the form of a real puzzle input.
    fn trials() -> Vec<Self>;
    /// An input that differs from the first trial in size or in all its numbers.
    fn probe() -> Self;
    /// The same input, for either part.
    fn for_part(&self, part: usize) -> Result<Self>;
    /// The input as the puzzle writes it.
    fn text(&self) -> String;
    /// The right answer, followed by any others that are equally valid because of a tie.
    fn answers(&self) -> Vec<u128>;
    /// Values that a program may print on its way to the answer or in its place, in a fixed order
    /// and each with its name.
    fn details(&self) -> Vec<(String, u128)>;
    /// A table of intermediate results, with which a person can follow the right solution.
    fn steps(&self) -> Table;

    fn size(&self, items: Items) -> usize;
    /// The input without this `range` of its `items`, if that is still a valid puzzle.
    fn without(&self, items: Items, range: Range<usize>) -> Option<Self>;
    /// Whether it has fewer items than a real input, so that a right program may fail on it.
    fn is_short(&self) -> bool {
        false
    }
    /// The text of a short input, padded to the real inputs' length without changing its answers.
    fn filled(&self) -> Option<String> {
        None
    }
}

pub enum Verdict<P: 'static> {
    /// Every part that was judged is right on every input.
    Right,
    /// The answers are the same on every input.
    Unchanging,
    /// The program printed `got` for `part` of this run. Each of `mistakes` explains every run. If
    /// none does, `equals` may name the [detail](Puzzle::details) that it printed in every run.
    Wrong {
        run: Rc<Run<P>>,
        part: usize,
        got: Option<String>,
        mistakes: Vec<&'static Mistake<P>>,
        equals: Option<String>,
    },
    /// The number that was taken for `part` is wrong, but another is always right for `rival_part`.
    /// `numbers` has the two as they were in one run, each with its line.
    Unclear { part: usize, rival_part: usize, numbers: [Option<[String; 2]>; 2] },
    /// The program gave no answer in this run.
    Failed { run: Rc<Run<P>>, fault: Fault },
}

/// Judges the part that is `asked` for, or else each part that the program answers.
pub fn investigate<P: Puzzle>(runner: &mut Runner<P>, asked: Option<usize>) -> Result<Verdict<P>> {
    let trials = P::trials();
    let first = runner.run(&trials[0])?;
    runner.repeat(1)?;
    let has_answered = SEPARATORS.into_iter().any(|it| first.answers_shown(it) > 0);
    if runner.failure().is_none() && !has_answered && ignores_input(runner)? {
        return Ok(Verdict::Unchanging);
    }
    runner.run_all(&trials)?;
    // Repeating an input reveals numbers that vary by themselves, such as timings. Two timings can
    // be equal by chance, so repeat more inputs before a number is held against the program.
    for repeats in [1, FEW] {
        runner.repeat(repeats)?;
        if let Some(run) = runner.failure() {
            return explain_fault(runner, run);
        }
        runner.readers = locate(runner, asked);
        if runner.readers.iter().all(|reader| reader.is_always_right(&runner.runs)) {
            break;
        }
    }
    let is_printed = |text: &&String| runner.runs.iter().any(|run| run.text.contains(*text));
    if let Some(text) = runner.after.iter().find(|text| !is_printed(text)) {
        return Err(Failure::new(format!("--after: the program never prints `{text}`")));
    }
    let readers = runner.readers.clone();
    let is_constant = |it: &Reader| runner.runs.iter().all(|run| it.read(run) == it.read(&first));
    if readers.iter().all(is_constant) && (readers.is_empty() || ignores_input(runner)?) {
        return Ok(Verdict::Unchanging);
    }

    // Prefer a part that is surely wrong, and then one that is wrong on the user's own file.
    let on_file = |it: &Reader| runner.runs.iter().any(|run| run.is_file && it.is_wrong(run));
    let wrong = readers.iter().filter(|reader| !reader.is_always_right(&runner.runs));
    let Some(reader) = wrong.min_by_key(|it| (it.rival.is_some(), it.is_guess, !on_file(it)))
    else {
        return Ok(Verdict::Right);
    };
    if let Some(rival) = reader.of_rival() {
        let run = runner.runs.iter().find(|run| reader.is_wrong(run)).expect("one is");
        let shown = |it: Number| [&it.value.to_string(), it.line].map(|it| runner.excerpt(it));
        let numbers = [reader, &rival].map(|it| it.number(run).map(shown));
        return Ok(Verdict::Unclear { part: reader.part, rival_part: rival.part, numbers });
    }
    explain_wrong(runner, reader)
}

/// Whether the program prints the same for the probe as for the first trial, apart from timings.
fn ignores_input<P: Puzzle>(runner: &mut Runner<P>) -> Result<bool> {
    let (probe, first) = (runner.probe()?, &*runner.runs[0]);
    let [printed, again, probed] =
        [first, &runner.repeats[0], &probe].map(|run| numbers(&run.text, ',', &[]));
    let is_same =
        |other: &[Number], at: usize| other.get(at).is_some_and(|it| it.value == printed[at].value);
    let steady = || (0..printed.len()).filter(|&at| is_same(&again, at));
    // A program that reads a file of its own prints an answer. `0` or `Part 1: None` suggests a bug.
    let is_labelled = !labels(&first.results).is_empty();
    let answer = steady().rfind(|&at| !is_labelled || printed[at].section.is_some());
    let has_answer = answer.map_or(!is_labelled, |at| printed[at].value > 0);
    Ok(probe.fault.is_none() && has_answer && steady().all(|at| is_same(&probed, at)))
}

/// Shrinks an input on which a part is wrong.
fn explain_wrong<P: Puzzle>(runner: &mut Runner<P>, reader: &Reader) -> Result<Verdict<P>> {
    let wrong = runner.runs.iter().filter(|run| reader.is_wrong(run));
    let smallest =
        wrong.min_by_key(|run| (run.is_file, run.is_secret, run.parts[0].size(Items::Main)));
    let (mut run, part) = (Rc::clone(smallest.expect("one is wrong")), reader.part);
    let first_got = reader.read(&run);
    let is_still_wrong = |run: &Run<P>| {
        // A program that assumes 100 boards finds empty ones in a short game, and prints 0 or
        // nothing. That is a different failure from the one being shrunk.
        let got = reader.read(run);
        let is_alike =
            got == first_got || got > Some(0) || (got.is_some() && !run.parts[0].is_short());
        let may_be_other_part = reader.is_guess && run.is_right(1 - part, got);
        run.fault.is_none() && reader.is_wrong(run) && is_alike && !may_be_other_part
    };
    run = runner.shrink(run, Items::Main, is_still_wrong)?;
    let runs = runner.runs.clone();
    let evidence = runs.iter().filter(|run| !run.parts[0].is_short() || is_still_wrong(run));
    let evidence = evidence.filter(|run| run.fault.is_none()).map(|run| (run, reader.read(run)));
    let mut evidence = Vec::from_iter(evidence);
    let mistakes = explaining(&evidence, part);

    // If no short input reproduced the failure, shrink again with inputs padded to full length.
    if !run.parts[0].is_short() && runs.iter().any(|run| run.parts[0].is_short()) {
        runner.is_filling = true;
        run = runner.shrink(run, Items::Main, is_still_wrong)?;
    }
    // A program that notices the loss of an idle draw needs all 100, and keeps them.
    if let Some(control) = run.parts[0].without(Items::Draws, 0..1).filter(|_| !run.is_secret)
        && reader.read(&*runner.run(&control)?) == reader.read(&run)
    {
        run = runner.shrink(run, Items::Draws, |run| {
            is_still_wrong(run)
                && mistakes.iter().all(|it| explains(it, run, part, reader.read(run)))
        })?;
    }
    evidence.push((&run, reader.read(&run)));
    let equals = equal_detail(&evidence, part).filter(|_| mistakes.is_empty());
    runner.is_about_newline = !reader.is_wrong(&runner.run_with_other_ending(&run)?);
    let got = reader.read(&run).map(|got| runner.excerpt(&got.to_string()));
    Ok(Verdict::Wrong { run, part, got, mistakes, equals })
}

/// Shrinks the input of a crash, as long as the exit status and the error text stay the same.
fn explain_fault<P: Puzzle>(runner: &mut Runner<P>, mut run: Rc<Run<P>>) -> Result<Verdict<P>> {
    let fault = run.fault.expect("the run has failed");
    if matches!(fault, Fault::Crash(_) | Fault::NoNumber) && !run.is_file {
        let error_text = run.error_text.clone();
        let is_alike = |run: &Run<P>| run.fault == Some(fault) && run.error_text == error_text;
        // There is nothing to shrink if any input fails, as when the program cannot find its file.
        if runner.runs.len() > 1 || !is_alike(&runner.probe()?) {
            run = runner.shrink(run, Items::Main, is_alike)?;
        }
        runner.is_about_newline = runner.run_with_other_ending(&run)?.fault.is_none();
    }
    Ok(Verdict::Failed { run, fault })
}

/// Whether some wrong answer is positive. Too many bugs give 0 for that to identify one.
fn is_telling<P: Puzzle>(rows: &[Row<P>], part: usize) -> bool {
    rows.iter().any(|&(run, got)| got > Some(0) && !run.is_right(part, got))
}

/// The known mistakes that explain every row.
fn explaining<P: Puzzle>(rows: &[Row<P>], part: usize) -> Vec<&'static Mistake<P>> {
    let explains_all = |it: &&Mistake<P>| rows.iter().all(|row| explains(it, row.0, part, row.1));
    P::MISTAKES.iter().filter(|_| is_telling(rows, part)).filter(explains_all).collect()
}

/// Whether a program with this `mistake` would have printed `got` for a `part` of the `run`.
fn explains<P: Puzzle>(mistake: &Mistake<P>, run: &Run<P>, part: usize, got: Option<i128>) -> bool {
    match ((mistake.answers)(&run.parts[part]), got) {
        (Some(wrong), None) => wrong.is_empty(),
        (Some(wrong), Some(_)) if wrong.is_empty() => run.is_right(part, got),
        (Some(wrong), Some(got)) => wrong.iter().any(|&answer| answer as i128 == got),
        (None, _) => false,
    }
}

/// The name of the detail of `part` that equals the number beside each run, if one does. A run with
/// fewer details, such as a game with fewer boards, is passed over for those that it lacks.
fn equal_detail<P: Puzzle>(rows: &[Row<P>], part: usize) -> Option<String> {
    let mut details = rows[0].0.parts[part].details().into_iter().enumerate().collect::<Vec<_>>();
    for &(run, got) in rows {
        let own = run.parts[part].details();
        details.retain(|&(at, _)| own.get(at).is_none_or(|it| Some(it.1 as i128) == got));
    }
    details.into_iter().find(|_| is_telling(rows, part)).map(|(_, (name, _))| name)
}
