//! Defines when two cells are near each other, and when two patterns are the same up to a
//! translation, for one rule and world.

use std::ops::Range;

use crate::Result;
use crate::cubes::engines::Job;
use crate::cubes::{Builder, Pattern};

/// Distance and movement are measured only along axes without edges. Along an axis with edges, all
/// cells count as within reach, and a pattern repeats only if it is in the same position.
pub struct Geometry {
    /// For each axis, whether it is open.
    pub is_open: Vec<bool>,
    /// Two cells that are at most this far apart along every axis are *within reach*: they share a
    /// neighbour, and so can affect each other.
    pub reach: i64,
    /// The period of the background, which divides every other period. It is 2 if the background flashes.
    pub background_period: u64,
}

impl Geometry {
    pub fn new(job: &Job) -> Self {
        let (automaton, dims) = (&job.automaton, job.dims);
        let flashes =
            automaton.is_background_alive(dims, 0) != automaton.is_background_alive(dims, 1);
        Self {
            is_open: (0..dims).map(|axis| job.is_open(axis)).collect(),
            reach: 2 * automaton.range() as i64,
            background_period: if flashes { 2 } else { 1 },
        }
    }

    /// The coordinates `at`, with 0 on each axis that has edges. `at` may lack the last axes.
    pub fn projected<'a>(&'a self, at: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
        at.iter().zip(&self.is_open).map(|(&at, &is_open)| if is_open { at } else { 0 })
    }

    /// The least corner of the pattern's box, with 0 on each axis that has edges.
    pub fn corner(&self, pattern: &Pattern) -> Vec<i64> {
        self.projected(&pattern.bounds().corner()).collect()
    }

    /// The translation that turns `from` into `to`, if there is one.
    pub fn shift_between(&self, from: &Pattern, to: &Pattern) -> Result<Option<Vec<i64>>> {
        if from.population() != to.population() {
            return Ok(None);
        }
        let corners = self.corner(from).into_iter().zip(self.corner(to));
        let shift: Vec<i64> = corners.map(|(from, to)| to - from).collect();
        Ok((from.moved(&shift, u64::MAX)? == *to).then_some(shift))
    }

    /// The cells, projected to 0 along each axis that has edges.
    pub fn projection(&self, pattern: &Pattern) -> Result<Pattern> {
        let mut cells = Builder::new(pattern.dims(), u64::MAX);
        let mut row = Vec::new();
        for strip in pattern.strips() {
            row.clear();
            row.extend(self.projected(strip.row));
            let (x, bits) = if self.is_open[row.len()] { (strip.x, strip.bits) } else { (0, 1) };
            cells.word(&row, x, bits)?;
        }
        Ok(cells.finish())
    }
}

/// Widens `bounds` to hold `other` too.
pub fn widen(bounds: &mut [Range<i128>], other: impl Iterator<Item = Range<i128>>) {
    for (side, other) in bounds.iter_mut().zip(other) {
        *side = side.start.min(other.start)..side.end.max(other.end);
    }
}
