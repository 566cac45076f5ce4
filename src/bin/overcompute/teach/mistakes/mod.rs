//! The known wrong solutions behind `check`.
//!
//! Each is a few lines in a file of its own, composed from the library's public steps, so no engine
//! has a switch for being wrong. To add one, write its file and name it in its puzzle's list.

/// Declares a puzzle's mistakes: each named module, and `ALL` with their constants `MISTAKE`.
macro_rules! register {
    ($($module:ident,)+) => {
        $(mod $module;)+
        pub const ALL: &[Mistake] = &[$($module::MISTAKE),+];
    };
}

pub mod bingo;
pub mod cubes;

use overcompute::BigUint;

/// The most cells that a mistake's largest array may have, so that trying them all stays quick.
const MOST_CELLS: f64 = 2e7;

/// A wrong way to solve a `Case`, which is one part of a puzzle on one input.
///
/// Its texts are fixed, so they cannot give an answer away.
pub struct Mistake<Case> {
    /// What the wrong program does, as a clause.
    pub name: &'static str,
    /// How to find out whether a program does that.
    pub confirm: &'static str,
    /// What it would print: nothing if it cannot happen here, and several if it has variants.
    pub answers: fn(&Case) -> Result<Vec<u128>, TooLarge>,
}

/// The input is too large to make a mistake on.
#[derive(Clone, Copy)]
pub struct TooLarge;

/// What trying every mistake found.
#[derive(Default)]
pub struct Diagnosis {
    /// The name of each that gives the answer, and how to confirm it.
    pub matching: Vec<(&'static str, &'static str)>,
    /// The names of those that could not be afforded.
    pub skipped: Vec<&'static str>,
}

/// Finds the mistakes that give `answer`.
pub fn diagnose<Case>(mistakes: &[Mistake<Case>], case: &Case, answer: &BigUint) -> Diagnosis {
    let (mut diagnosis, answer) = (Diagnosis::default(), u128::try_from(answer));
    for mistake in mistakes {
        match (mistake.answers)(case) {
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
fn afford(cells: f64, bytes: f64, max_memory: u64) -> Result<(), TooLarge> {
    if cells <= MOST_CELLS && bytes <= max_memory as f64 { Ok(()) } else { Err(TooLarge) }
}
