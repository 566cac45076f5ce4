//! Sums the totals along the outer axes, in an order that keeps them in the cache.
//!
//! A window of three layers slides along each outer axis, and their sum is the total for the middle
//! one. Each of those layers has itself been summed over all the later axes, by recursion. To keep
//! the windows small, only a chunk of each plane's vectors is processed at a time.

use std::ops::Range;

use fearless_simd::Simd;

use super::frame::{LANES, OuterAxis};
use super::grid::BitGrid;
use super::plane::for_each_total;
use crate::cubes::Edge;
use crate::cubes::engines::adders::{Bits, Stored, add_saturating, load, store};

/// The number of vectors in a chunk, chosen so that the outermost window fits in the cache.
pub fn chunk_len(layer_planes: f64, bits: usize) -> usize {
    const CACHE: f64 = 128.0 * 1024.0;
    ((CACHE / (3.0 * layer_planes * (bits * size_of::<Stored>()) as f64)) as usize).max(8)
}

/// The number of planes in all the windows together, for a cycle that starts with these `outer` axes.
pub fn window_planes(outer: &[OuterAxis]) -> f64 {
    3.0 * outer.iter().skip(1).fold(1.0, |planes, axis| planes * axis.grown(1).len as f64 + 1.0)
}

/// Computes the totals for one range of vectors, which is the same in every plane.
#[derive(Clone, Copy)]
pub struct Chunk<'a, S, const P: usize> {
    pub simd: S,
    pub old: &'a BitGrid,
    /// The number of vectors taken from each plane.
    pub count: usize,
}

/// A subarray of the old world: it has all of `axes`, at one index of each earlier axis.
pub struct Subarray<'a> {
    pub axes: &'a [OuterAxis],
    /// The index of the chunk's first word in the subarray's first plane.
    pub at: usize,
    pub words: usize,
}

type StoredTotals<const P: usize> = [[Stored; P]];

impl<S: Simd, const P: usize> Chunk<'_, S, P> {
    /// Slides a window along the subarray's first axis, over the new indices in `range`. It calls `emit`
    /// with one or more of those indices, and the totals of the layers before, at and after them. Each
    /// layer takes `len` entries of `scratch`.
    #[inline(always)]
    pub fn slide(
        self,
        part: Subarray<'_>,
        range: Range<usize>,
        (len, scratch): (usize, &mut StoredTotals<P>),
        mut emit: impl FnMut(Range<usize>, [&StoredTotals<P>; 3]),
    ) {
        let (axis, inner) = (part.axes[0], &part.axes[1..]);
        let words = part.words / axis.len;
        if inner.is_empty()
            && words == len * LANES
            && axis.edge.is_none()
            && let Some(layers) = scratch.get_mut(..(axis.grown(1).len + 2) * len)
        {
            // A short row of small planes is quicker to sum all at once, as three shifted slices.
            let (front, rest) = layers.split_at_mut((1 + axis.front_growth()) * len);
            let (middle, back) = rest.split_at_mut(axis.len * len);
            self.plane_totals(part.at, middle);
            back.fill([Stored::default(); P]);
            front.copy_from_slice(if axis.folded {
                &rest[len..2 * len]
            } else {
                &rest[axis.len * len..]
            });
            let shifted = |by: usize| &layers[(range.start + by) * len..];
            return emit(range.clone(), [shifted(0), shifted(1), shifted(2)]);
        }
        let (mut before, scratch) = scratch.split_at_mut(len);
        let (mut middle, scratch) = scratch.split_at_mut(len);
        let (mut after, scratch) = scratch.split_at_mut(len);

        // `ahead` is two more than the index to emit, so the first two iterations only fill the window.
        for (done, ahead) in (range.start..range.end + 2).enumerate() {
            match axis.source(ahead) {
                // On a torus of one or two layers, the window already holds the next layer.
                Some(_) if axis.len <= 2 && axis.edge == Some(Edge::Wrap) && done >= axis.len => {
                    after.copy_from_slice(if axis.len == 1 { middle } else { before });
                }
                Some(index) => {
                    let part = Subarray { axes: inner, at: part.at + index * words, words };
                    self.totals(part, after, scratch);
                }
                // The layer before a mirror is never read.
                None if axis.folded && ahead == 0 => {}
                None => after.fill([Stored::default(); P]),
            }
            if done >= 2 {
                let at_mirror = axis.folded && ahead == 2;
                emit(ahead - 2..ahead - 1, [if at_mirror { after } else { before }, middle, after]);
            }
            (before, middle, after) = (middle, after, before);
        }
    }

    /// Writes the totals over all the axes of `part`. The result is larger, by one cycle's growth.
    #[inline(always)]
    fn totals(self, part: Subarray<'_>, out: &mut StoredTotals<P>, scratch: &mut StoredTotals<P>) {
        if part.axes.is_empty() {
            self.plane_totals(part.at, &mut out[..self.count]);
        } else {
            self.outer_totals(part, out, scratch);
        }
    }

    /// Writes the 3 × 3 totals of the vectors from word `at` on.
    #[inline(always)]
    fn plane_totals(self, at: usize, out: &mut StoredTotals<P>) {
        for_each_total(
            self.simd,
            self.old,
            at,
            out.len(),
            #[inline(always)]
            |i, total| {
                store(total, &mut out[i]);
            },
        );
    }

    /// The recursive case. It cannot be inlined, so it has to enable the vector instructions again.
    fn outer_totals(
        self,
        part: Subarray<'_>,
        out: &mut StoredTotals<P>,
        scratch: &mut StoredTotals<P>,
    ) {
        // A world may have thousands of axes of one layer, and a call for each would overflow the
        // stack. Between walls, such an axis adds nothing, and on a torus it triples the totals.
        let is_thin = |axis: &&OuterAxis| axis.len == 1 && axis.edge.is_some();
        let thin_count = part.axes[..part.axes.len() - 1].iter().take_while(is_thin).count();
        let (thin, axes) = part.axes.split_at(thin_count);
        let part = Subarray { axes, ..part };
        self.simd.vectorize(
            #[inline(always)]
            || {
                let layers = part.axes[0].grown(1).len;
                let len = out.len() / layers;
                self.slide(
                    part,
                    0..layers,
                    (len, scratch),
                    #[inline(always)]
                    |indices, [a, b, c]| {
                        let out = &mut out[indices.start * len..indices.end * len];
                        let (a, b, c) = (&a[..out.len()], &b[..out.len()], &c[..out.len()]);
                        for i in 0..out.len() {
                            store(self.add(&a[i], &b[i], &c[i]), &mut out[i]);
                        }
                    },
                );
                for _ in thin.iter().filter(|axis| axis.edge == Some(Edge::Wrap)) {
                    for total in &mut *out {
                        store(self.add(total, total, total), total);
                    }
                }
            },
        );
    }

    #[inline(always)]
    pub fn add(self, a: &[Stored; P], b: &[Stored; P], c: &[Stored; P]) -> [Bits<S>; P] {
        add_saturating(self.simd, [load(self.simd, a), load(self.simd, b), load(self.simd, c)])
    }
}
