//! The sums of a grid, from a window that slides along its first axis.
//!
//! A *layer* is all the cells at one index of that axis: in a plane, a row. The window holds the few
//! padded layers that the cells of one layer can see, so it stays in the cache however large the grid
//! is. They lie in one flat buffer, where each neighbour is a slice that is shifted by so many cells.
//!
//! ```text
//! | the layers, as a ring | running sums of columns | two places for the sums of a box |
//! ```

use fearless_simd::dispatch;
use indexmap::IndexSet;
use ndarray::ArrayD;
use num_traits::{One, Zero};

use super::neighbourhood::Shape;
use super::{Neighbourhood, Summand};
use crate::array::{offsets, strides};
use crate::simd;

/// A column of the neighbourhood that is any taller is quicker to keep as a running sum.
const TALLEST_ADDED_UP: usize = 3;
/// A box of any more cells is quicker to sum one axis at a time.
const LARGEST_ADDED_UP: u128 = 9;

pub(super) struct Window<S: Summand> {
    buffer: Vec<S>,
    /// The cells of a padded layer, and of the ring.
    layer: usize,
    ring: usize,
    /// The layers that the neighbourhood covers.
    height: usize,
    /// How far the ring has turned. The places below are those before its first turn, when the layer
    /// that has just left the window comes first and the newest last.
    turned: usize,
    /// The slices that are added as they are, those that have a weight, and one that is taken away.
    added: Vec<usize>,
    weighted: Vec<(usize, S::Weight)>,
    taken_away: Option<usize>,
    /// For each running sum, the layer that enters it and the layer that leaves.
    columns: Vec<[usize; 2]>,
    /// For a box, the step and the width along each axis of a layer.
    box_axes: Vec<(usize, usize)>,
    spare: [Vec<S>; 2],
}

impl<S: Summand> Window<S> {
    /// For a grid of this `rank`, whose layers have the shape `padded`, and a neighbourhood that
    /// covers `height` of them. It is asked for the sums of at most `longest` cells at a time.
    pub fn new(
        neighbourhood: &Neighbourhood<S::Weight>,
        rank: usize,
        (height, padded): (usize, &[usize]),
        longest: usize,
    ) -> Self {
        let layer: usize = padded.iter().product();
        let mut window = Self {
            buffer: Vec::new(),
            layer,
            ring: (height + 1) * layer,
            height,
            turned: 0,
            added: Vec::new(),
            weighted: Vec::new(),
            taken_away: None,
            columns: Vec::new(),
            box_axes: Vec::new(),
            spare: Default::default(),
        };
        // With floats, a running sum would carry rounding errors and NaNs along.
        let is_exact = S::MOST.is_some();
        match neighbourhood.0 {
            Shape::Box { range, has_middle }
                if is_exact && neighbourhood.total_weight(rank) > LARGEST_ADDED_UP =>
            {
                window.plan_box(range, has_middle, strides(padded));
            }
            _ => window.plan_columns(&neighbourhood.to_weights(rank), padded, is_exact),
        }
        let places = window.columns.len() + window.box_axes.len().min(2);
        window.buffer = vec![S::ZERO; window.ring + places * layer + longest];
        window
    }

    /// A box is a running sum along the first axis, and then a window sum along each of the others.
    fn plan_box(&mut self, range: usize, has_middle: bool, strides: Vec<usize>) {
        self.columns = vec![[self.height * self.layer, 0]];
        self.added = vec![self.box_place(strides.len())];
        let middle = (self.height / 2 + 1) * self.layer + range * strides.iter().sum::<usize>();
        self.taken_away = (!has_middle).then_some(middle);
        self.box_axes = strides.into_iter().map(|step| (step, 2 * range + 1)).collect();
    }

    /// Where the sums of a box lie after so many window sums: first in the running sum, and then by
    /// turns in the two places after it.
    fn box_place(&self, done: usize) -> usize {
        let index = if done == 0 { 0 } else { 1 + (done - 1) % 2 };
        self.ring + index * self.layer
    }

    /// Any other shape is a bundle of columns along the first axis. Those with the same top and bottom
    /// are shifted slices of one running sum.
    fn plan_columns(&mut self, weights: &ArrayD<S::Weight>, padded: &[usize], is_exact: bool) {
        // Each index of the other axes has a column. In a line, every cell is one.
        let other_axes = &weights.shape()[usize::from(weights.ndim() > 1)..];
        let offsets = offsets(other_axes, &strides(padded));
        let weights = weights.to_shape((self.height, offsets.len())).expect("the same weights");
        let mut columns = IndexSet::new();
        for (column, offset) in weights.columns().into_iter().zip(offsets) {
            let mut above = 0;
            for run in column.to_vec().chunk_by(PartialEq::eq) {
                let bottom = above + run.len() * self.layer;
                if is_exact && run.len() > TALLEST_ADDED_UP && !run[0].is_zero() {
                    let (index, _) = columns.insert_full([bottom, above]);
                    self.add(self.ring + index * self.layer + offset, run[0]);
                } else {
                    for down in 1..=run.len() {
                        self.add(above + down * self.layer + offset, run[0]);
                    }
                }
                above = bottom;
            }
        }
        self.columns = columns.into_iter().collect();
    }

    fn add(&mut self, place: usize, weight: S::Weight) {
        if weight.is_one() {
            self.added.push(place);
        } else if !weight.is_zero() {
            self.weighted.push((place, weight));
        }
    }

    /// Starts the running sums afresh.
    pub fn clear(&mut self) {
        if !self.columns.is_empty() {
            self.buffer.fill(S::ZERO);
        }
    }

    /// Moves on by a layer, and gives the place for the new one.
    #[inline(always)]
    pub fn slide(&mut self) -> &mut [S] {
        self.turned = self.now(self.layer);
        let newest = self.now(self.height * self.layer);
        &mut self.buffer[newest..][..self.layer]
    }

    /// Where a `place` lies now. One beyond the ring never moves.
    #[inline(always)]
    fn now(&self, place: usize) -> usize {
        let moved = place + self.turned;
        let in_ring = if moved < self.ring { moved } else { moved.wrapping_sub(self.ring) };
        if place < self.ring { in_ring } else { place }
    }

    /// Takes the new layer into the running sums, and sums the box if the window `is_full`.
    #[inline(always)]
    pub fn take_in(&mut self, is_full: bool) {
        if !self.columns.is_empty() {
            self.sum_columns(is_full);
        }
    }

    /// This is compiled once for each type, and not again for each rule.
    #[inline(never)]
    fn sum_columns(&mut self, is_full: bool) {
        let layer = self.layer;
        dispatch!(simd::level(), _ => {
            for (index, column) in self.columns.iter().enumerate() {
                let [entering, leaving] = column.map(|place| self.now(place));
                let (ring, running) = self.buffer.split_at_mut(self.ring);
                let sums = &mut running[index * layer..][..layer];
                let changes = ring[entering..].iter().zip(&ring[leaving..]);
                for (sum, (&enters, &leaves)) in sums.iter_mut().zip(changes) {
                    *sum = sum.plus(enters).minus(leaves);
                }
            }
            for (done, &(step, width)) in self.box_axes.iter().enumerate().filter(|_| is_full) {
                let [from, to] = [self.box_place(done), self.box_place(done + 1)];
                let places = [from..from + layer, to..to + layer];
                let [cells, sums] = self.buffer.get_disjoint_mut(places).expect("two places");
                double(cells, step, width, &mut self.spare, sums, S::plus);
            }
        });
    }

    /// The sums of `N` cells in a row. The neighbourhood of the first has its `corner` so far into a
    /// layer. So few stay in the processor's registers, while one slice after another is added.
    #[inline(always)]
    pub fn sums<const N: usize>(&self, corner: usize) -> [S; N] {
        let shifted = &self.buffer[corner..];
        let slice = |place: usize| &shifted[self.now(place)..][..N];
        let mut sums = [S::ZERO; N];
        for &place in &self.added {
            update(&mut sums, slice(place), S::plus);
        }
        for &(place, weight) in &self.weighted {
            update(&mut sums, slice(place), |sum, value| sum.plus(value.times(weight)));
        }
        if let Some(place) = self.taken_away {
            update(&mut sums, slice(place), S::minus);
        }
        sums
    }
}

#[inline(always)]
fn update<S: Copy, const N: usize>(sums: &mut [S; N], values: &[S], with: impl Fn(S, S) -> S) {
    for index in 0..N {
        sums[index] = with(sums[index], values[index]);
    }
}

/// Window sums by doubling: a window is two of half its width, and one more cell if it is odd. So
/// widths 2, 5 and 11 take three passes. Along the last axis that beats a running sum, in which each
/// cell waits for the one before.
#[inline(always)]
fn double<A: Copy>(
    block: &[A],
    step: usize,
    width: usize,
    [narrower, wider]: &mut [Vec<A>; 2],
    result: &mut [A],
    add: impl Fn(A, A) -> A,
) {
    for passes_left in (0..width.ilog2()).rev() {
        let whole = width >> passes_left;
        let half = whole / 2;
        let halves = if half == 1 { block } else { &narrower[..] };
        let halves = &halves[..block.len() - (half - 1) * step];
        let pairs = halves.iter().zip(&halves[half * step..]);
        if passes_left > 0 {
            wider.resize(block.len(), block[0]);
        }
        let sums = if passes_left == 0 { &mut *result } else { &mut *wider }.iter_mut().zip(pairs);
        if whole == 2 * half {
            sums.for_each(|(sum, (&a, &b))| *sum = add(a, b));
        } else {
            let sums = sums.zip(&block[2 * half * step..]);
            sums.for_each(|((sum, (&a, &b)), &last)| *sum = add(add(a, b), last));
        }
        std::mem::swap(narrower, wider);
    }
}
