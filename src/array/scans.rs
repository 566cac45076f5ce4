//! Scans, which keep every partial result along an axis, and reductions, which keep the last.

use std::ops::Add;

use fearless_simd::dispatch;
use ndarray::{Array, ArrayRef, Axis, Dimension, RemoveAxis, ShapeBuilder};

use super::layout::step_in_memory;
use crate::simd;

/// Each value becomes `combine(result before it, value)` along `axis`, and the first stays:
/// `ufunc.accumulate(a, axis)`, as in `np.maximum.accumulate`.
///
/// ```
/// # use overcompute::{array::scan, ndarray::{array, Axis}};
/// assert_eq!(scan(&array![2, 1, 5, 3], Axis(0), |&a, &b| a.max(b)), array![2, 2, 5, 5]);
/// ```
pub fn scan<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    mut combine: impl FnMut(&A, &A) -> A,
) -> Array<A, D> {
    let mut result = array.to_owned();
    result.accumulate_axis_inplace(axis, |before, now| *now = combine(before, now));
    result
}

/// The sum of all values so far along `axis`: `np.cumsum(a, axis)`.
///
/// ```
/// # use overcompute::{array::running_sum, ndarray::{array, Axis}};
/// assert_eq!(running_sum(&array![[1, 2], [3, 4]], Axis(1)), array![[1, 3], [3, 7]]);
/// ```
pub fn running_sum<A: Clone + Add<Output = A>, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
) -> Array<A, D> {
    scan(array, axis, |sum, value| sum.clone() + value.clone())
}

/// True from the first true value along `axis` onwards: `np.logical_or.accumulate(a, axis)`.
///
/// ```
/// # use overcompute::{array::cumulative_or, ndarray::{array, Axis}};
/// assert_eq!(cumulative_or(array![false, true, false], Axis(0)), array![false, true, true]);
/// ```
pub fn cumulative_or<D: Dimension>(mut array: Array<bool, D>, axis: Axis) -> Array<bool, D> {
    accumulate(&mut array, axis, |before, now| before | now);
    array
}

/// Whether every value along `axis` is true: `a.all(axis)`.
///
/// ```
/// # use overcompute::{array::all, ndarray::{array, Axis}};
/// assert_eq!(all(&array![[true, true], [true, false]], Axis(1)), array![true, false]);
/// ```
pub fn all<D: RemoveAxis>(array: &ArrayRef<bool, D>, axis: Axis) -> Array<bool, D::Smaller> {
    reduce(array, axis, true, |all, value| all & value)
}

/// Whether some value along `axis` is true: `a.any(axis)`.
///
/// ```
/// # use overcompute::{array::any, ndarray::{array, Axis}};
/// assert_eq!(any(&array![[true, false], [false, false]], Axis(1)), array![true, false]);
/// ```
pub fn any<D: RemoveAxis>(array: &ArrayRef<bool, D>, axis: Axis) -> Array<bool, D::Smaller> {
    reduce(array, axis, false, |any, value| any | value)
}

/// ndarray's `accumulate_axis_inplace`, a whole layer of memory at a time and on vectors.
pub(crate) fn accumulate<A: Copy, D: Dimension>(
    array: &mut ArrayRef<A, D>,
    axis: Axis,
    combine: impl Fn(A, A) -> A,
) {
    let Some(step) = step_in_memory(array, axis) else {
        return array.accumulate_axis_inplace(axis, |&before, now| *now = combine(before, *now));
    };
    let block = step * array.len_of(axis);
    let cells = array.as_slice_memory_order_mut().expect("one stretch of memory");
    dispatch!(simd::level(), _ => for block in cells.chunks_exact_mut(block) {
        let (mut before, later) = block.split_at_mut(step);
        for layer in later.chunks_exact_mut(step) {
            for (now, &before) in layer.iter_mut().zip(&*before) {
                *now = combine(before, *now);
            }
            before = layer;
        }
    });
}

/// ndarray's `fold_axis`, likewise. That always gives standard layout, and so goes cell by cell
/// through an array in any other. Here the axes that remain keep their order in memory.
pub(crate) fn reduce<A: Copy, D: RemoveAxis>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    start: A,
    combine: impl Fn(A, A) -> A,
) -> Array<A, D::Smaller> {
    let Some(step) = step_in_memory(array, axis) else {
        return array.fold_axis(axis, start, |&so_far, &value| combine(so_far, value));
    };
    let length = array.len_of(axis);
    let cells = array.as_slice_memory_order().expect("one stretch of memory");
    let mut results = vec![start; cells.len() / length];
    let blocks = cells.chunks_exact(step * length).zip(results.chunks_exact_mut(step));
    dispatch!(simd::level(), _ => for (block, results) in blocks {
        if let [result] = results {
            *result = block.iter().copied().fold(start, &combine);
            continue;
        }
        for layer in block.chunks(step) {
            for (result, &value) in results.iter_mut().zip(layer) {
                *result = combine(*result, value);
            }
        }
    });

    // The axes outside the one that has gone close up.
    let mut strides = array.raw_dim();
    for (new, &old) in strides.slice_mut().iter_mut().zip(array.strides()) {
        *new = if old > array.stride_of(axis) { old as usize / length } else { old as usize };
    }
    let shape = array.raw_dim().remove_axis(axis).strides(strides.remove_axis(axis));
    Array::from_shape_vec(shape, results).expect("a result for each place")
}
