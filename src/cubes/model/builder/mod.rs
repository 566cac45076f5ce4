//! Collects cells into a [`Pattern`], within a memory limit.

mod constructors;
mod states;

use super::pattern::{Pattern, check_coordinate};
use crate::{Error, Result, limits};

/// Builds a pattern from cells in any order. It is fastest when they come sorted.
///
/// A `row` is every coordinate but x. Errors have no line or column: the parser adds those.
pub(crate) struct Builder {
    dims: usize,
    starts: Vec<i64>,
    bits: Vec<u64>,
    /// As in a pattern, except that a plane omits its trailing zeros.
    ages: Vec<Vec<u64>>,
    sorted: bool,
    max_memory: u64,
    /// The bytes of the caller's own data that count against `max_memory`.
    aside: u64,
}

impl Builder {
    pub fn new(dims: usize, max_memory: u64) -> Self {
        let (starts, bits) = (Vec::with_capacity(16 * dims.min(8)), Vec::with_capacity(16));
        Self { dims, starts, bits, ages: Vec::new(), sorted: true, max_memory, aside: 0 }
    }

    /// Adds `length` live cells from `x` on, if they lie within the limit for an input's coordinates.
    pub fn run(&mut self, row: &[i64], x: i64, length: u64) -> Result<()> {
        self.run_in_state(row, x, length, 1)
    }

    /// Like [`Self::run`], for cells in any `state` but 0.
    #[inline]
    pub fn run_in_state(&mut self, row: &[i64], x: i64, length: u64, state: u8) -> Result<()> {
        let last = x.saturating_add_unsigned(length.saturating_sub(1));
        row.iter().chain([&x, &last]).try_for_each(|&at| check_coordinate(at))?;
        if length > 64 {
            self.check_memory(length / 64)?;
        }
        for done in (0..length).step_by(64) {
            let bits = u64::MAX >> (64 - (length - done).min(64));
            self.word_in_state(row, x + done as i64, bits, state)?;
        }
        Ok(())
    }

    /// Adds the cells of `bits`, with the lowest bit at `x`. It does not check coordinates.
    #[inline]
    pub fn word(&mut self, row: &[i64], x: i64, bits: u64) -> Result<()> {
        let (start, spread) = (x & !63, u128::from(bits) << (x & 63));
        for (x, bits) in [(start, spread as u64), (start + 64, (spread >> 64) as u64)] {
            if bits != 0 {
                self.strip(row, x, bits)?;
            }
        }
        Ok(())
    }

    /// Like [`Self::word`], for consecutive `words`. Only the first needs its order checked.
    pub fn words(&mut self, row: &[i64], x: i64, words: &[u64]) -> Result<()> {
        let (mut carried, mut is_first) = (0, true);
        for (start, &word) in (x & !63..).step_by(64).zip(words.iter().chain(&[0])) {
            let spread = u128::from(word) << (x & 63);
            let bits = spread as u64 | std::mem::replace(&mut carried, (spread >> 64) as u64);
            if bits == 0 {
                continue;
            }
            match std::mem::take(&mut is_first) {
                true => self.strip(row, start, bits)?,
                false => self.push(row, start, bits)?,
            }
        }
        Ok(())
    }

    /// Makes room for `strips` strips in all, or refuses them before any is made.
    pub fn reserve(&mut self, strips: u64) -> Result<()> {
        let more = strips.saturating_sub(self.bits.len() as u64);
        self.check_memory(more)?;
        let starts = self.starts.try_reserve_exact(more as usize * self.dims);
        starts
            .and_then(|()| self.bits.try_reserve_exact(more as usize))
            .map_err(|_| Error::limit("the system has no memory left for the pattern's cells"))
    }

    /// Like [`Self::reserve`], for a small compressed file that expands to many `strips`. These get
    /// only a fraction of the limit, to avoid slowly filling gigabytes for a run that cannot fit.
    pub fn reserve_for_expansion(&mut self, strips: u64) -> Result<()> {
        /// This many bytes take about a second to fill, and hold the largest pattern in Golly.
        const QUICK: f64 = (1 << 30) as f64;
        const FRACTION: f64 = 1.0 / 16.0;
        self.check_memory(strips)?;
        let bytes = strips as f64 * 8.0 * (self.dims + 1) as f64;
        if bytes > QUICK.max(FRACTION * self.max_memory as f64) {
            let what = format!("a run from {} of cells", limits::format_bytes(bytes));
            return Err(limits::refusal(&what, bytes / FRACTION, true, self.max_memory));
        }
        self.reserve(strips)
    }

    /// Doubles the capacity, or adds an eighth if doubling would pass the limit.
    #[cold]
    fn grow(&mut self) -> Result<()> {
        let held = self.bits.len() as u64;
        self.reserve(2 * held).or_else(|_| self.reserve(held + held / 8 + 1))
    }

    /// Counts `bytes` of the caller's own data against the limit.
    pub fn set_aside(&mut self, bytes: u64) -> Result<()> {
        self.aside += bytes;
        self.check_memory(0)
    }

    #[inline(always)]
    fn strip(&mut self, row: &[i64], x: i64, bits: u64) -> Result<()> {
        debug_assert_eq!(row.len() + 1, self.dims);
        if let Some(previous) = self.bits.last_mut() {
            let start = &self.starts[self.starts.len() - self.dims..];
            match start[..row.len()].cmp(row).then(start[row.len()].cmp(&x)) {
                std::cmp::Ordering::Less => {}
                std::cmp::Ordering::Greater if self.sorted => {
                    self.sorted = false;
                    self.check_memory((self.bits.capacity() - self.bits.len()) as u64)?;
                }
                std::cmp::Ordering::Greater => {}
                std::cmp::Ordering::Equal => {
                    *previous |= bits;
                    return Ok(());
                }
            }
        }
        self.push(row, x, bits)
    }

    #[inline(always)]
    fn push(&mut self, row: &[i64], x: i64, bits: u64) -> Result<()> {
        if self.bits.len() == self.bits.capacity() {
            self.grow()?;
        }
        // A row has so few coordinates that a loop is faster than a call to `memcpy`.
        row.iter().for_each(|&at| self.starts.push(at));
        self.starts.push(x);
        self.bits.push(bits);
        Ok(())
    }

    /// Refuses this many more strips if they do not fit.
    #[cold]
    fn check_memory(&self, more_strips: u64) -> Result<()> {
        let words = self.dims + 1 + self.ages.len();
        let bytes = (self.bits.len() as f64 + more_strips as f64) * 8.0 * words as f64;
        // Sorting makes a second copy.
        let copies = if self.sorted { 1.0 } else { 2.5 };
        let bytes = bytes * copies + self.aside as f64;
        if limits::fits(bytes, self.max_memory) {
            return Ok(());
        }
        Err(limits::refusal("holding the pattern's cells", bytes, false, self.max_memory))
    }

    /// Sorts the collected strips, and turns them into a pattern.
    pub fn finish(mut self) -> Pattern {
        self.ages.iter_mut().for_each(|plane| plane.resize(self.bits.len(), 0));
        if self.sorted {
            // Room may have been reserved for a whole array, and a caller may keep many patterns.
            let most = 16.max(2 * self.bits.len());
            self.bits.shrink_to(most);
            self.starts.shrink_to(most * self.dims);
            return Pattern::from_strips(self.dims, self.starts, self.bits, self.ages);
        }
        if self.dims == 2 && self.ages.is_empty() { self.sort_plane() } else { self.sort_any() }
    }

    /// Sorts the strips indirectly, like `argsort`, and merges those at the same position.
    fn sort_any(self) -> Pattern {
        let start = |strip: usize| &self.starts[strip * self.dims..][..self.dims];
        let mut order: Vec<usize> = (0..self.bits.len()).collect();
        // The stable sort is fast on input that is already partly sorted, such as whole layers.
        order.sort_by_key(|&strip| start(strip));
        let mut starts = Vec::with_capacity(self.starts.len());
        let mut bits = Vec::with_capacity(self.bits.len());
        let mut ages = vec![Vec::new(); self.ages.len()];
        for same in order.chunk_by(|&a, &b| start(a) == start(b)) {
            starts.extend_from_slice(start(same[0]));
            let joined = |words: &[u64]| same.iter().fold(0, |all, &strip| all | words[strip]);
            bits.push(joined(&self.bits));
            ages.iter_mut().zip(&self.ages).for_each(|(plane, words)| plane.push(joined(words)));
        }
        Pattern::from_strips(self.dims, starts, bits, ages)
    }

    /// A faster sort for two states in 2-D, where a list of points may come in any order. Moving
    /// the strips themselves is several times quicker than following indices all over memory.
    fn sort_plane(self) -> Pattern {
        let Self { mut starts, mut bits, .. } = self;
        let places = starts.as_chunks::<2>().0.iter().copied();
        let mut strips: Vec<([i64; 2], u64)> = places.zip(bits.iter().copied()).collect();
        strips.sort_unstable_by_key(|&([y, x], _)| (i128::from(y) << 64) + i128::from(x));
        starts.clear();
        bits.clear();
        for same in strips.chunk_by(|a, b| a.0 == b.0) {
            starts.extend(same[0].0);
            bits.push(same.iter().fold(0, |all, strip| all | strip.1));
        }
        Pattern::from_strips(2, starts, bits, Vec::new())
    }
}

/// Up to 64 cells as a word, with the first in the lowest bit.
#[inline]
pub(crate) fn pack(cells: impl Iterator<Item = bool>) -> u64 {
    let mut bytes = [0; 64];
    bytes.iter_mut().zip(cells).for_each(|(byte, alive)| *byte = u8::from(alive));
    let eights = bytes.as_chunks().0.iter().map(|&bytes| gather(u64::from_le_bytes(bytes)));
    eights.rev().fold(0, |word, eight| word << 8 | eight)
}

/// Packs eight bytes, each 0 or 1, into eight bits. The product collects them in its top byte.
#[inline]
pub(crate) fn gather(bytes: u64) -> u64 {
    bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56
}
