//! Searches and reshapes of arrays that several engines need.

use ndarray::{ArrayRefD, Axis, CowArray, Ix3};

use super::Bounds;
use crate::array::occupied;

/// The array reshaped to three axes, and the index that `axis` has among them. The axes before `axis`
/// merge into one, and so do those after it. The result is a view if the array is in C order.
///
/// ndarray runs its inner loop along the last axis, and has an overhead for each row. With three fixed
/// axes the rows are longer and that overhead is lower, which makes sums about five times as fast.
pub fn three_axes<A: Clone>(array: &ArrayRefD<A>, axis: Axis) -> (CowArray<'_, A, Ix3>, Axis) {
    let (shape, axis) = three_axes_shape(array.shape(), axis);
    (array.to_shape(shape).expect("the same cells"), axis)
}

/// The shape and the axis that [`three_axes`] gives.
pub fn three_axes_shape(shape: &[usize], Axis(axis): Axis) -> ([usize; 3], Axis) {
    let (before, rest) = shape.split_at(axis);
    match (before.iter().product(), rest[0], rest[1..].iter().product()) {
        (before, along, 1) => ([1, before, along], Axis(2)),
        (before, along, after) => ([before, along, after], Axis(1)),
    }
}

/// The coordinates of the box around the cells that are not 0, in an array whose first cell lies at `origin`.
pub fn occupied_from(array: &ArrayRefD<u8>, origin: impl Iterator<Item = i64>) -> Option<Bounds> {
    let sides = occupied(array, |cell| cell != 0)?.into_iter().zip(origin);
    Some(sides.map(|(side, at)| at + side.start as i64..at + side.end as i64).collect())
}

/// The number of cells that are not 0. Counting in bytes, 128 at a time, is what vectorises best.
pub fn count_nonzero(cells: &[u8]) -> u64 {
    let count = |chunk: &[u8]| chunk.iter().map(|&cell| u8::from(cell != 0)).sum::<u8>();
    cells.chunks(128).map(|chunk| u64::from(count(chunk))).sum()
}

/// Whether every cell is 0. It looks at a chunk at a time, so that the search is vectorised.
pub fn is_all_zero(cells: &[u8]) -> bool {
    cells.chunks(256).all(|chunk| chunk.iter().fold(0, |any, cell| any | cell) == 0)
}

/// Moves `index` to the next cell of `shape`, in C order. Returns false after the last cell.
/// `ndarray::indices` does the same, but allocates for each index if there are more than four axes.
#[inline]
pub fn next_index(index: &mut [usize], shape: &[usize]) -> bool {
    index.iter_mut().zip(shape).rev().any(|(index, &len)| {
        *index = if *index + 1 < len { *index + 1 } else { 0 };
        *index > 0
    })
}
