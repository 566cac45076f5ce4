//! What decides whether a cell is born or survives.

use super::{Counts, Neighbourhood};

/// The bit of the cell itself, in an index of a [`Transition::Table`].
pub(crate) const MIDDLE: usize = 0b000_010_000;

/// When a cell in state 0 is born into state 1, and when a cell in state 1 stays there. Only
/// neighbours in state 1 count.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Transition {
    /// Decided by the number of live neighbours, not counting the cell itself.
    Counting { neighbourhood: Neighbourhood, radius: usize, births: Counts, survivals: Counts },
    /// Decided by the arrangement of the neighbours, in 2-D. The bits of an index are the 3 × 3
    /// cells in reading order, with the first in the highest bit.
    Table(Box<[bool; 512]>),
}

impl Transition {
    pub(super) fn life_like([births, survivals]: [Counts; 2]) -> Self {
        Self::Counting { neighbourhood: Neighbourhood::Box, radius: 1, births, survivals }
    }

    /// The transition of `table`. It is `Counting` if only the number of neighbours matters.
    pub(super) fn from_table(table: [bool; 512]) -> Self {
        let counts = |middle: usize| {
            let lives = (0..512).filter(|&index| table[index] && index & MIDDLE == middle);
            Counts::of(lives.map(|index| (index & !MIDDLE).count_ones() as u8))
        };
        let counting = Self::life_like([0, MIDDLE].map(counts));
        if counting.table() == Some(table) { counting } else { Self::Table(Box::new(table)) }
    }

    /// The same transition in 2-D as a table, if its radius is 1.
    pub fn table(&self) -> Option<[bool; 512]> {
        match self {
            Self::Table(table) => Some(**table),
            Self::Counting { neighbourhood, radius: 1, births, survivals } => {
                let neighbours = mask(*neighbourhood) & !MIDDLE;
                Some(std::array::from_fn(|index| {
                    let counts = if index & MIDDLE == 0 { births } else { survivals };
                    counts.contains((index & neighbours).count_ones().into())
                }))
            }
            Self::Counting { .. } => None,
        }
    }

    /// Whether a cell is born when nothing around it lives.
    pub(super) fn has_birth_on_zero(&self) -> bool {
        match self {
            Self::Counting { births, .. } => births.contains(0),
            Self::Table(table) => table[0],
        }
    }

    /// Whether a cell survives when everything around it lives.
    pub(super) fn survives_when_full(&self, dims: usize) -> bool {
        match self {
            Self::Counting { neighbourhood, radius, survivals, .. } => {
                survivals.contains(neighbourhood.neighbours(*radius, dims))
            }
            Self::Table(table) => table[511],
        }
    }

    /// The same transition with every input cell inverted if `cells` is set, and with each result
    /// inverted if `result` is.
    pub(super) fn inverted(&self, dims: usize, cells: bool, result: bool) -> Self {
        match *self {
            _ if !cells && !result => self.clone(),
            Self::Counting { neighbourhood, radius, ref births, ref survivals } => {
                let most = neighbourhood.neighbours(radius, dims);
                let sets = match cells {
                    true => [survivals.mirrored(most), births.mirrored(most)],
                    false => [births.clone(), survivals.clone()],
                };
                let [births, survivals] =
                    if result { sets.map(|it| it.complement(most)) } else { sets };
                Self::Counting { neighbourhood, radius, births, survivals }
            }
            Self::Table(ref table) => {
                let lives = |index| table[if cells { 511 - index } else { index }] != result;
                Self::Table(Box::new(std::array::from_fn(lives)))
            }
        }
    }
}

/// The bits of a table's index that `neighbourhood` covers at radius 1, with the middle.
pub(super) fn mask(neighbourhood: Neighbourhood) -> usize {
    let offsets = (-1..=1).flat_map(|y| (-1..=1).map(move |x| [y, x]));
    offsets.fold(0, |mask, offset| mask << 1 | usize::from(neighbourhood.covers(1, &offset)))
}
