//! Sets of neighbour counts, of any size.

use std::borrow::Cow;
use std::ops::RangeInclusive;

/// A set of counts, as ranges that are sorted and neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Counts(Cow<'static, [RangeInclusive<u64>]>);

impl Counts {
    /// The births and survivals of Life. They are borrowed, so the default rule never allocates.
    pub(super) const LIFE: [Self; 2] =
        [Self(Cow::Borrowed(&[3..=3])), Self(Cow::Borrowed(&[2..=3]))];

    /// The counts in any of `ranges`, which may come in any order.
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<u64>>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| *range.start());
        let mut joined: Vec<RangeInclusive<u64>> = Vec::new();
        for range in ranges {
            match joined.last_mut() {
                Some(last) if *range.start() <= last.end().saturating_add(1) => {
                    *last = *last.start()..=*last.end().max(range.end());
                }
                _ => joined.push(range),
            }
        }
        Self(joined.into())
    }

    /// The set of these single counts.
    pub fn of(counts: impl IntoIterator<Item = u8>) -> Self {
        Self::new(counts.into_iter().map(|count| count.into()..=count.into()))
    }

    pub fn ranges(&self) -> &[RangeInclusive<u64>] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.0.iter().cloned().flatten()
    }

    pub fn contains(&self, count: u64) -> bool {
        self.0.iter().any(|range| range.contains(&count))
    }

    pub fn highest(&self) -> Option<u64> {
        self.0.last().map(|range| *range.end())
    }

    /// The counts in the set that are at most `most`.
    pub(super) fn up_to(&self, most: u64) -> Self {
        Self::new(self.0.iter().map(|range| *range.start()..=most.min(*range.end())))
    }

    /// The counts from 0 to `most` that are not in the set.
    pub(super) fn complement(&self, most: u64) -> Self {
        let mut gaps = Vec::new();
        let mut next = Some(0);
        for range in self.ranges() {
            if let (Some(first), Some(last)) = (next, range.start().checked_sub(1)) {
                gaps.push(first..=last.min(most));
            }
            next = range.end().checked_add(1);
        }
        Self::new(gaps.into_iter().chain(next.map(|first| first..=most)))
    }

    /// Replaces each count `n` with `most - n`, which turns live neighbours into dead ones.
    pub(super) fn mirrored(&self, most: u64) -> Self {
        let possible = self.0.iter().filter(|range| *range.start() <= most);
        Self::new(possible.map(|range| most.saturating_sub(*range.end())..=most - range.start()))
    }
}
