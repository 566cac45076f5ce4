//! Sorts the collected strips, and turns them into a pattern.

use super::Builder;
use crate::cubes::Pattern;

impl Builder {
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
