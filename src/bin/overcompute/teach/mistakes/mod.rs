//! The known wrong solutions behind `check`.
//!
//! Each is a row in its puzzle's table, composed from the library's public steps, so no engine has a
//! switch for being wrong.

pub mod bingo;
pub mod cubes;

use std::collections::BTreeSet;

/// The most cells that a mistake's largest array may have, so that trying them all stays quick.
const MOST_CELLS: f64 = 2e7;
/// A match is not offered if one in so many numbers of its size would match too.
const BY_CHANCE: u128 = 10;

/// A wrong way to solve a `Puzzle`, which is one part of a puzzle on one input.
///
/// Its texts are fixed, so they cannot give an answer away.
pub struct Mistake<Puzzle> {
    /// What the wrong program does, as a clause.
    pub name: &'static str,
    /// How to find out whether a program does that.
    pub confirm: &'static str,
    answers: fn(&Puzzle) -> Answers,
}

impl<Puzzle> Mistake<Puzzle> {
    /// What a program with this mistake would print, unless the input is too large to tell.
    pub fn answers(&self, puzzle: &Puzzle) -> Option<Vec<u128>> {
        (self.answers)(puzzle).ok()
    }
}

/// What a wrong program would print: nothing if its mistake cannot happen here, and several numbers
/// if it has variants.
type Answers = Result<Vec<u128>, TooLarge>;

/// The input is too large to make a mistake on.
struct TooLarge;

/// What trying every mistake found.
pub struct Diagnosis<Puzzle: 'static> {
    /// Those that give the answer, unless chance would explain that as well.
    pub matching: Vec<&'static Mistake<Puzzle>>,
    /// The names of those that the input is too large for.
    pub skipped: Vec<&'static str>,
}

/// Finds the mistakes that may lie behind one wrong `answer`.
pub fn diagnose<Puzzle>(
    mistakes: &'static [Mistake<Puzzle>],
    puzzle: &Puzzle,
    answer: u128,
) -> Diagnosis<Puzzle> {
    let (mut matching, mut skipped, mut nearby) = (Vec::new(), Vec::new(), BTreeSet::new());
    for mistake in mistakes {
        let Some(wrong) = mistake.answers(puzzle) else {
            skipped.push(mistake.name);
            continue;
        };
        matching.extend(wrong.contains(&answer).then_some(mistake));
        nearby.extend(wrong.into_iter().filter(|wrong| wrong.abs_diff(answer) <= answer / 4));
    }
    // Some other bug could as well have given any number within a quarter of the answer. If known
    // mistakes give many of those, a match says little. Near 0 that is always so.
    if nearby.len() as u128 * BY_CHANCE > answer / 2 {
        matching.clear();
    }
    Diagnosis { matching, skipped }
}

/// Refuses arrays of so many `cells` and `bytes` that they would take too long or not fit.
fn check_size(cells: f64, bytes: f64, max_memory: u64) -> Result<(), TooLarge> {
    if cells <= MOST_CELLS && bytes <= max_memory as f64 { Ok(()) } else { Err(TooLarge) }
}
