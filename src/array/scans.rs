//! Scans, which keep every partial result along an axis, and reductions, which keep the last.

use std::ops::Add;

use ndarray::{Array, ArrayRef, Axis, Dimension, RemoveAxis};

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
    array.accumulate_axis_inplace(axis, |&before, now| *now |= before);
    array
}

/// Whether every value along `axis` is true: `a.all(axis)`.
///
/// ```
/// # use overcompute::{array::all, ndarray::{array, Axis}};
/// assert_eq!(all(&array![[true, true], [true, false]], Axis(1)), array![true, false]);
/// ```
pub fn all<D: RemoveAxis>(array: &ArrayRef<bool, D>, axis: Axis) -> Array<bool, D::Smaller> {
    array.fold_axis(axis, true, |&all, &value| all & value)
}

/// Whether some value along `axis` is true: `a.any(axis)`.
///
/// ```
/// # use overcompute::{array::any, ndarray::{array, Axis}};
/// assert_eq!(any(&array![[true, false], [false, false]], Axis(1)), array![true, false]);
/// ```
pub fn any<D: RemoveAxis>(array: &ArrayRef<bool, D>, axis: Axis) -> Array<bool, D::Smaller> {
    array.fold_axis(axis, false, |&any, &value| any | value)
}
