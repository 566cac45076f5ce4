//! Life-like rules.

use crate::{Error, Result};

/// The neighbour counts on which a dead cell is born and a live cell survives.
///
/// ```
/// use overcompute::cubes::Rule;
/// let rule: Rule = "23/3".parse()?;
/// assert_eq!(rule, Rule::LIFE);
/// assert!(rule.next(false, 3) && !rule.next(true, 4));
/// assert_eq!("3D5..7/6".parse::<Rule>()?.to_string(), "B6/S567");
/// # Ok::<(), overcompute::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    births: Counts,
    survivals: Counts,
}

/// One way for a cell to be alive in the next cycle: its state now, and the totals that will do. A
/// total counts the cell itself along with its neighbours.
pub(crate) struct Case {
    pub alive: bool,
    pub least: u8,
    pub most: u8,
}

/// A set of counts, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Counts([u64; 4]);

impl Rule {
    /// B3/S23: Conway's Life, and the puzzle's rule.
    pub const LIFE: Self =
        Self { births: Counts([0b1000, 0, 0, 0]), survivals: Counts([0b1100, 0, 0, 0]) };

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
        let rule = Self { births: Counts::new(births)?, survivals: Counts::new(survivals)? };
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

    /// The rule as a case for each unbroken run of its counts.
    pub(crate) fn cases(&self) -> Vec<Case> {
        let born = self.births().map(|count| (false, count));
        let surviving = self.survivals().map(|count| (true, count + 1));
        let mut cases: Vec<Case> = Vec::new();
        for (alive, total) in born.chain(surviving) {
            match cases.last_mut() {
                Some(case) if case.alive == alive && case.most + 1 == total => case.most = total,
                _ => cases.push(Case { alive, least: total, most: total }),
            }
        }
        cases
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

    /// The least total from which every cell dies. Sums may saturate there.
    pub(crate) fn cap(&self) -> u8 {
        let highest = |counts: Counts, own: u8| counts.highest().map_or(0, |count| count + own);
        highest(self.births, 0).max(highest(self.survivals, 1)) + 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl Counts {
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

    fn iter(self) -> impl Iterator<Item = u8> {
        (0..=self.highest().unwrap_or(0)).filter(move |&count| self.contains(count))
    }
}
