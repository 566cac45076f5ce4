//! Life-like rules.

use std::fmt;

use crate::{Error, Result};

/// The neighbour counts on which a dead cell is born and a live cell survives.
///
/// ```
/// use overcompute::cubes::Rule;
/// let rule = Rule::new([3], [2, 3])?;
/// assert_eq!(rule, Rule::LIFE);
/// assert!(rule.next(false, 3) && !rule.next(true, 4));
/// # Ok::<(), overcompute::Error>(())
/// ```
///
/// With the feature `engines`, a rule is also parsed from text such as `B3/S23`, and displayed so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    births: CountBits,
    survivals: CountBits,
}

/// The totals from `least` to `most`. A total counts the cell itself along with its neighbours.
#[derive(Clone, Copy)]
pub(crate) struct TotalRange {
    pub least: u8,
    pub most: u8,
}

/// A set of counts, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct CountBits([u64; 4]);

impl Rule {
    /// B3/S23: Conway's Life, and the puzzle's rule.
    pub const LIFE: Self =
        Self { births: CountBits([0b1000, 0, 0, 0]), survivals: CountBits([0b1100, 0, 0, 0]) };

    /// The highest count that a rule may name. It is below 255, where `u8` sums saturate.
    pub const MAX_COUNT: u8 = 250;

    /// The rule with these counts.
    ///
    /// # Errors
    /// Birth on 0, which would fill infinite space, or a count above [`Self::MAX_COUNT`].
    pub fn new(
        births: impl IntoIterator<Item = u8>,
        survivals: impl IntoIterator<Item = u8>,
    ) -> Result<Self> {
        let rule = Self { births: CountBits::new(births)?, survivals: CountBits::new(survivals)? };
        if rule.births.contains(0) {
            return Err(Error::input("birth on 0 neighbours (B0) would fill infinite space"));
        }
        Ok(rule)
    }

    /// The counts on which a dead cell is born, in rising order.
    pub fn births(&self) -> impl Iterator<Item = u8> + use<> {
        self.births.iter()
    }

    /// The counts on which a live cell survives, in rising order.
    pub fn survivals(&self) -> impl Iterator<Item = u8> + use<> {
        self.survivals.iter()
    }

    /// Whether a cell with this many live neighbours is alive in the next cycle.
    pub fn next(&self, alive: bool, neighbours: u8) -> bool {
        if alive { self.survivals.contains(neighbours) } else { self.births.contains(neighbours) }
    }

    /// The rule as pairs of ranges: totals on which a dead cell is born, and totals on which a live one
    /// survives. Each run of consecutive counts is one range. The shorter list is padded with empty ranges.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = (TotalRange, TotalRange)> {
        let (born, stays) = (self.births.runs(0), self.survivals.runs(1));
        let nth =
            |runs: &[TotalRange], n| *runs.get(n).unwrap_or(&TotalRange { least: 1, most: 0 });
        (0..born.len().max(stays.len())).map(move |n| (nth(&born, n), nth(&stays, n)))
    }

    /// The next state as `table[state][total]`, where a total counts the cell itself along with its
    /// neighbours. States are 0 and 1.
    pub(crate) fn table(&self) -> [[u8; 256]; 2] {
        let mut table = [[0; 256]; 2];
        for count in 0..self.cap() {
            table[0][usize::from(count)] = self.next(false, count).into();
            table[1][usize::from(count) + 1] = self.next(true, count).into();
        }
        table
    }

    /// Every cell with this total or a higher one dies, so sums may saturate at it.
    pub(crate) fn cap(&self) -> u8 {
        let highest = |counts: CountBits, own: u8| counts.highest().map_or(0, |count| count + own);
        highest(self.births, 0).max(highest(self.survivals, 1)) + 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Debug for CountBits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl CountBits {
    fn new(counts: impl IntoIterator<Item = u8>) -> Result<Self> {
        let mut set = Self::default();
        for count in counts {
            if count > Rule::MAX_COUNT {
                return Err(Error::input(format!("counts go up to {}", Rule::MAX_COUNT)));
            }
            set.0[usize::from(count / 64)] |= 1 << (count % 64);
        }
        Ok(set)
    }

    fn contains(&self, count: u8) -> bool {
        self.0[usize::from(count / 64)] >> (count % 64) & 1 == 1
    }

    fn highest(self) -> Option<u8> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(word as u8 * 64 + self.0[word].ilog2() as u8)
    }

    /// The totals of each run of consecutive counts, for a cell that adds `own` to its total.
    fn runs(self, own: u8) -> Vec<TotalRange> {
        let totals = Vec::from_iter(self.iter().map(|count| count + own));
        let runs = totals.chunk_by(|&total, &next| total + 1 == next);
        runs.map(|run| TotalRange { least: run[0], most: run[run.len() - 1] }).collect()
    }

    fn iter(self) -> impl Iterator<Item = u8> {
        (0..=self.highest().unwrap_or(0)).filter(move |&count| self.contains(count))
    }
}
