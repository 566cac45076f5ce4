//! What lies beyond the edge of an array. Padding, rolling and shifting all read from there.

use std::ops::Range;

use ndarray::{Array, ArrayRef, Axis, Dimension, Slice};

use super::layout::{copy_rows, map_blocks};

/// What fills a border: the `mode` of `np.pad`. Each is shown two wide, around `a b c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Border<A> {
    /// One value: `0 0 a b c 0 0`.
    Constant(A),
    /// The nearest cell: `a a a b c c c`.
    Edge,
    /// The far side, as on a ring: `b c a b c a b`.
    Wrap,
    /// A mirror through the last cell: `c b a b c b a`.
    Reflect,
    /// A mirror just beyond the last cell: `b a a b c c b`.
    Symmetric,
}

/// Adds a border of default values, one cell thick, on each side of every axis: `np.pad(a, 1)`.
///
/// ```
/// # use overcompute::{array::pad, ndarray::array};
/// assert_eq!(pad(&array![[7]]), array![[0, 0, 0], [0, 7, 0], [0, 0, 0]]);
/// ```
pub fn pad<A: Clone + Default, D: Dimension>(array: &ArrayRef<A, D>) -> Array<A, D> {
    let mut shape = array.raw_dim();
    shape.slice_mut().iter_mut().for_each(|length| *length += 2);
    let mut padded = Array::from_elem(shape, A::default());
    let middle = padded.slice_each_axis_mut(|_| Slice::from(1..-1));
    copy_rows(middle.into_dyn(), array.view().into_dyn());
    padded
}

/// Adds a border `width` thick on each side of every axis: `np.pad(a, width, mode)`. It may be
/// wider than the array.
///
/// ```
/// # use overcompute::{array::{Border, pad_with}, ndarray::array};
/// assert_eq!(pad_with(&array![1, 2, 3], 2, Border::Wrap), array![2, 3, 1, 2, 3, 1, 2]);
/// assert_eq!(pad_with(&array![1, 2, 3], 2, Border::Reflect), array![3, 2, 1, 2, 3, 2, 1]);
/// ```
///
/// # Panics
/// If the border is to be copied from an axis of length 0.
pub fn pad_with<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    width: usize,
    border: Border<A>,
) -> Array<A, D> {
    let axes = (0..array.ndim()).rev().map(Axis);
    axes.fold(array.to_owned(), |padded, axis| pad_axis(&padded, axis, width, border.clone()))
}

/// The same on the two sides of one axis: `np.pad(a, [(0, 0), (width, width), ..], mode)`.
///
/// ```
/// # use overcompute::{array::{Border, pad_axis}, ndarray::{array, Axis}};
/// assert_eq!(pad_axis(&array![[1, 2]], Axis(1), 1, Border::Edge), array![[1, 1, 2, 2]]);
/// ```
///
/// # Panics
/// If the border is to be copied from an axis of length 0.
pub fn pad_axis<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    width: usize,
    border: Border<A>,
) -> Array<A, D> {
    let length = array.len_of(axis).saturating_add(width.saturating_mul(2));
    let length = isize::try_from(length).expect("a padded length that fits in an isize");
    slice_beyond(array, axis, -(width as isize)..length - width as isize, &border)
}

/// Moves every cell `by` places along `axis`. What leaves one end comes back at the other:
/// `np.roll(a, by, axis)`.
///
/// ```
/// # use overcompute::{array::roll, ndarray::{array, Axis}};
/// assert_eq!(roll(&array![1, 2, 3, 4], Axis(0), 1), array![4, 1, 2, 3]);
/// ```
pub fn roll<A: Clone, D: Dimension>(array: &ArrayRef<A, D>, axis: Axis, by: isize) -> Array<A, D> {
    let length = array.len_of(axis) as isize;
    let by = by.rem_euclid(length.max(1));
    slice_beyond(array, axis, -by..length - by, &Border::Wrap)
}

/// Moves every cell `by` places along `axis`. What leaves is lost, and `fill` takes the places left
/// empty: `np.roll(a, by, axis)` with the part that came round set to `fill`.
///
/// ```
/// # use overcompute::{array::shift, ndarray::{array, Axis}};
/// assert_eq!(shift(&array![1, 2, 3, 4], Axis(0), -1, 0), array![2, 3, 4, 0]);
/// ```
pub fn shift<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    by: isize,
    fill: A,
) -> Array<A, D> {
    let length = array.len_of(axis) as isize;
    let by = by.clamp(-length, length);
    slice_beyond(array, axis, -by..length - by, &Border::Constant(fill))
}

/// The slice at `indices` along `axis`, which may reach beyond the array and into its `border`.
fn slice_beyond<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    indices: Range<isize>,
    border: &Border<A>,
) -> Array<A, D> {
    map_blocks(array, axis, indices.len(), |block, step, result| {
        border.append(block, step, indices.clone(), result);
    })
}

/// A stretch along an axis that can be written in one go: a copy from `first` on, or else a constant.
pub(super) struct Piece {
    pub first: Option<usize>,
    pub count: usize,
}

impl<A> Border<A> {
    /// The value of a constant border.
    pub(crate) fn constant(&self) -> Option<&A> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }

    /// Appends what lies at `indices` of a `block`, in which each index has `step` cells.
    pub(crate) fn append(
        &self,
        block: &[A],
        step: usize,
        indices: Range<isize>,
        result: &mut Vec<A>,
    ) where
        A: Clone,
    {
        for Piece { first, count } in self.pieces(indices, (block.len() / step) as isize) {
            if let Some(first) = first {
                result.extend_from_slice(&block[first * step..][..count * step]);
            } else if let Some(value) = self.constant() {
                result.resize(result.len() + count * step, value.clone());
            }
        }
    }

    /// What lies at `indices`, along an axis of this `length`.
    pub(super) fn pieces(
        &self,
        mut indices: Range<isize>,
        length: isize,
    ) -> impl Iterator<Item = Piece> {
        std::iter::from_fn(move || {
            let piece = self.piece(indices.clone().next()?, indices.len() as isize, length);
            indices.start += piece.count as isize;
            Some(piece)
        })
    }

    /// The piece that starts `at` an index, and is at `most` so long.
    fn piece(&self, at: isize, most: isize, length: isize) -> Piece {
        let onward = |first: isize| Piece {
            first: Some(first as usize),
            count: most.min(length - first) as usize,
        };
        let single = |index: isize| Piece { first: Some(index as usize), count: 1 };
        match self {
            _ if (0..length).contains(&at) => onward(at),
            Self::Constant(_) if at < 0 => Piece { first: None, count: most.min(-at) as usize },
            Self::Constant(_) => Piece { first: None, count: most as usize },
            _ if length == 0 => panic!("an axis of length 0 has no cells to fill a border with"),
            Self::Edge => single(at.clamp(0, length - 1)),
            Self::Wrap => onward(at.rem_euclid(length)),
            Self::Reflect => {
                let period = (2 * length - 2).max(1);
                single(at.rem_euclid(period).min((-at).rem_euclid(period)))
            }
            Self::Symmetric => {
                let period = 2 * length;
                single(at.rem_euclid(period).min((-at - 1).rem_euclid(period)))
            }
        }
    }
}
