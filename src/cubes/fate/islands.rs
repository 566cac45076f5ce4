//! Splits the live cells into islands, which are too far apart to affect each other for some cycles.
//!
//! The islands are the connected components of the pattern's trail, where two cells are connected if they
//! are within reach. Nearby cells in a row are first merged into runs, and union-find joins the runs.

use std::ops::Range;

use super::geometry::Geometry;
use crate::Result;
use crate::cubes::{Builder, Pattern};

/// Cells of one row, each within reach of the one before.
struct Run<'a> {
    /// Every coordinate but x.
    row: &'a [i64],
    /// The x of the first cell and of the last.
    first: i64,
    last: i64,
}

/// The islands of `cells`. The `trail` holds every cell that is alive at any time during the cycles
/// in question. Two cells are on the same island if a chain of trail cells joins them, each within
/// reach of the next.
pub fn islands(cells: &Pattern, trail: &Pattern, geometry: &Geometry) -> Result<Vec<Pattern>> {
    let projection = geometry.projection(trail)?;
    let runs = runs(&projection, geometry.reach);
    let mut groups = UnionFind((0..runs.len()).collect());
    join_within_reach(&runs, geometry.reach, &mut groups);

    let mut islands: Vec<Builder> = Vec::new();
    let mut island_of_group: Vec<Option<usize>> = vec![None; runs.len()];
    let mut row = Vec::new();
    for strip in cells.strips() {
        row.clear();
        row.extend(geometry.projected(strip.row));
        for x in strip.columns() {
            let place = (&row[..], if geometry.is_open[row.len()] { x } else { 0 });
            let run = runs.partition_point(|run| (run.row, run.last) < place);
            let island = *island_of_group[groups.root(run)].get_or_insert_with(|| {
                islands.push(Builder::new(cells.dims(), u64::MAX));
                islands.len() - 1
            });
            islands[island].word_in_state(strip.row, x, 1, strip.state(x))?;
        }
    }
    Ok(islands.into_iter().map(Builder::finish).collect())
}

fn runs(trail: &Pattern, reach: i64) -> Vec<Run<'_>> {
    let mut runs: Vec<Run<'_>> = Vec::new();
    for strip in trail.strips() {
        for x in strip.columns() {
            match runs.last_mut() {
                Some(open) if open.row == strip.row && x - open.last <= reach => open.last = x,
                _ => runs.push(Run { row: strip.row, first: x, last: x }),
            }
        }
    }
    runs
}

/// Joins every two runs that are within reach along every axis.
///
/// Looking at all 5^D positions around each run would be too slow in many dimensions. But the list
/// is sorted, so it splits into layers along the first axis, and only nearby layers can interact.
/// Each such pair of layers is then split along the next axis in the same way.
fn join_within_reach(runs: &[Run<'_>], reach: i64, groups: &mut UnionFind) {
    let row_axes = runs.first().map_or(0, |run| run.row.len());
    let all = 0..runs.len();
    let mut pairs = vec![(all.clone(), all, 0)];
    while let Some((these, mut those, axis)) = pairs.pop() {
        if axis == row_axes {
            // Two nearby rows are left. Join their runs wherever they are within reach along x.
            for this in these {
                let Run { first, last, .. } = runs[this];
                while !those.is_empty() && runs[those.start].last < first - reach {
                    those.start += 1;
                }
                let near = those.clone().take_while(|&that| runs[that].first <= last + reach);
                near.for_each(|that| groups.join(this, that));
            }
            continue;
        }
        let (these, those) = (layers(runs, these, axis), layers(runs, those, axis));
        for (at, this) in these {
            let near = &those[those.partition_point(|(other, _)| *other < at - reach)..];
            for (_, that) in near.iter().take_while(|(other, _)| *other <= at + reach) {
                // Each pair comes up in both orders, and one is enough.
                if this.start <= that.start {
                    pairs.push((this.clone(), that.clone(), axis + 1));
                }
            }
        }
    }
}

/// Splits a `range` of runs into those with equal coordinates on `axis`, each with that coordinate.
fn layers(runs: &[Run<'_>], range: Range<usize>, axis: usize) -> Vec<(i64, Range<usize>)> {
    let mut start = range.start;
    let mut layers = Vec::new();
    for same in runs[range].chunk_by(|a, b| a.row[axis] == b.row[axis]) {
        layers.push((same[0].row[axis], start..start + same.len()));
        start += same.len();
    }
    layers
}

/// Disjoint sets of indices. Each entry is the parent of its index, and a root is its own parent.
struct UnionFind(Vec<usize>);

impl UnionFind {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            // Halving the path keeps the next search short.
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}
