//! The known wrong solutions that `check` tries to recognise.
//!
//! Each is a row in its puzzle's table, and is composed from the library's public array steps. So
//! no engine needs an option that makes it wrong.

pub mod bingo;
pub mod cubes;

use std::collections::BTreeSet;

use super::solver::Puzzle;
use crate::cli::Common;

/// The most cells that a mistake's largest array may have, so that trying them all stays quick.
const MOST_CELLS: f64 = 2e7;
/// A match is not reported if more than one in this many nearby numbers would also match.
const BY_CHANCE: u128 = 10;

/// A wrong way to solve a `Puzzle`, which is one part of a puzzle on one input.
///
/// Its texts are fixed, so they cannot give an answer away.
pub struct Mistake<Puzzle> {
    /// What the wrong program does, as a clause.
    pub name: &'static str,
    /// How to find out whether a program does that.
    pub confirm: &'static str,
    pub answers: fn(&Puzzle) -> Answers,
}

/// What a wrong program would print: nothing if its mistake cannot happen here, and several numbers
/// if it has variants. It is `None` if the input is too large to tell.
type Answers = Option<Vec<u128>>;

/// The mistakes that give one wrong `answer`, unless a match could well be a coincidence.
pub fn diagnose<P: Puzzle>(puzzle: &P, answer: u128, common: &Common) -> Vec<&'static Mistake<P>> {
    let (mut matching, mut skipped, mut nearby) = (Vec::new(), Vec::new(), BTreeSet::new());
    for mistake in P::MISTAKES {
        let Some(wrong) = (mistake.answers)(puzzle) else {
            skipped.push(mistake.name);
            continue;
        };
        matching.extend(wrong.contains(&answer).then_some(mistake));
        nearby.extend(wrong.into_iter().filter(|wrong| wrong.abs_diff(answer) <= answer / 4));
    }
    if !skipped.is_empty() {
        let names = skipped.join("; ");
        common.note(&format!("the input is too large to try these mistakes on: {names}"));
    }
    // An unknown bug could give any number within 25% of the answer. If known mistakes cover many
    // of those numbers, a match is weak evidence. That is always so for a small answer.
    if nearby.len() as u128 * BY_CHANCE > answer / 2 { Vec::new() } else { matching }
}

/// Refuses arrays whose `cells` would take too long, or whose `bytes` would not fit.
fn check_size(cells: f64, bytes: f64, max_memory: u64) -> Option<()> {
    (cells <= MOST_CELLS && bytes <= max_memory as f64).then_some(())
}
