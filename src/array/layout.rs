//! Ways to see an array of any rank as a few long stretches of memory, which is what makes it fast.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::dispatch;
use ndarray::{Array, ArrayRef, ArrayViewD, ArrayViewMutD, Axis, CowArray, Dimension, Ix2, Ix3};

use crate::simd;

/// The array in standard layout: itself if it is, or else a copy. `as_standard_layout` does the
/// same, but copies cell by cell, where this copies whole rows.
pub(crate) fn in_order<A: Clone, D: Dimension>(array: &ArrayRef<A, D>) -> CowArray<'_, A, D> {
    if array.is_standard_layout() {
        return array.view().into();
    }
    let mut cells = Vec::with_capacity(array.len());
    for row in array.rows() {
        match row.as_slice() {
            Some(row) => cells.extend_from_slice(row),
            None => cells.extend(row.iter().cloned()),
        }
    }
    Array::from_shape_vec(array.raw_dim(), cells).expect("the same cells").into()
}

/// The same for an array that is to be kept. One that is owned and in order is not copied.
pub(crate) fn into_order<A: Clone, D: Dimension>(array: CowArray<'_, A, D>) -> Array<A, D> {
    if array.is_standard_layout() { array.into_owned() } else { in_order(&array).into_owned() }
}

/// How many cells apart in memory two neighbours along each axis lie, in standard layout.
pub(crate) fn steps(shape: &[usize]) -> Vec<usize> {
    (1..=shape.len()).map(|inner| shape[inner..].iter().product()).collect()
}

/// How far in memory each cell of a box of this `shape` lies from its first, given each axis's step.
pub(crate) fn offsets(shape: &[usize], steps: &[usize]) -> Vec<usize> {
    shape.iter().zip(steps).fold(vec![0], |outer, (&side, &step)| {
        outer.into_iter().flat_map(|start| (0..side).map(move |at| start + at * step)).collect()
    })
}

/// `to.assign(&from)` for arrays of one shape, a whole row at a time. ndarray pays dearly for each row
/// of an array of dynamic rank, so this goes down to its planes, which have a fixed one.
pub(crate) fn copy_rows<A: Clone>(mut to: ArrayViewMutD<'_, A>, from: ArrayViewD<'_, A>) {
    if to.ndim() > 2 {
        return to
            .outer_iter_mut()
            .zip(from.outer_iter())
            .for_each(|(to, from)| copy_rows(to, from));
    }
    let planes =
        (to.view_mut().into_dimensionality::<Ix2>(), from.view().into_dimensionality::<Ix2>());
    let (Ok(mut to), Ok(from)) = planes else {
        return to.iter_mut().zip(from).for_each(|(to, from)| to.clone_from(from));
    };
    for (mut to, from) in to.outer_iter_mut().zip(from.outer_iter()) {
        match (to.as_slice_mut(), from.as_slice()) {
            (Some(to), Some(from)) => to.clone_from_slice(from),
            _ => to.assign(&from),
        }
    }
}

/// `Zip::from(out).and(a).and(b).for_each(update)`, on the widest vectors that the processor has. A
/// program is compiled for those that every processor has, and `Zip` keeps to them.
///
/// # Panics
/// If the shapes differ, or `out` is not in standard layout.
pub(crate) fn zip_with<A: Copy, B: Copy, D: Dimension>(
    out: &mut ArrayRef<u8, D>,
    a: &ArrayRef<A, D>,
    b: &ArrayRef<B, D>,
    update: impl Fn(&mut u8, A, B) + Copy,
) {
    assert!(a.shape() == out.shape() && b.shape() == out.shape(), "arrays of one shape");
    let (a, b) = (in_order(a), in_order(b));
    let cells = out.as_slice_mut().zip(a.as_slice()).zip(b.as_slice());
    let ((out, a), b) = cells.expect("standard layout");
    dispatch!(simd::level(), _ => {
        // A copy cannot be changed by the writes, and so stays in registers.
        let update = { update };
        for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
            update(out, a, b);
        }
    });
}

/// Makes an array that is `length` long along `axis`, and otherwise has the shape of `array`.
///
/// In standard layout, each index of the axes before `axis` has one block of memory. Within it, a
/// move of one along `axis` is a move of `step` cells, so a shifted slice is a plain slice.
/// `extend(block, step, result)` appends what each block becomes.
pub(super) fn map_blocks<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    Axis(axis): Axis,
    length: usize,
    mut extend: impl FnMut(&[A], usize, &mut Vec<A>),
) -> Array<A, D> {
    let mut shape = array.raw_dim();
    shape[axis] = length;
    let size = shape.size_checked().expect("a shape whose size fits in a usize");
    let mut result = Vec::with_capacity(size);
    if size > 0 {
        let array = in_order(array);
        let cells = array.as_slice().expect("standard layout");
        let step: usize = array.shape()[axis + 1..].iter().product();
        let block = array.shape()[axis] * step;
        for index in 0..size / (length * step) {
            extend(&cells[index * block..][..block], step, &mut result);
        }
    }
    Array::from_shape_vec(shape, result).expect("a cell for each place")
}

/// How many cells apart in memory two neighbours along `axis` lie, whatever the order of the axes.
/// There is no answer for an array that is empty, has gaps, or runs backwards.
pub(super) fn step_in_memory<A, D: Dimension>(array: &ArrayRef<A, D>, axis: Axis) -> Option<usize> {
    let is_whole = array.as_slice_memory_order().is_some_and(|cells| !cells.is_empty());
    let runs_forwards = array.strides().iter().all(|&stride| stride >= 0);
    let inner_axes = array.axes().filter(|other| other.stride < array.stride_of(axis));
    (is_whole && runs_forwards).then(|| inner_axes.map(|inner| inner.len).product())
}

/// The array with the axes before `axis` merged into one and those after it into another, and which
/// of the three `axis` now is. It is a view if the array is in standard layout.
///
/// ndarray runs its inner loop along the last axis, and pays for each row. Three fixed axes make
/// rows longer and cheaper than many dynamic ones, which makes the sums about five times as fast.
pub(crate) fn three_axes<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
) -> (CowArray<'_, A, Ix3>, Axis) {
    let (shape, axis) = three_axes_shape(array.shape(), axis);
    (array.to_shape(shape).expect("the same cells"), axis)
}

/// The shape and the axis that [`three_axes`] gives.
pub(crate) fn three_axes_shape(shape: &[usize], Axis(axis): Axis) -> ([usize; 3], Axis) {
    let (before, rest) = shape.split_at(axis);
    match (before.iter().product(), rest[0], rest[1..].iter().product()) {
        (before, along, 1) => ([1, before, along], Axis(2)),
        (before, along, after) => ([before, along, after], Axis(1)),
    }
}

/// The smallest box of indices that holds every cell which is not 0, if there is one.
///
/// It finds the first and the last such layer along the first axis, lays those between them over each
/// other, and goes on with that one layer. So it reads memory only in order.
pub(crate) fn occupied<D: Dimension>(array: &ArrayRef<u8, D>) -> Option<Vec<Range<usize>>> {
    if array.is_empty() {
        return None;
    }
    let array = in_order(array);
    let mut cells = Cow::from(array.as_slice().expect("standard layout"));
    let mut sides = Vec::with_capacity(array.ndim());
    for length in array.shape() {
        let step = cells.len() / length;
        let first = cells.chunks(step).position(|layer| !is_all_zero(layer))?;
        let end = cells.chunks(step).rposition(|layer| !is_all_zero(layer))? + 1;
        let mut overlay = vec![0; step];
        for layer in cells[first * step..end * step].chunks(step) {
            overlay.iter_mut().zip(layer).for_each(|(any, cell)| *any |= cell);
        }
        sides.push(first..end);
        cells = overlay.into();
    }
    Some(sides)
}

/// The same as coordinates, for an array whose first cell lies at `origin`.
pub(crate) fn occupied_from<D: Dimension>(
    array: &ArrayRef<u8, D>,
    origin: impl Iterator<Item = i64>,
) -> Option<Vec<Range<i64>>> {
    let sides = occupied(array)?.into_iter().zip(origin);
    Some(sides.map(|(side, at)| at + side.start as i64..at + side.end as i64).collect())
}

/// The cells that are not 0. Counting in bytes, 128 at a time, is what vectorises best.
pub(crate) fn count_nonzero(cells: &[u8]) -> u64 {
    let count = |chunk: &[u8]| chunk.iter().map(|&cell| u8::from(cell != 0)).sum::<u8>();
    cells.chunks(128).map(|chunk| u64::from(count(chunk))).sum()
}

/// Whether every cell is 0. It looks at a chunk at a time, so that the search takes whole vectors.
pub(crate) fn is_all_zero(cells: &[u8]) -> bool {
    cells.chunks(256).all(|chunk| chunk.iter().fold(0, |any, cell| any | cell) == 0)
}

/// Moves `index` to the next cell of `shape`, as an odometer counts. Returns false when it has gone
/// round. `ndarray::indices` does the same, but allocates for each index beyond four axes.
#[inline]
pub(crate) fn advance(index: &mut [usize], shape: &[usize]) -> bool {
    index.iter_mut().zip(shape).rev().any(|(index, &len)| {
        *index = if *index + 1 < len { *index + 1 } else { 0 };
        *index > 0
    })
}
