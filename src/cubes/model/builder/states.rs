//! Adds cells whose state may be above 1. No cell may be added in two different states.

use std::borrow::Cow;

use ndarray::{ArrayViewD, Axis};

use super::{Builder, Pattern, pack};
use crate::Result;
use crate::cubes::arrays::next_index;

impl Builder {
    /// As [`Self::word`], for cells in any `state` but 0.
    #[inline]
    pub fn word_in_state(&mut self, row: &[i64], x: i64, bits: u64, state: u8) -> Result<()> {
        if state == 1 {
            return self.word(row, x, bits);
        }
        let ages: [u64; 8] = std::array::from_fn(|bit| bits * u64::from((state - 1) >> bit & 1));
        self.aged_word(row, x, bits, &ages)
    }

    /// Adds the cells of `pattern` with their states, moved by `offset`, which has a step for each of
    /// the builder's axes. The pattern lies at 0 on any axes that it lacks.
    pub fn place(&mut self, pattern: &Pattern, offset: &[i64]) -> Result<()> {
        pattern.strips().try_for_each(|strip| {
            let mut row = offset[..self.dims - 1].to_vec();
            row.iter_mut().rev().zip(strip.row.iter().rev()).for_each(|(at, from)| *at += from);
            let mut ages = [0; 8];
            ages.iter_mut().zip(strip.ages()).for_each(|(plane, word)| *plane = word);
            self.aged_word(&row, strip.x + offset[self.dims - 1], strip.bits, &ages)
        })
    }

    /// Adds the cells of an array of states that are not 0, with its first cell at `origin`.
    pub fn states(&mut self, origin: &[i64], states: ArrayViewD<'_, u8>) -> Result<()> {
        if states.is_empty() {
            return Ok(());
        }
        let last = self.dims - 1;
        let width = states.len_of(Axis(last));
        // Reserve for the worst case. Failure is not an error, as a sparse array may still fit.
        let _ = self.reserve((self.bits.len() + states.len() / width * width.div_ceil(64)) as u64);
        let (mut row, mut index) = (vec![0; last], vec![0; last]);
        for lane in states.rows() {
            (0..last).for_each(|axis| row[axis] = origin[axis] + index[axis] as i64);
            let lane = lane.to_slice().map_or_else(|| Cow::Owned(lane.to_vec()), Cow::Borrowed);
            let starts = (origin[last]..).step_by(64);
            if lane.iter().fold(0, |all, state| all | state) > 1 {
                for (x, cells) in starts.zip(lane.chunks(64)) {
                    self.word_of_states(&row, x, cells)?;
                }
            } else {
                // The compiler knows the length of these chunks, so it can vectorise them.
                let ((whole, rest), is_live) = (lane.as_chunks::<64>(), |&state: &u8| state != 0);
                let whole = whole.iter().map(|word| pack(word.iter().map(is_live)));
                for (x, bits) in starts.zip(whole.chain([pack(rest.iter().map(is_live))])) {
                    self.word(&row, x, bits)?;
                }
            }
            next_index(&mut index, &states.shape()[..last]);
        }
        Ok(())
    }

    /// Adds up to 64 cells in any `states`, with the first at `x`.
    #[inline]
    pub fn word_of_states(&mut self, row: &[i64], x: i64, states: &[u8]) -> Result<()> {
        let mut word = [0; 64];
        word[..states.len()].copy_from_slice(states);
        let bits = pack(word.iter().map(|&state| state != 0));
        let word = word.map(|state| state.saturating_sub(1));
        let planes = 8 - word.iter().fold(0, |all, age| all | age).leading_zeros() as usize;
        let mut ages = [0; 8];
        for (bit, plane) in ages[..planes].iter_mut().enumerate() {
            *plane = pack(word.iter().map(|age| age >> bit & 1 == 1));
        }
        self.aged_word(row, x, bits, &ages[..planes])
    }

    /// As [`Self::word`], with the bit planes of the cells' ages (state minus 1), lowest first.
    pub fn aged_word(&mut self, row: &[i64], x: i64, bits: u64, ages: &[u64]) -> Result<()> {
        for half in 0..2 {
            let part = |word: u64| (u128::from(word) << (x & 63) >> (64 * half)) as u64;
            if part(bits) == 0 {
                continue;
            }
            self.strip(row, (x & !63) + 64 * half, part(bits))?;
            for (plane, &word) in ages.iter().enumerate() {
                if part(word) != 0 {
                    self.age_last_strip(plane, part(word))?;
                }
            }
        }
        Ok(())
    }

    fn age_last_strip(&mut self, plane: usize, word: u64) -> Result<()> {
        if plane >= self.ages.len() {
            self.ages.resize(plane + 1, Vec::new());
            self.check_memory(0)?;
        }
        let strips = self.bits.len();
        self.ages[plane].resize(strips, 0);
        self.ages[plane][strips - 1] |= word;
        Ok(())
    }
}
