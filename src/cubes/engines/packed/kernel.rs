//! One thread's share of a cycle of `packed`.
//!
//! It takes the totals from `plane` and `window`, and applies the rule while they are still in
//! registers. So no array of totals is ever stored.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use ndarray::ArrayViewMut2;

use super::frame::{LANES, OuterAxis};
use super::grid::BitGrid;
use super::plane::{for_each_total, vectors};
use super::window::{Chunk, Subarray, chunk_len, window_planes};
use crate::cubes::Edge;
use crate::cubes::engines::adders::{Bits, Circuit, Stored};

/// The part of the new array of planes × words that one thread writes.
pub struct Task<'a> {
    pub out: ArrayViewMut2<'a, u64>,
    /// The indices along the first outer axis that `out` covers.
    pub layers: Range<usize>,
    /// The vectors of each plane that `out` covers.
    pub vectors: Range<usize>,
}

/// A cycle in two dimensions, which computes the totals and applies the rule in a single pass.
#[inline(always)]
pub fn one_plane<S: Simd>(simd: S, old: &BitGrid, rule: &impl Circuit, mut task: Task<'_>) {
    /// A total in a plane is at most 9.
    const P: usize = 4;
    let (at, count) = (old.body.start + task.vectors.start * LANES, task.vectors.len());
    let alive = vectors(&old.buffer, at, count);
    let out = &mut vectors_from_row(&mut task.out, 0)[..count];
    for_each_total(
        simd,
        old,
        at,
        count,
        #[inline(always)]
        |i, total: [_; P]| {
            rule.next(simd, total, Bits::load_array_ref(simd, &alive[i])).store_array(&mut out[i]);
        },
    );
}

/// The vectors of a `row` of `out`, followed by those of all later rows if there are no gaps between them.
#[inline(always)]
fn vectors_from_row<'a>(out: &'a mut ArrayViewMut2<'_, u64>, row: usize) -> &'a mut [[u64; LANES]] {
    let start = row * out.ncols();
    let words = match out.is_standard_layout() {
        true => out.as_slice_mut().map(|all| &mut all[start..]),
        false => out.row_mut(row).into_slice(),
    };
    words.expect("rows are contiguous").as_chunks_mut().0
}

/// A cycle of a world with outer axes, with totals of `P` bits.
///
/// `sources` has, for each plane of a new layer, the plane at the same coordinates in an old layer.
#[inline(always)]
pub fn many_planes<S: Simd, const P: usize>(
    simd: S,
    old: &BitGrid,
    rule: &impl Circuit,
    sources: &[Option<usize>],
    scratch: &mut Vec<Stored>,
    mut task: Task<'_>,
) {
    let width = chunk_len(sources.len() as f64, P).min(task.vectors.len());
    let needed = P * width * window_planes(&old.outer) as usize;
    if scratch.len() < needed {
        *scratch = Vec::new();
        // A small world gets enough for its next few cycles too.
        scratch.resize(needed.max(if old.outer.len() == 1 { 64 } else { 192 }), Stored::default());
    }
    let (axis, words) = (old.outer[0], old.plane.words());
    let layer_words = old.body.len() / axis.len;

    for start in task.vectors.clone().step_by(width) {
        let count = width.min(task.vectors.end - start);
        let chunk = Chunk::<S, P> { simd, old, count };
        let at = old.body.start + start * LANES;
        let part = Subarray { axes: &old.outer, at, words: old.body.len() };
        let window = (sources.len() * count, scratch.as_chunks_mut().0);
        // Whole planes lie end to end along the last outer axis, so one loop takes a row of them.
        // Otherwise a row is one plane, like an axis of length 1 that cannot grow.
        let row = match old.outer[1..].last() {
            Some(&last) if count * LANES == words => last,
            _ => OuterAxis { start: 0, len: 1, folded: false, edge: Some(Edge::Dead) },
        };
        let (row_planes, added) = (row.grown(1).len, row.front_growth());
        let row_len = row_planes * count;
        chunk.slide(
            part,
            task.layers.clone(),
            window,
            #[inline(always)]
            |indices, [a, b, c]| {
                let first_plane = (indices.start - task.layers.start) * sources.len();
                let mut done = 0;
                for index in indices {
                    for planes in sources.chunks(row_planes) {
                        let out = vectors_from_row(&mut task.out, first_plane + done);
                        let out = &mut out[start - task.vectors.start..][..row_len];
                        let (a, b, c) =
                            (&a[done * count..], &b[done * count..], &c[done * count..]);
                        let (a, b, c) = (&a[..row_len], &b[..row_len], &c[..row_len]);
                        let was = axis.source(index + 1).zip(planes[added]);
                        let was =
                            was.map(|(layer, plane)| at + layer * layer_words + plane * words);
                        let alive =
                            was.map_or(&[][..], |was| vectors(&old.buffer, was, row.len * count));
                        for i in 0..row_len {
                            // A plane that is new has no live cells.
                            let alive =
                                alive.get(i.wrapping_sub(added * count)).unwrap_or(&[0; LANES]);
                            let total = chunk.add(&a[i], &b[i], &c[i]);
                            rule.next(simd, total, Bits::load_array_ref(simd, alive))
                                .store_array(&mut out[i]);
                        }
                        done += row_planes;
                    }
                }
            },
        );
    }
}
