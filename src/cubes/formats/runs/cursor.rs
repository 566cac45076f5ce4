//! Expands runs into words of 64 cells.

use crate::cubes::{Builder, check_coordinate};
use crate::limits::MAX_COORDINATE;
use crate::{Error, Result};

/// The position of the next cell. Cells are collected in a word, so the builder gets 64 at a time.
pub struct Cursor<'a> {
    pub cells: Builder,
    /// Where each layer and row starts.
    pub origin: &'a [i64],
    row: Vec<i64>,
    /// The x of the word's lowest bit: a multiple of 64.
    x: i64,
    word: u64,
    /// The bit planes of each cell's state minus 1, once any state is above 1.
    ages: Option<[u64; 8]>,
    /// The next cell's place in the word, below 64.
    filled: u64,
    /// The digits that have been read since the last run, or 0.
    pub count: u64,
}

/// What a byte does in [`Cursor::short_runs`], as factors and masks in place of branches.
#[derive(Clone, Copy)]
struct Effect {
    /// The count is multiplied by this, and then gains `digit`.
    scale: u64,
    digit: u64,
    /// All ones if the byte ends a run.
    advances: u64,
    /// All ones if that run is alive.
    lives: u64,
}

const EFFECTS: [Effect; 256] = {
    const SPACE: Effect = Effect { scale: 1, digit: 0, advances: 0, lives: 0 };
    const DEAD: Effect = Effect { scale: 0, advances: !0, ..SPACE };
    // Any other byte gives a count that does not fit in a word, which ends the fast loop.
    let mut effects = [Effect { digit: 64, ..SPACE }; 256];
    let mut byte = 0;
    while byte < 256 {
        match byte as u8 {
            b'1'..=b'9' => effects[byte] = Effect { scale: 10, digit: byte as u64 % 16, ..SPACE },
            b'b' | b'.' => effects[byte] = DEAD,
            b'o' | b'A' => effects[byte] = Effect { lives: !0, ..DEAD },
            b' ' | b'\n' => effects[byte] = SPACE,
            _ => {}
        }
        byte += 1;
    }
    effects
};

impl<'a> Cursor<'a> {
    pub fn new(cells: Builder, origin: &'a [i64]) -> Self {
        let (&left, row) = origin.split_last().expect("an origin has an x");
        let (x, filled) = (left & !63, (left & 63) as u64);
        Self { cells, origin, row: row.to_vec(), x, word: 0, ages: None, filled, count: 0 }
    }

    /// Reads runs as long as they stay within the current word, and returns the number of bytes read.
    ///
    /// A random pattern is nearly all such runs, in an unpredictable order, so this loop avoids branches.
    #[inline]
    pub fn short_runs(&mut self, bytes: &[u8]) -> usize {
        let (mut word, mut filled, mut count) = (self.word, self.filled, self.count);
        let (mut next_bit, mut taken) = (1 << filled, 0);
        for &byte in bytes {
            let effect = &EFFECTS[usize::from(byte)];
            let end = filled + (count.max(1) & effect.advances);
            let next_count = count * effect.scale + effect.digit;
            if (end | next_count) >= 64 {
                break;
            }
            word |= ((1 << end) - next_bit) & effect.lives;
            (filled, next_bit, count, taken) = (end, 1 << end, next_count, taken + 1);
        }
        (self.word, self.filled, self.count) = (word, filled, count);
        taken
    }

    /// Adds a digit to the count.
    pub fn digit(&mut self, digit: u64) -> Result<()> {
        // Ten times the limit is still below 2^64.
        self.count = self.count * 10 + digit;
        if self.count > MAX_COORDINATE as u64 {
            return Err(Error::limit("a run is longer than the limit of 10^18"));
        }
        Ok(())
    }

    fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }

    /// Draws as many cells as the count says.
    #[inline]
    pub fn run(&mut self, is_live: bool) -> Result<()> {
        let end = self.filled + self.take_count();
        let lives = if is_live { u64::MAX } else { 0 };
        let below = |bit: u64| (1 << (bit % 64)) - 1;
        self.word |= lives & !below(self.filled);
        if end >= 64 {
            self.flush()?;
            let whole_words = end / 64 - 1;
            if is_live && whole_words > 0 {
                self.cells.run(&self.row, self.x + 64, whole_words * 64)?;
            }
            // Dead cells may lie beyond the limit. Any live one after them is refused.
            self.x = (self.x + (end & !63) as i64).min((2 * MAX_COORDINATE) & !63);
            self.word = lives;
        }
        self.word &= below(end);
        self.filled = end % 64;
        Ok(())
    }

    /// Draws as many cells as the count says, in a `state` above 1.
    pub fn run_in_state(&mut self, state: u8) -> Result<()> {
        let length = self.count.max(1);
        if self.filled + length > 64 {
            self.flush()?;
            self.cells.run_in_state(&self.row, self.column(), length, state)?;
            return self.run(false);
        }
        let bits = u64::MAX >> (64 - length) << self.filled;
        for (bit, plane) in self.ages.get_or_insert_default().iter_mut().enumerate() {
            *plane |= bits * u64::from((state - 1) >> bit & 1);
        }
        self.run(true)
    }

    /// Moves along `axis` by the count, and back to the origin on all later axes.
    #[inline]
    pub fn start_next(&mut self, axis: usize) -> Result<()> {
        self.flush()?;
        let (&left, row) = self.origin.split_last().expect("an origin has an x");
        let count = self.take_count();
        self.row[axis] = self.row[axis].saturating_add_unsigned(count);
        if axis + 1 < row.len() {
            self.row[axis + 1..].copy_from_slice(&row[axis + 1..]);
        }
        (self.x, self.filled) = (left & !63, (left & 63) as u64);
        Ok(())
    }

    /// The x of the next cell.
    pub fn column(&self) -> i64 {
        self.x + self.filled as i64
    }

    /// Hands the word to the builder.
    #[inline]
    pub fn flush(&mut self) -> Result<()> {
        let word = std::mem::take(&mut self.word);
        let Some(last) = word.checked_ilog2() else { return Ok(()) };
        self.row.iter().try_for_each(|&at| check_coordinate(at))?;
        check_coordinate(self.x + i64::from(last))?;
        match self.ages.take() {
            None => self.cells.word(&self.row, self.x, word),
            Some(ages) => self.cells.aged_word(&self.row, self.x, word, &ages),
        }
    }
}
