//! A strip: up to 64 cells of one row, which is the unit that a pattern is stored in.

use std::ops::Range;

use super::bounds::set_bits;

/// Up to 64 live cells in one row.
#[derive(Clone, Copy)]
pub(crate) struct Strip<'a> {
    /// Every coordinate but x.
    pub row: &'a [i64],
    /// The x of the lowest bit: a multiple of 64.
    pub x: i64,
    /// A bit for each cell whose state is not 0. At least one is set.
    pub bits: u64,
    /// The pattern's bit planes of ages, and this strip's index in each of them.
    pub(super) ages: (&'a [Vec<u64>], usize),
}

impl Strip<'_> {
    /// The x of each live cell, in rising order.
    pub fn columns(self) -> impl Iterator<Item = i64> + use<> {
        let (x, rest) = (self.x, |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0));
        std::iter::successors(Some(self.bits), rest)
            .map(move |bits| x + i64::from(bits.trailing_zeros()))
    }

    /// This strip's word in each bit plane of ages, lowest plane first. An age is a state minus 1,
    /// so a pattern of two states has no planes.
    pub fn ages(self) -> impl Iterator<Item = u64> {
        let (planes, strip) = self.ages;
        planes.iter().map(move |plane| plane[strip])
    }

    /// The state of the cell at `x`, which is one of [`Self::columns`].
    pub fn state(self, x: i64) -> u8 {
        let bit = |word: u64| (word >> (x - self.x)) as u8 & 1;
        1 + self.ages().enumerate().map(|(plane, word)| bit(word) << plane).sum::<u8>()
    }

    /// The range of x from the first live cell to the last.
    pub fn span(self) -> Range<i64> {
        set_bits(self.x, self.bits)
    }
}
