//! Patterns moved and laid over each other: the little algebra that the proof needs.

use std::ops::Range;

use crate::Result;
use crate::cubes::Pattern;
use crate::cubes::builder::Builder;

/// Adds `pattern` to `cells`, moved by `offset`.
pub fn place(cells: &mut Builder, pattern: &Pattern, offset: &[i64]) -> Result<()> {
    let (&along_x, along_row) = offset.split_last().expect("there are at least two axes");
    let mut row = along_row.to_vec();
    for strip in pattern.strips() {
        for ((to, at), by) in row.iter_mut().zip(strip.row).zip(along_row) {
            *to = at + by;
        }
        cells.word(&row, strip.x + along_x, strip.bits)?;
    }
    Ok(())
}

/// The first corner of the pattern's box.
pub fn corner(pattern: &Pattern) -> Vec<i64> {
    pattern.bounds().iter().map(|side| side.start).collect()
}

/// The pattern with its corner at 0, where two of the same shape are equal.
pub fn shape(pattern: &Pattern) -> Result<Pattern> {
    let back: Vec<i64> = corner(pattern).iter().map(|at| -at).collect();
    let mut cells = Builder::new(pattern.dims(), u64::MAX);
    place(&mut cells, pattern, &back)?;
    Ok(cells.finish())
}

/// How far `to` is from `from`, if it is the same cells, moved.
pub fn shift_between(from: &Pattern, to: &Pattern) -> Result<Option<Vec<i64>>> {
    let is_alike = from.population() == to.population() && shape(from)? == shape(to)?;
    let steps = from.bounds().iter().zip(to.bounds());
    Ok(is_alike.then(|| steps.map(|(from, to)| to.start - from.start).collect()))
}

/// The cells that live in either. Both are sorted, so it is one merge.
pub fn union(a: &Pattern, b: &Pattern, max_memory: u64) -> Result<Pattern> {
    let mut cells = Builder::new(a.dims(), max_memory);
    let mut others = b.strips().peekable();
    for strip in a.strips() {
        while let Some(other) = others.next_if(|other| (other.row, other.x) < (strip.row, strip.x))
        {
            cells.word(other.row, other.x, other.bits)?;
        }
        cells.word(strip.row, strip.x, strip.bits)?;
    }
    others.try_for_each(|other| cells.word(other.row, other.x, other.bits))?;
    Ok(cells.finish())
}

/// Widens `bounds` to hold `other` too.
pub fn widen<T: Ord + Copy>(bounds: &mut [Range<T>], other: impl IntoIterator<Item = Range<T>>) {
    for (side, other) in bounds.iter_mut().zip(other) {
        *side = side.start.min(other.start)..side.end.max(other.end);
    }
}
