//! One thread's share of a cycle: the totals from `plane` and `window`, and the rule applied to them
//! while they are still in registers.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use ndarray::ArrayViewMut2;

use super::frame::LANES;
use super::grid::BitGrid;
use super::plane::{for_each_total, vectors};
use super::window::{Slab, Stripe, stripe_width, window_planes};
use crate::cubes::engines::adders::{Bits, Circuit, Stored};

/// A rectangle of the new array of planes × words.
pub struct Task<'a> {
    pub out: ArrayViewMut2<'a, u64>,
    /// The indices along the first outer axis that `out` covers.
    pub slabs: Range<usize>,
    /// The vectors of each plane that `out` covers.
    pub vectors: Range<usize>,
}

/// A cycle of a world that is one plane: totals and rule in a single pass.
#[inline(always)]
pub fn flat<S: Simd>(simd: S, old: &BitGrid, rule: &impl Circuit, mut task: Task<'_>) {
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
/// `sources` has, for each plane of a new slab, the plane of the old slab at the same place.
#[inline(always)]
pub fn deep<S: Simd, const P: usize>(
    simd: S,
    old: &BitGrid,
    rule: &impl Circuit,
    sources: &[Option<usize>],
    scratch: &mut Vec<Stored>,
    mut task: Task<'_>,
) {
    let width = stripe_width(sources.len() as f64, P).min(task.vectors.len());
    let needed = P * width * window_planes(&old.outer) as usize;
    if scratch.len() < needed {
        *scratch = Vec::new();
        scratch.resize(needed.max(256), Stored::default());
    }
    let (span, words) = (old.outer[0], old.plane.words());
    let slab_words = old.body.len() / span.len;

    for start in task.vectors.clone().step_by(width) {
        let count = width.min(task.vectors.end - start);
        let stripe = Stripe::<S, P> { simd, old, count };
        let at = old.body.start + start * LANES;
        let slab = Slab { axes: &old.outer, at, words: old.body.len() };
        let window = (sources.len() * count, scratch.as_chunks_mut().0);
        stripe.slide(
            slab,
            task.slabs.clone(),
            window,
            #[inline(always)]
            |index, [a, b, c]| {
                let centre = index.checked_sub(span.lead()).filter(|&centre| centre < span.len);
                for (plane, source) in sources.iter().enumerate() {
                    let row = (index - task.slabs.start) * sources.len() + plane;
                    let out =
                        &mut row_vectors(&mut task.out, row)[start - task.vectors.start..][..count];
                    let from = plane * count;
                    let (a, b, c) = (&a[from..][..count], &b[from..][..count], &c[from..][..count]);
                    // A plane that is new has no live cells: any will do, masked out.
                    let was =
                        centre.zip(*source).map(|(slab, plane)| slab * slab_words + plane * words);
                    let alive = vectors(&old.buffer, at + was.unwrap_or(0), count);
                    let mask = Bits::splat(simd, if was.is_some() { u64::MAX } else { 0 });
                    for i in 0..count {
                        let total = stripe.add(&a[i], &b[i], &c[i]);
                        let alive = Bits::load_array_ref(simd, &alive[i]) & mask;
                        rule.next(simd, total, alive).store_array(&mut out[i]);
                    }
                }
            },
        );
    }
}
