//! One thread's share of a cycle of `packed`.
//!
//! It takes the totals from `plane` and `window`, and applies the rule while they are still in
//! registers. So no array of totals is ever stored.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use ndarray::ArrayViewMut2;

use super::frame::LANES;
use super::grid::BitGrid;
use super::plane::{for_each_total, vectors};
use super::window::{Chunk, Subarray, chunk_len, window_planes};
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
    let out = &mut row_vectors(&mut task.out, 0)[..count];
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

#[inline(always)]
fn row_vectors<'a>(out: &'a mut ArrayViewMut2<'_, u64>, row: usize) -> &'a mut [[u64; LANES]] {
    out.row_mut(row).into_slice().expect("rows are contiguous").as_chunks_mut().0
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
        scratch.resize(needed.max(256), Stored::default());
    }
    let (axis, words) = (old.outer[0], old.plane.words());
    let layer_words = old.body.len() / axis.len;

    for start in task.vectors.clone().step_by(width) {
        let count = width.min(task.vectors.end - start);
        let chunk = Chunk::<S, P> { simd, old, count };
        let at = old.body.start + start * LANES;
        let part = Subarray { axes: &old.outer, at, words: old.body.len() };
        let window = (sources.len() * count, scratch.as_chunks_mut().0);
        chunk.slide(
            part,
            task.layers.clone(),
            window,
            #[inline(always)]
            |index, [a, b, c]| {
                let centre =
                    index.checked_sub(axis.front_growth()).filter(|&centre| centre < axis.len);
                for (plane, source) in sources.iter().enumerate() {
                    let row = (index - task.layers.start) * sources.len() + plane;
                    let out =
                        &mut row_vectors(&mut task.out, row)[start - task.vectors.start..][..count];
                    let from = plane * count;
                    let (a, b, c) = (&a[from..][..count], &b[from..][..count], &c[from..][..count]);
                    // A plane that is new has no live cells. To avoid a branch, we read plane 0 and
                    // mask it.
                    let was = centre
                        .zip(*source)
                        .map(|(layer, plane)| layer * layer_words + plane * words);
                    let alive = vectors(&old.buffer, at + was.unwrap_or(0), count);
                    let mask = Bits::splat(simd, if was.is_some() { u64::MAX } else { 0 });
                    for i in 0..count {
                        let total = chunk.add(&a[i], &b[i], &c[i]);
                        let alive = Bits::load_array_ref(simd, &alive[i]) & mask;
                        rule.next(simd, total, alive).store_array(&mut out[i]);
                    }
                }
            },
        );
    }
}
