//! The sums along the outer axes, streamed so that they stay in cache.
//!
//! Along each axis a window of three slabs slides, and each slab is the finished sum over all the
//! axes inside it. Only a stripe of vectors from each plane goes through at a time.

use std::ops::Range;

use fearless_simd::Simd;

use super::frame::Span;
use super::grid::BitGrid;
use super::plane::for_each_total;
use crate::cubes::Edge;
use crate::cubes::engines::adders::{Bits, Stored, add_saturating, load, store};

/// How many vectors of each plane go through at a time, so that the outermost window fits in cache.
pub fn stripe_width(slab_planes: f64, bits: usize) -> usize {
    const CACHE: f64 = 128.0 * 1024.0;
    ((CACHE / (3.0 * slab_planes * (bits * size_of::<Stored>()) as f64)) as usize).max(8)
}

/// The planes in the windows of all the outer axes together, for a cycle that starts from `outer`.
pub fn window_planes(outer: &[Span]) -> f64 {
    3.0 * outer.iter().skip(1).fold(1.0, |planes, span| planes * span.grown(1).len as f64 + 1.0)
}

/// The sums for one range of vectors, taken in every plane.
#[derive(Clone, Copy)]
pub struct Stripe<'a, S, const P: usize> {
    pub simd: S,
    pub old: &'a BitGrid,
    /// The vectors taken from each plane.
    pub count: usize,
}

/// A part of the old world: all of `axes`, at one index of each axis outside them.
#[derive(Clone, Copy)]
pub struct Slab<'a> {
    pub axes: &'a [Span],
    /// The stripe's first word in the slab's first plane.
    pub at: usize,
    pub words: usize,
}

type StoredTotals<const P: usize> = [[Stored; P]];

impl<S: Simd, const P: usize> Stripe<'_, S, P> {
    /// Slides a window along the slab's first axis, and calls `emit` with each new index in `range`
    /// and the totals of the three inner slabs around it. Each has `len` entries, cut from `scratch`.
    #[inline(always)]
    pub fn slide(
        self,
        slab: Slab<'_>,
        range: Range<usize>,
        (len, scratch): (usize, &mut StoredTotals<P>),
        mut emit: impl FnMut(usize, [&StoredTotals<P>; 3]),
    ) {
        let (span, inner) = (slab.axes[0], &slab.axes[1..]);
        let words = slab.words / span.len;
        let (mut before, scratch) = scratch.split_at_mut(len);
        let (mut middle, scratch) = scratch.split_at_mut(len);
        let (mut after, scratch) = scratch.split_at_mut(len);

        // `ahead` is two more than the index to emit, so the first two turns only fill the window.
        for (turns, ahead) in (range.start..range.end + 2).enumerate() {
            match span.source(ahead) {
                // Around a torus of one slab or two, the window already holds the next.
                Some(_) if span.len <= 2 && span.edge == Some(Edge::Wrap) && turns >= span.len => {
                    after.copy_from_slice(if span.len == 1 { middle } else { before });
                }
                Some(index) => {
                    let slab = Slab { axes: inner, at: slab.at + index * words, words };
                    self.totals(slab, after, scratch);
                }
                None => after.fill([Stored::default(); P]),
            }
            if turns >= 2 {
                let at_mirror = span.folded && ahead == 2;
                emit(ahead - 2, [if at_mirror { after } else { before }, middle, after]);
            }
            (before, middle, after) = (middle, after, before);
        }
    }

    /// Writes the totals over all the axes of `slab`, which grows by a cycle as it does so.
    #[inline(always)]
    fn totals(self, slab: Slab<'_>, out: &mut StoredTotals<P>, scratch: &mut StoredTotals<P>) {
        if slab.axes.is_empty() {
            let out = &mut out[..self.count];
            for_each_total(
                self.simd,
                self.old,
                slab.at,
                self.count,
                #[inline(always)]
                |i, total| {
                    store(total, &mut out[i]);
                },
            );
        } else {
            self.outer_totals(slab, out, scratch);
        }
    }

    /// The recursive case, which cannot be inlined and so selects the instruction set again.
    fn outer_totals(
        self,
        slab: Slab<'_>,
        out: &mut StoredTotals<P>,
        scratch: &mut StoredTotals<P>,
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let slabs = slab.axes[0].grown(1).len;
                let len = out.len() / slabs;
                self.slide(
                    slab,
                    0..slabs,
                    (len, scratch),
                    #[inline(always)]
                    |index, [a, b, c]| {
                        let (out, a, b, c) =
                            (&mut out[index * len..][..len], &a[..len], &b[..len], &c[..len]);
                        for i in 0..len {
                            store(self.add(&a[i], &b[i], &c[i]), &mut out[i]);
                        }
                    },
                );
            },
        );
    }

    #[inline(always)]
    pub fn add(self, a: &[Stored; P], b: &[Stored; P], c: &[Stored; P]) -> [Bits<S>; P] {
        add_saturating(self.simd, [load(self.simd, a), load(self.simd, b), load(self.simd, c)])
    }
}
