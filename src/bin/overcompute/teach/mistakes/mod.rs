//! The known wrong solutions behind `check`.
//!
//! Each is a row in its puzzle's table, composed from the library's public steps, so no engine has a
//! switch for being wrong.

pub mod bingo;
pub mod cubes;

use overcompute::BigUint;

/// The most cells that a mistake's largest array may have, so that trying them all stays quick.
const MOST_CELLS: f64 = 2e7;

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

/// What a wrong program would print: nothing if its mistake cannot happen here, and several numbers
/// if it has variants.
type Answers = Result<Vec<u128>, TooLarge>;

/// The input is too large to make a mistake on.
struct TooLarge;

/// What trying every mistake found.
#[derive(Default)]
pub struct Diagnosis {
    /// The name of each that gives the answer, and how to confirm it.
    pub matching: Vec<(&'static str, &'static str)>,
    /// The names of those that the input is too large for.
    pub skipped: Vec<&'static str>,
}

/// Finds the mistakes that give `answer`.
pub fn diagnose<Puzzle>(
    mistakes: &[Mistake<Puzzle>],
    puzzle: &Puzzle,
    answer: &BigUint,
) -> Diagnosis {
    let (mut diagnosis, answer) = (Diagnosis::default(), u128::try_from(answer));
    for mistake in mistakes {
        match (mistake.answers)(puzzle) {
            Ok(wrong) if answer.as_ref().is_ok_and(|answer| wrong.contains(answer)) => {
                diagnosis.matching.push((mistake.name, mistake.confirm));
            }
            Ok(_) => {}
            Err(TooLarge) => diagnosis.skipped.push(mistake.name),
        }
    }
    diagnosis
}

/// Refuses arrays of so many `cells` and `bytes` that they would take too long or not fit.
fn check_size(cells: f64, bytes: f64, max_memory: u64) -> Result<(), TooLarge> {
    if cells <= MOST_CELLS && bytes <= max_memory as f64 { Ok(()) } else { Err(TooLarge) }
}
