//! Sums over the cells around each cell.
//!
//! All but [`shifted_sum`] sum only the windows that lie wholly inside the array, which is NumPy's
//! "valid" mode. So the result is smaller, and is empty where no window fits. Pad first to keep the
//! shape.

use fearless_simd::dispatch;
use ndarray::{Array, ArrayRef, Axis, Dimension, LinalgScalar, Slice};

use super::layout::{advance, in_order, map_blocks};
use crate::simd;

/// Each cell plus the cells before and after it along `axis`. Sums stop at 255 and do not wrap.
///
/// ```
/// # use overcompute::{array::shifted_sum, ndarray::{array, Axis}};
/// assert_eq!(shifted_sum(&array![1, 2, 0, 200, 90], Axis(0)), array![3, 3, 202, 255, 255]);
/// ```
pub fn shifted_sum<D: Dimension>(array: &ArrayRef<u8, D>, axis: Axis) -> Array<u8, D> {
    if array.len_of(axis) < 2 || array.is_empty() {
        return array.to_owned();
    }
    /// So many cells stay in the nearest cache, from their sums to the mending of their ends.
    const PIECE: usize = 8 << 10;
    let array = in_order(array);
    let step: usize = array.shape()[axis.index() + 1..].iter().product();
    let block = step * array.len_of(axis);
    let mut sums = Vec::with_capacity(array.len());
    for cells in array.as_slice().expect("standard layout").chunks(PIECE.next_multiple_of(block)) {
        let done = sums.len();
        sums.resize(done + cells.len(), 0);
        sum_threes(cells, step, &mut sums[done..]);
        sum_ends(cells, step, block, &mut sums[done..]);
    }
    Array::from_shape_vec(array.raw_dim(), sums).expect("a sum for each cell")
}

/// The sums of [`shifted_sum`], but for wrong ones at the two ends of the axis.
///
/// In memory, a cell's neighbours along the axis lie `step` before it and `step` after it. So three
/// shifted slices add up in one long pass, however short the array's rows are.
fn sum_threes(cells: &[u8], step: usize, sums: &mut [u8]) {
    let threes = cells.iter().zip(&cells[step..]).zip(&cells[2 * step..]);
    let middle = sums[step..].iter_mut().zip(threes);
    dispatch!(simd::level(), _ => for (sum, ((&a, &b), &c)) in middle {
        *sum = a.saturating_add(b).saturating_add(c);
    });
}

/// The cells at each end of the axis have only one neighbour. A `block` goes from one end to the other.
fn sum_ends(cells: &[u8], step: usize, block: usize, sums: &mut [u8]) {
    for (end, beside) in [(0, step), (block - step, block - 2 * step)] {
        let blocks = sums.chunks_exact_mut(block).zip(cells.chunks_exact(block));
        if step == 1 {
            // The loop below gives the same, but costs more to start than one cell does.
            blocks.for_each(|(sums, cells)| sums[end] = cells[end].saturating_add(cells[beside]));
            continue;
        }
        for (sums, cells) in blocks {
            let pairs = cells[end..].iter().zip(&cells[beside..]);
            for (sum, (&own, &other)) in sums[end..][..step].iter_mut().zip(pairs) {
                *sum = own.saturating_add(other);
            }
        }
    }
}

/// The sum of every `width` cells in a line along `axis`, which gets shorter by `width - 1`:
/// `sliding_window_view(a, width, axis).sum(-1)`.
///
/// A wide window costs little more than a narrow one, because it is a running sum. With floats that
/// has the faults of a difference of `np.cumsum`s: rounding, an infinity or a NaN can carry on along
/// the axis. [`weighted_sum`] adds each window afresh.
///
/// ```
/// # use overcompute::{array::window_sum, ndarray::{array, Axis}};
/// assert_eq!(window_sum(&array![1, 2, 3, 4, 5], Axis(0), 3), array![6, 9, 12]);
/// ```
///
/// # Panics
/// If `width` is 0.
pub fn window_sum<A: LinalgScalar, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    width: usize,
) -> Array<A, D> {
    /// Fewer sums than this, side by side, leave the processor's vectors idle.
    const SIDE_BY_SIDE: usize = 32;
    assert!(width > 0, "a window is at least one cell wide");
    let length = array.len_of(axis).saturating_sub(width - 1);
    let mut spare = [Vec::new(), Vec::new()];
    map_blocks(array, axis, length, |block, step, result| match width {
        1 => result.extend_from_slice(block),
        4.. if step >= SIDE_BY_SIDE => slide(block, step, width, &mut spare[0], result),
        _ => {
            let done = result.len();
            result.resize(done + length * step, A::zero());
            double(block, step, width, &mut spare, &mut result[done..], A::add);
        }
    })
}

/// Window sums as a running sum: add the row that enters the window, and subtract the row that leaves.
/// Rows are `step` long, and all the cells of one go at once.
fn slide<A: LinalgScalar>(
    block: &[A],
    step: usize,
    width: usize,
    sums: &mut Vec<A>,
    result: &mut Vec<A>,
) {
    sums.clear();
    sums.resize(step, A::zero());
    let (first, rest) = block.split_at(width * step);
    for row in first.chunks_exact(step) {
        sums.iter_mut().zip(row).for_each(|(sum, &cell)| *sum = *sum + cell);
    }
    result.extend_from_slice(sums);
    for (leaving, entering) in block.chunks_exact(step).zip(rest.chunks_exact(step)) {
        for ((sum, &leaves), &enters) in sums.iter_mut().zip(leaving).zip(entering) {
            *sum = *sum - leaves + enters;
        }
        result.extend_from_slice(sums);
    }
}

/// Window sums by doubling: a window is two of half its width, and one more cell if it is odd. So
/// widths 2, 5 and 11 take three passes. Along the last axis that beats a running sum, in which each
/// cell waits for the one before.
#[inline(always)]
pub(crate) fn double<A: Copy>(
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

/// The sum of every box that reaches `range` cells each way from its middle. Each axis gets shorter by
/// `2 * range`: `sliding_window_view(a, [2 * range + 1] * a.ndim)`, summed over the window's axes.
///
/// It is a [`window_sum`] along each axis in turn, and what that says of floats holds here.
///
/// ```
/// # use overcompute::{array::box_sum, ndarray::array};
/// assert_eq!(box_sum(&array![[1, 1, 0, 0], [1, 1, 0, 0], [1, 1, 0, 2]], 1), array![[6, 5]]);
/// ```
pub fn box_sum<A: LinalgScalar, D: Dimension>(array: &ArrayRef<A, D>, range: usize) -> Array<A, D> {
    if array.ndim() == 0 {
        return array.to_owned();
    }
    let width = range.saturating_mul(2).saturating_add(1);
    let first = window_sum(array, Axis(0), width);
    (1..array.ndim()).fold(first, |sums, axis| window_sum(&sums, Axis(axis), width))
}

/// The sum of one shifted slice for each weight, times that weight. An axis gets shorter by one less
/// than the weights are long: `np.tensordot(sliding_window_view(a, w.shape), w, a.ndim)`, which SciPy
/// calls `correlate`. A weight of 0 costs nothing, and its cells are not read.
///
/// ```
/// # use overcompute::{array::weighted_sum, ndarray::array};
/// let second_difference = array![1.0, -2.0, 1.0];
/// assert_eq!(weighted_sum(&array![0.0, 1.0, 4.0, 9.0], &second_difference), array![2.0, 2.0]);
/// ```
///
/// # Panics
/// If `weights` is empty, or has another number of axes.
pub fn weighted_sum<A: LinalgScalar + PartialEq, D: Dimension>(
    array: &ArrayRef<A, D>,
    weights: &ArrayRef<A, D>,
) -> Array<A, D> {
    assert!(!weights.is_empty(), "there is at least one weight");
    assert_eq!(array.ndim(), weights.ndim(), "the weights have as many axes as the array");
    let mut shape = array.raw_dim();
    for (length, width) in shape.slice_mut().iter_mut().zip(weights.shape()) {
        *length = length.saturating_sub(width - 1);
    }
    let mut sums = Array::zeros(shape.clone());
    let mut offset = vec![0; array.ndim()];
    for &weight in weights.iter() {
        if weight != A::zero() && !sums.is_empty() {
            let shifted = array.slice_each_axis(|along| {
                let axis = along.axis.index();
                Slice::from(offset[axis]..offset[axis] + shape[axis])
            });
            if weight == A::one() {
                sums.zip_mut_with(&shifted, |sum, &cell| *sum = *sum + cell);
            } else {
                sums.scaled_add(weight, &shifted);
            }
        }
        advance(&mut offset, weights.shape());
    }
    sums
}
