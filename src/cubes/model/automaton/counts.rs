//! Sets of neighbour counts, of any size, and how they are spelled.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::error::{expected, quoted};
use crate::text::is_number;
use crate::{Error, Result};

/// No world that fits in memory has a cell with more neighbours than this.
const HIGHEST: u64 = 1_000_000_000_000_000_000;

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
        ranges.dedup_by(|next, last| {
            let touches = *next.start() <= last.end().saturating_add(1);
            if touches {
                *last = *last.start()..=*last.end().max(next.end());
            }
            touches
        });
        Self(ranges.into())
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
        let firsts = [Some(0)].into_iter().chain(self.0.iter().map(|it| it.end().checked_add(1)));
        let lasts = self.0.iter().map(|range| range.start().checked_sub(1)).chain([Some(most)]);
        Self::new(firsts.zip(lasts).filter_map(|(first, last)| Some(first?..=most.min(last?))))
    }

    /// Replaces each count `n` with `most - n`, which turns live neighbours into dead ones.
    pub(super) fn mirrored(&self, most: u64) -> Self {
        let possible = self.0.iter().filter(|range| *range.start() <= most);
        Self::new(possible.map(|range| most.saturating_sub(*range.end())..=most - range.start()))
    }
}

/// Whether `text` has a comma or a range, which makes its counts whole numbers and not digits.
pub fn is_list(text: &str) -> bool {
    text.contains([',', '.', '-'])
}

/// A count for each digit, as in `236`.
pub fn digits(text: &str) -> Result<Counts> {
    let counts = text.split_inclusive(|_| true).map(|digit| count(digit).map(|it| it..=it));
    counts.collect::<Result<Vec<_>>>().map(Counts::new)
}

/// Whole numbers and ranges, as in `4,13..19` or `4,13-19`.
pub fn list(text: &str) -> Result<Counts> {
    if text.is_empty() {
        return Ok(Counts::default());
    }
    text.split(',').map(|item| range(item.trim())).collect::<Result<Vec<_>>>().map(Counts::new)
}

/// One item of a list.
fn range(item: &str) -> Result<RangeInclusive<u64>> {
    let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
    let range = count(first.trim_end())?..=count(last.trim_start())?;
    if range.is_empty() {
        return Err(Error::input(format!("the range {} runs backwards", quoted(item))));
    }
    Ok(range)
}

fn count(text: &str) -> Result<u64> {
    if !is_number(text) {
        return Err(expected("a count", text));
    }
    let count = text.parse().ok().filter(|&count| count <= HIGHEST);
    count.ok_or_else(|| Error::limit("counts go up to 10^18"))
}
