//! What becomes of a pattern: it dies, is still, oscillates, travels, or settles into parts.
//!
//! A population that repeats only suggests an answer. The proof has three steps:
//!
//! 1. Split the cells into `islands` that stay out of each other's reach for a window of cycles.
//! 2. Check that each island, run alone, comes back cell for cell within that window (`orbit`).
//! 3. Solve for whether two islands that move differently ever come within reach (`apart`).
//!
//! The world is then known at every later cycle (`settled`), which is how `auto` skips ahead. The
//! `lookout` decides when to try, and `verdict` finds the least cycle and period.

mod apart;
mod geometry;
mod islands;
mod lookout;
mod orbit;
mod proof;
mod settled;
mod trail;
mod verdict;

use std::fmt;

pub(super) use self::lookout::Lookout;
pub(super) use self::proof::Proof;
pub(super) use self::settled::Settled;
pub(super) use self::verdict::judge;
use crate::BigUint;

/// What becomes of a pattern. All of it is proven.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// If the verdict is unknown, a cycle about half as far on and the population then. It shows how
    /// the pattern was growing.
    pub halfway: Option<(u64, BigUint)>,
}

/// The kinds of [`Fate`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// Nothing lives.
    Dies,
    /// Under birth on 0, every cell is alive and stays so.
    Fills,
    /// Under birth on 0, all cells are alive and dead in turn.
    Flashes,
    /// Nothing changes.
    Still,
    /// The whole state recurs in place. A ship that goes round a torus is back once it has gone round.
    Oscillates,
    /// The whole state recurs, moved.
    Travels,
    /// It has fallen into parts that each recur and never meet again, some of them moving. The cycle
    /// and the period are those of the population.
    Settles,
    /// Nothing was proven before the search ended.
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
    /// Its live cells, in the phase that has fewest.
    pub cells: u64,
    /// How many there are.
    pub count: u64,
}

impl Fate {
    pub(super) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            cycle: 0,
            period: None,
            shift: None,
            population: BigUint::ZERO,
            escaping: Vec::new(),
            halfway: None,
        }
    }
}

/// The verdict as one word in lower case.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
