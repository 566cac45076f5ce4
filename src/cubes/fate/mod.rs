//! Proves what becomes of a pattern: it dies, is still, oscillates, travels, or settles into parts.
//!
//! A population that repeats only suggests an answer. The proof looks at a *window* of a few
//! cycles, and has three steps:
//!
//! 1. Split the cells into `islands`, which are too far apart to affect each other during the window.
//! 2. Check that each island, run alone, repeats exactly within the window, perhaps moved (`orbit`).
//! 3. Check that islands with different velocities never come close enough to interact (`collisions`).
//!
//! The world is then known at every later cycle (`settled`), which is how `auto` skips ahead. The
//! `detector` decides when to attempt a proof, and `verdict` finds the least cycle and period.

mod collisions;
mod detector;
mod geometry;
mod islands;
mod orbit;
mod proof;
mod settled;
mod verdict;

use std::fmt;

pub(super) use self::detector::FateDetector;
pub(super) use self::proof::Proof;
pub(super) use self::settled::Settled;
pub(super) use self::verdict::fate_from_proof;
use crate::BigUint;

/// What becomes of a pattern. Any verdict but `Unknown` is proven.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fate {
    /// The kind of fate, which says what `cycle` and `period` mean.
    pub verdict: Verdict,
    /// The least cycle from which the verdict holds, or the cycle reached if it is unknown.
    pub cycle: u64,
    /// The least period, unless the verdict is unknown.
    pub period: Option<u64>,
    /// How far a pattern that travels moves in a period, in the order of its axes: `[.., z, y, x]`.
    pub shift: Option<Vec<i64>>,
    /// The population at `cycle`.
    pub population: BigUint,
    /// The moving parts of a pattern that settles, the smallest first.
    pub escaping: Vec<Escapee>,
    /// If the verdict is unknown, an earlier cycle about halfway through the search, and the
    /// population at that cycle. It shows how fast the pattern was growing.
    pub halfway: Option<(u64, BigUint)>,
}

/// The kinds of [`Fate`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// No cell is alive.
    Dies,
    /// Under birth on 0, every cell is alive and stays so.
    Fills,
    /// Under birth on 0, all cells are alive and dead in turn.
    Flashes,
    /// Nothing changes.
    Still,
    /// The whole state recurs in place. This includes a spaceship that travels all the way round a torus.
    Oscillates,
    /// The whole state recurs, moved.
    Travels,
    /// The pattern has split into parts that each recur and never meet again, and some of them
    /// move. The cycle and the period are those of the population.
    Settles,
    /// Nothing was proven before the search ended.
    #[default]
    Unknown,
}

/// A kind of part that moves away for ever, such as the gliders that go one way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Escapee {
    /// The cycles after which it has the same shape again.
    pub period: u64,
    /// How far it moves in that time, in the order of the pattern's axes: `[.., z, y, x]`.
    pub shift: Vec<i64>,
    /// Its population, in the phase that has the fewest cells.
    pub cells: u64,
    /// How many there are.
    pub count: u64,
}

/// The verdict as one word in lower case.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
