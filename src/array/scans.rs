//! Scans, which keep every partial result along an axis, and reductions, which keep only the last.

use fearless_simd::dispatch;
use ndarray::{Array, ArrayRef, Axis, CowArray, Dimension, RemoveAxis};

use super::Number;
use super::layout::Flat;
use super::number::refuse_overflow;
use crate::{memory, simd};

/// Replaces each value along `axis`, except the first, with `combine(result before it, value)`:
/// `ufunc.accumulate(a, axis)`, as in `np.maximum.accumulate`.
///
/// In plain ndarray, accumulate in a copy:
///
/// ```
/// # use overcompute::{array::scan, ndarray::{Axis, array}};
/// let a = array![2, 1, 5, 3];
/// let mut highest = a.clone();
/// highest.accumulate_axis_inplace(Axis(0), |&before, now| *now = before.max(*now));
///
/// assert_eq!(scan(&a, Axis(0), |&before, &now| before.max(now)), highest);
/// assert_eq!(highest, array![2, 2, 5, 5]);
/// ```
pub fn scan<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    combine: impl FnMut(&A, &A) -> A,
) -> Array<A, D> {
    let (flat, mut cells) = (Flat::new(array), memory::allocate(array.len()));
    cells.extend_from_slice(&flat.cells);
    let mut result = flat.to_array(array.raw_dim(), cells);
    accumulate(&mut result, axis, combine);
    result
}

/// The sum of all values so far along `axis`: `np.cumsum(a, axis)`.
///
/// In plain ndarray, it is a [`scan`] that adds:
///
/// ```
/// # use overcompute::{array::running_sum, ndarray::{Axis, array}};
/// let a = array![[1, 2], [3, 4]];
/// let mut sums = a.clone();
/// sums.accumulate_axis_inplace(Axis(1), |&before, now| *now += before);
///
/// assert_eq!(running_sum(&a, Axis(1)), sums);
/// assert_eq!(sums, array![[1, 3], [3, 7]]);
/// ```
///
/// # Panics
/// If an integer sum overflows.
pub fn running_sum<A: Number, D: Dimension>(array: &ArrayRef<A, D>, axis: Axis) -> Array<A, D> {
    scan(array, axis, |&sum, &value| {
        refuse_overflow::<A>(sum.overflows_with(value));
        sum.plus(value)
    })
}

/// True from the first true value along `axis` onwards: `np.logical_or.accumulate(a, axis)`.
///
/// In plain ndarray, it is a [`scan`] with OR:
///
/// ```
/// # use overcompute::{array::cumulative_or, ndarray::{Axis, array}};
/// let hits = array![false, true, false];
/// let mut marked = hits.clone();
/// marked.accumulate_axis_inplace(Axis(0), |&before, now| *now |= before);
///
/// assert_eq!(cumulative_or(&hits, Axis(0)), marked);
/// assert_eq!(cumulative_or(hits, Axis(0)), array![false, true, true]);
/// ```
///
/// If it is given the array itself, in place of a reference or a view, it reuses that array's memory.
pub fn cumulative_or<'a, D: Dimension>(
    array: impl Into<CowArray<'a, bool, D>>,
    axis: Axis,
) -> Array<bool, D> {
    let (array, or) = (array.into(), |&before: &bool, &now: &bool| before | now);
    if array.is_view() {
        return scan(&array, axis, or);
    }
    let mut array = array.into_owned();
    accumulate(&mut array, axis, or);
    array
}

/// Whether every value along `axis` is true: `a.all(axis)`.
///
/// In plain ndarray, fold the axis with AND:
///
/// ```
/// # use overcompute::{array::all, ndarray::{Axis, array}};
/// let a = array![[true, true], [true, false]];
/// let is_full = a.fold_axis(Axis(1), true, |&all, &value| all & value);
///
/// assert_eq!(all(&a, Axis(1)), is_full);
/// assert_eq!(is_full, array![true, false]);
/// ```
pub fn all<D: RemoveAxis>(array: &ArrayRef<bool, D>, axis: Axis) -> Array<bool, D::Smaller> {
    reduce(array, axis, true, |all, value| all & value)
}

/// Whether some value along `axis` is true: `a.any(axis)`.
///
/// In plain ndarray, fold the axis with OR:
///
/// ```
/// # use overcompute::{array::any, ndarray::{Axis, array}};
/// let a = array![[true, false], [false, false]];
/// let has_one = a.fold_axis(Axis(1), false, |&any, &value| any | value);
///
/// assert_eq!(any(&a, Axis(1)), has_one);
/// assert_eq!(has_one, array![true, false]);
/// ```
pub fn any<D: RemoveAxis>(array: &ArrayRef<bool, D>, axis: Axis) -> Array<bool, D::Smaller> {
    reduce(array, axis, false, |any, value| any | value)
}

/// ndarray's `accumulate_axis_inplace`, vectorised over each contiguous layer of the axis.
pub(crate) fn accumulate<A: Clone, D: Dimension>(
    array: &mut ArrayRef<A, D>,
    axis: Axis,
    mut combine: impl FnMut(&A, &A) -> A,
) {
    let (length, stride) = (array.len_of(axis), array.stride_of(axis));
    let Some(cells) = array.as_slice_memory_order_mut().filter(|_| length > 1 && stride > 0) else {
        return array.accumulate_axis_inplace(axis, |before, now| *now = combine(before, now));
    };
    let stride = stride as usize;
    dispatch!(simd::level(), _ => for section in cells.chunks_exact_mut(stride * length) {
        if stride == 1 {
            // A local copy of the last result stays in a register, so no step waits for a store.
            let mut before = section[0].clone();
            for now in &mut section[1..] {
                before = combine(&before, now);
                *now = before.clone();
            }
            continue;
        }
        let (mut before, later) = section.split_at_mut(stride);
        for layer in later.chunks_exact_mut(stride) {
            for (now, before) in layer.iter_mut().zip(&*before) {
                *now = combine(before, now);
            }
            before = layer;
        }
    });
}

/// ndarray's `fold_axis`, vectorised in the same way. `fold_axis` always gives C order, so it is slow
/// on an array in any other order. Here the remaining axes keep their order in memory.
pub(crate) fn reduce<A: Copy, D: RemoveAxis>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    start: A,
    combine: impl Fn(A, A) -> A,
) -> Array<A, D::Smaller> {
    let (flat, length, mut shape) = (Flat::new(array), array.len_of(axis), array.raw_dim());
    shape[axis.index()] = 1;
    let mut results = vec![start; shape.size()];
    if !array.is_empty() {
        let stride = flat.stride(axis);
        let sections = flat.cells.chunks_exact(stride * length);
        let sections = sections.zip(results.chunks_exact_mut(stride));
        // How many results to keep in registers at a time. That takes several passes over a section,
        // so it pays only if the section stays in the cache.
        let is_cached = stride * length * size_of::<A>() <= 64 << 10;
        let chunk = if is_cached { stride.min(128 / size_of::<A>().max(1)) } else { 0 };
        dispatch!(simd::level(), _ => for (section, results) in sections {
            if let [result] = results {
                *result = section.iter().copied().fold(start, &combine);
            } else if chunk >= 64 {
                fold_in_chunks(section, results, [start; 64], &combine);
            } else if chunk >= 16 {
                fold_in_chunks(section, results, [start; 16], &combine);
            } else if chunk >= 4 {
                fold_in_chunks(section, results, [start; 4], &combine);
            } else {
                for layer in section.chunks(stride) {
                    combine_into(results, layer, &combine);
                }
            }
        });
    }
    flat.to_array(shape, results).remove_axis(axis)
}

/// Folds the layers of `section` into `results`, `N` results at a time.
#[inline(always)]
fn fold_in_chunks<A: Copy, const N: usize>(
    section: &[A],
    results: &mut [A],
    start: [A; N],
    combine: impl Fn(A, A) -> A,
) {
    let stride = results.len();
    // The last chunk overlaps the one before it, so that no values are left for a scalar loop.
    for first in (0..stride).step_by(N).map(|first| first.min(stride - N)) {
        let mut chunk = start;
        for layer in section.chunks(stride) {
            combine_into(&mut chunk, &layer[first..][..N], &combine);
        }
        results[first..][..N].copy_from_slice(&chunk);
    }
}

#[inline(always)]
fn combine_into<A: Copy>(results: &mut [A], values: &[A], combine: impl Fn(A, A) -> A) {
    for (result, &value) in results.iter_mut().zip(values) {
        *result = combine(*result, value);
    }
}
