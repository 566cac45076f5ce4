//! Reads sets of counts.

use std::ops::RangeInclusive;

use crate::cubes::model::automaton::Counts;
use crate::error::{expected, quoted};
use crate::text::is_number;
use crate::{Error, Result};

/// No world that fits in memory has a cell with more neighbours than this.
const HIGHEST: u64 = 1_000_000_000_000_000_000;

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
pub fn range(item: &str) -> Result<RangeInclusive<u64>> {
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
