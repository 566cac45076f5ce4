//! How many numbers stand on each line.

/// A count for each line. Each takes one byte, so that a file of nothing but short lines does not
/// cost several times its size.
#[derive(Default)]
pub struct LineCounts {
    /// Each count, or `MANY`.
    bytes: Vec<u8>,
    /// The line and the count wherever there are `MANY` or more, in order.
    large: Vec<(usize, usize)>,
}

const MANY: u8 = u8::MAX;

impl LineCounts {
    #[inline(always)]
    pub fn push(&mut self, count: usize) {
        if count >= usize::from(MANY) {
            self.large.push((self.bytes.len(), count));
        }
        self.bytes.push(count.min(MANY.into()) as u8);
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

    /// The first line, `from` or later, that has a number.
    #[inline]
    pub fn next_filled(&self, from: usize) -> Option<usize> {
        (from..self.lines()).find(|&line| self.bytes[line] > 0)
    }
}
