//! An automaton's rule, as a table from a cell's state and sum to its next state.

use num_traits::cast;

use super::Count;
use crate::cubes::model::automaton::{Counts, Transition};
use crate::grid::LONGEST_CHUNK;

pub struct Table<C> {
    /// When a cell is born or survives.
    lives: Lives<C>,
    last_state: u8,
}

enum Lives<C> {
    /// Each entry is a state, and the least and the greatest sum on which a cell in that state lives.
    /// Comparisons can be vectorised, and indexing into a table cannot.
    Within(Vec<(u8, C, C)>),
    /// A table that is indexed by the sum, which spells the 3 × 3 cells in binary.
    BySum(Box<[bool; 512]>),
}

impl<C: Count> Table<C> {
    pub fn new(transition: &Transition, states: usize) -> Self {
        let lives = match transition {
            Transition::Counting { births, survivals, .. } => {
                Lives::Within(sum_ranges(births, 0).chain(sum_ranges(survivals, 1)).collect())
            }
            Transition::Table(table) => Lives::BySum(table.clone()),
        };
        Self { lives, last_state: (states - 1) as u8 }
    }

    /// Gives each of a chunk of `cells` its next state.
    #[inline(always)]
    pub fn apply(&self, cells: &mut [u8], sums: &[C]) {
        let lives = &mut [0; LONGEST_CHUNK][..cells.len()];
        match &self.lives {
            Lives::Within(ranges) => {
                for &(from, least, most) in ranges {
                    for ((lives, &state), &sum) in lives.iter_mut().zip(&*cells).zip(sums) {
                        *lives |= u8::from((state == from) & (least <= sum) & (sum <= most));
                    }
                }
            }
            Lives::BySum(table) => {
                for ((lives, &state), &sum) in lives.iter_mut().zip(&*cells).zip(sums) {
                    *lives = u8::from((state <= 1) & table[sum.into() as usize % 512]);
                }
            }
        }
        // Any other cell moves on to the next state, except that 0 stays 0 and the last state becomes 0.
        let last = self.last_state;
        for (state, &lives) in cells.iter_mut().zip(&*lives) {
            let older = if (*state == 0) | (*state >= last) { 0 } else { state.wrapping_add(1) };
            *state = if lives == 0 { older } else { 1 };
        }
    }
}

/// The sums for each range of neighbour `counts`, around a cell that adds its `state` to them.
fn sum_ranges<C: Count>(counts: &Counts, state: u8) -> impl Iterator<Item = (u8, C, C)> {
    let as_sum = move |count: &u64| cast::<u64, C>(count.saturating_add(state.into()));
    counts.ranges().iter().map_while(move |range| {
        Some((state, as_sum(range.start())?, as_sum(range.end()).unwrap_or(C::max_value())))
    })
}
