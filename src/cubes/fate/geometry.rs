//! What "near" and "the same again" mean under a rule and in its world.

use std::ops::Range;

use crate::Result;
use crate::cubes::Pattern;
use crate::cubes::engines::Job;
use crate::cubes::model::builder::Builder;

/// Only open axes count for distance and for moving. Along an axis with edges everything is taken to
/// be within reach, and cells are back only when they are in the same place.
pub struct Geometry {
    /// For each axis, whether it is open.
    pub is_open: Vec<bool>,
    /// Two cells this far apart along every axis share a neighbour, and so can affect each other.
    pub reach: i64,
    /// Every period is a multiple of this. It is 2 where the background flashes on and off.
    pub beat: u64,
}

impl Geometry {
    pub fn new(job: &Job) -> Self {
        let (automaton, dims) = (&job.automaton, job.dims);
        let flashes =
            automaton.is_background_alive(dims, 0) != automaton.is_background_alive(dims, 1);
        Self {
            is_open: (0..dims).map(|axis| job.is_open(axis)).collect(),
            reach: 2 * automaton.range() as i64,
            beat: if flashes { 2 } else { 1 },
        }
    }

    /// The coordinates, with 0 on each axis that is not open. They may lack the last axes.
    pub fn flattened<'a>(&'a self, at: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
        at.iter().zip(&self.is_open).map(|(&at, &is_open)| if is_open { at } else { 0 })
    }

    /// The first corner of the pattern's box, along the open axes.
    pub fn corner(&self, pattern: &Pattern) -> Vec<i64> {
        self.flattened(&pattern.bounds().corner()).collect()
    }

    /// The pattern with its corner at 0, where two of the same shape are equal.
    pub fn shape(&self, pattern: &Pattern) -> Result<Pattern> {
        let back: Vec<i64> = self.corner(pattern).iter().map(|at| -at).collect();
        pattern.moved(&back, u64::MAX)
    }

    /// How far `to` is from `from`, if it is the same cells, moved.
    pub fn shift_between(&self, from: &Pattern, to: &Pattern) -> Result<Option<Vec<i64>>> {
        if from.population() != to.population() {
            return Ok(None);
        }
        let corners = self.corner(from).into_iter().zip(self.corner(to));
        let shift: Vec<i64> = corners.map(|(from, to)| to - from).collect();
        Ok((from.moved(&shift, u64::MAX)? == *to).then_some(shift))
    }

    /// The cells, pressed flat along each axis that is not open.
    pub fn shadow(&self, pattern: &Pattern) -> Result<Pattern> {
        let mut cells = Builder::new(pattern.dims(), u64::MAX);
        let mut row = Vec::new();
        for strip in pattern.strips() {
            row.clear();
            row.extend(self.flattened(strip.row));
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
