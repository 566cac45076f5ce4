//! The rectangle of the x-y plane to show, which is `--view` or is chosen automatically.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use overcompute::cubes::{Bounds, Pattern};
use overcompute::limits::MAX_COORDINATE;

use super::length;
use crate::cli::Common;

/// A rectangle of the plane, through every layer. As text, its ends are included.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub x: Range<i64>,
    pub y: Range<i64>,
}

impl View {
    /// The last two axes of a box.
    pub fn of(bounds: &Bounds) -> Self {
        let [.., y, x] = &bounds[..] else { unreachable!("a world has at least two axes") };
        Self { x: x.clone(), y: y.clone() }
    }

    pub fn longer_side(&self) -> u64 {
        length(&self.x).max(length(&self.y))
    }

    /// The smallest view that holds both.
    pub fn join(&self, other: &Self) -> Self {
        Self { x: join(&self.x, &other.x), y: join(&self.y, &other.y) }
    }

    /// The intersection of the two views.
    pub fn overlap(&self, other: &Self) -> Self {
        let overlap = |a: &Range<i64>, b: &Range<i64>| a.start.max(b.start)..a.end.min(b.end);
        Self { x: overlap(&self.x, &other.x), y: overlap(&self.y, &other.y) }
    }

    pub fn is_empty(&self) -> bool {
        self.x.is_empty() || self.y.is_empty()
    }

    /// Tells the user if this view misses the bounding box `cells` entirely.
    pub fn note_if_beside(&self, cells: &Self, common: &Common) {
        if !cells.is_empty() && self.overlap(cells).is_empty() {
            let note = format!("no cell lies in the view: --view {cells} shows them all");
            common.note_on("an empty view", &note);
        }
    }

    /// Like [`Pattern::words`], but masked to the view and without the words that become empty.
    pub fn words<'a>(&self, pattern: &'a Pattern) -> impl Iterator<Item = (&'a [i64], u64, u8)> {
        let clipped = |(point, word, state)| (point, self.clip(point, word), state);
        pattern.words().map(clipped).filter(|&(_, word, _)| word != 0)
    }

    /// The cells of a word at `point` that lie in the view.
    #[inline(always)]
    pub(super) fn clip(&self, point: &[i64], word: u64) -> u64 {
        let &[.., y, x] = point else { unreachable!("a world has at least two axes") };
        let before = |column: i64| low_bits(column.saturating_sub(x).max(0) as u64);
        if !self.y.contains(&y) {
            0
        } else if self.x.start <= x && x + 64 <= self.x.end {
            word
        } else {
            word & before(self.x.end) & !before(self.x.start)
        }
    }

    /// The part of a pattern that lies in the view.
    pub fn crop(&self, pattern: &Pattern) -> Pattern {
        let (y, x) = (pattern.dims() - 2, pattern.dims() - 1);
        pattern.filter(|point| self.y.contains(&point[y]) && self.x.contains(&point[x]))
    }

    /// The number of live cells in the view.
    pub fn population(&self, pattern: &Pattern) -> u64 {
        self.words(pattern).map(|(_, word, _)| u64::from(word.count_ones())).sum()
    }
}

/// The smallest range that holds both. An empty range is ignored, wherever it lies.
pub fn join(a: &Range<i64>, b: &Range<i64>) -> Range<i64> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

/// A word with its lowest `count` bits set. All bits are set if `count` is 64 or more.
pub fn low_bits(count: u64) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

impl FromStr for View {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const EXPECTED: &str = "expected the columns and then the rows, as in -20..20,0..9";
        // Cells can travel past the limit for an input, but never this far.
        const FURTHEST: i128 = 2 * MAX_COORDINATE as i128;
        let coordinate = |text: &str| match text.trim().parse::<i128>() {
            Ok(at) if (-FURTHEST..=FURTHEST).contains(&at) => Ok(at as i64),
            Ok(at) => Err(format!("{at} is beyond the limit of ±2 x 10^18 for a view")),
            Err(_) => Err(format!("`{text}` is not a whole number in digits: {EXPECTED}")),
        };
        let side = |text: &str| {
            let (first, last) = text.split_once("..").ok_or(EXPECTED)?;
            match (coordinate(first)?, coordinate(last)?) {
                (first, last) if first <= last => Ok(first..last + 1),
                (first, last) => Err(format!("the range {first}..{last} runs backwards")),
            }
        };
        let (x, y) = text.split_once(',').ok_or(EXPECTED)?;
        Ok(Self { x: side(x)?, y: side(y)? })
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{},{}..{}", self.x.start, self.x.end - 1, self.y.start, self.y.end - 1)
    }
}
