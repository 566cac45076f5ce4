//! Splits the live cells into islands that stay out of each other's reach.

use std::ops::Range;

use super::geometry::Geometry;
use crate::Result;
use crate::cubes::Pattern;
use crate::cubes::model::builder::Builder;

/// Cells of one row, each within reach of the one before.
struct Stretch<'a> {
    /// Every coordinate but x.
    row: &'a [i64],
    /// The x of the first cell and of the last.
    first: i64,
    last: i64,
}

/// The islands of `cells`. The `trail` is every cell that lives at any time in the cycles around now,
/// and two cells are on one island if a chain of its cells, each within reach of the next, joins them.
pub fn islands(cells: &Pattern, trail: &Pattern, geometry: &Geometry) -> Result<Vec<Pattern>> {
    let shadow = geometry.shadow(trail)?;
    let stretches = stretches(&shadow, geometry.reach);
    let mut groups = Groups::new(stretches.len());
    join_within_reach(&stretches, geometry.reach, &mut groups);

    let mut islands: Vec<Builder> = Vec::new();
    let mut island_of_group: Vec<Option<usize>> = vec![None; stretches.len()];
    let mut row = Vec::new();
    for strip in cells.strips() {
        row.clear();
        row.extend(geometry.flattened(strip.row));
        for x in strip.columns() {
            let place = (&row[..], if geometry.is_open[row.len()] { x } else { 0 });
            let stretch = stretches.partition_point(|stretch| (stretch.row, stretch.last) < place);
            let island = *island_of_group[groups.leader(stretch)].get_or_insert_with(|| {
                islands.push(Builder::new(cells.dims(), u64::MAX));
                islands.len() - 1
            });
            islands[island].word_in_state(strip.row, x, 1, strip.state(x))?;
        }
    }
    Ok(islands.into_iter().map(Builder::finish).collect())
}

fn stretches(trail: &Pattern, reach: i64) -> Vec<Stretch<'_>> {
    let mut stretches: Vec<Stretch<'_>> = Vec::new();
    for strip in trail.strips() {
        for x in strip.columns() {
            match stretches.last_mut() {
                Some(open) if open.row == strip.row && x - open.last <= reach => open.last = x,
                _ => stretches.push(Stretch { row: strip.row, first: x, last: x }),
            }
        }
    }
    stretches
}

/// Joins each two stretches that are within reach along every axis.
///
/// Trying all 5^D places around each would not do in many dimensions. But the list is sorted, so it
/// falls into slices along the first axis, of which only near ones can meet, and so on down.
fn join_within_reach(stretches: &[Stretch<'_>], reach: i64, groups: &mut Groups) {
    let row_axes = stretches.first().map_or(0, |stretch| stretch.row.len());
    let all = 0..stretches.len();
    let mut pairs = vec![(all.clone(), all, 0)];
    while let Some((these, those, axis)) = pairs.pop() {
        if axis == row_axes {
            join_rows(stretches, these, those, reach, groups);
            continue;
        }
        let (these, those) = (slices(stretches, these, axis), slices(stretches, those, axis));
        for (at, this) in these {
            let near = &those[those.partition_point(|(other, _)| *other < at - reach)..];
            for (_, that) in near.iter().take_while(|(other, _)| *other <= at + reach) {
                // Each pair comes up both ways round, and once is enough.
                if this.start <= that.start {
                    pairs.push((this.clone(), that.clone(), axis + 1));
                }
            }
        }
    }
}

/// The parts of a `range` of stretches that share their coordinate on `axis`, with that coordinate.
fn slices(stretches: &[Stretch<'_>], range: Range<usize>, axis: usize) -> Vec<(i64, Range<usize>)> {
    let mut start = range.start;
    let mut slices = Vec::new();
    for same in stretches[range].chunk_by(|a, b| a.row[axis] == b.row[axis]) {
        slices.push((same[0].row[axis], start..start + same.len()));
        start += same.len();
    }
    slices
}

/// Joins the stretches of two near rows where they are within reach along x.
fn join_rows(
    stretches: &[Stretch<'_>],
    these: Range<usize>,
    mut those: Range<usize>,
    reach: i64,
    groups: &mut Groups,
) {
    for this in these {
        let Stretch { first, last, .. } = stretches[this];
        while !those.is_empty() && stretches[those.start].last < first - reach {
            those.start += 1;
        }
        for that in those.clone().take_while(|&that| stretches[that].first <= last + reach) {
            groups.join(this, that);
        }
    }
}

/// Numbers in groups that can be joined (union-find). Each points toward its group's leader.
struct Groups(Vec<usize>);

impl Groups {
    fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn leader(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            // Halving the path keeps the next search short.
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
    }
}
