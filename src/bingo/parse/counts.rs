//! How many numbers stand on each line.

/// A count for each line. Each takes one byte, so that a file of nothing but short lines does not
/// cost several times its size.
pub struct LineCounts {
    /// Each count, or `MANY`.
    bytes: Vec<u8>,
    /// The line and the count wherever there are `MANY` or more, in order.
    large: Vec<(usize, usize)>,
}

const MANY: u8 = u8::MAX;

impl LineCounts {
    /// With room for the lines of a usual game of this many `bytes`.
    pub fn for_text_of(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes / 12 + 16), large: Vec::new() }
    }

    #[inline(always)]
    pub fn push(&mut self, count: usize) {
        let byte = if count < MANY.into() { count as u8 } else { self.push_large(count) };
        self.bytes.push(byte);
    }

    #[cold]
    fn push_large(&mut self, count: usize) -> u8 {
        self.large.push((self.bytes.len(), count));
        MANY
    }

    /// The number of lines.
    pub fn lines(&self) -> usize {
        self.bytes.len()
    }

    /// The count on `line`, which is 0 past the end.
    #[inline]
    pub fn get(&self, line: usize) -> usize {
        match self.bytes.get(line) {
            Some(&MANY) => self.large[self.large.partition_point(|large| large.0 < line)].1,
            Some(&count) => count.into(),
            None => 0,
        }
    }

    /// How many of the lines `from`, `from + pitch` and so on have this `count`, up to one that has not.
    #[inline(always)]
    pub fn streak(&self, from: usize, pitch: usize, count: usize) -> usize {
        if pitch == 1 && count < MANY.into() {
            return self.bytes[from..].iter().take_while(|&&byte| byte == count as u8).count();
        }
        self.unusual_streak(from, pitch, count)
    }

    #[cold]
    fn unusual_streak(&self, from: usize, pitch: usize, count: usize) -> usize {
        (from..).step_by(pitch).take_while(|&line| self.get(line) == count).count()
    }

    /// The first line, `from` or later, that has a number.
    #[inline]
    pub fn next_filled(&self, from: usize) -> Option<usize> {
        (from..self.lines()).find(|&line| self.bytes[line] > 0)
    }
}
