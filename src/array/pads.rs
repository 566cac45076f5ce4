//! Padding, rolling and shifting: copies of an array that reach into its [`Border`].

use ndarray::{Array, ArrayRef, Axis, Dimension};

use super::layout::{Flat, Rows, map_sections, offset_of, strides};
use super::{Border, CHUNK_BYTES, Margins};
use crate::memory;

/// Adds a border of default values, one cell thick, on each side of every axis: `np.pad(a, 1)`.
///
/// In plain ndarray, make a larger array and assign to its middle:
///
/// ```
/// # use overcompute::{array::pad, ndarray::{Array2, array, s}};
/// let a = array![[7, 8]];
/// let mut padded = Array2::zeros((a.nrows() + 2, a.ncols() + 2));
/// padded.slice_mut(s![1..-1, 1..-1]).assign(&a);
///
/// assert_eq!(pad(&a), padded);
/// assert_eq!(pad(&array![[7]]), array![[0, 0, 0], [0, 7, 0], [0, 0, 0]]);
/// ```
pub fn pad<A: Clone + Default, D: Dimension>(array: &ArrayRef<A, D>) -> Array<A, D> {
    pad_with(array, 1, Border::Constant(A::default()))
}

/// Adds a border `width` thick on each side of every axis: `np.pad(a, width, mode)`. It may be
/// wider than the array.
///
/// In plain ndarray, a wrapped border is the two ends of the array, joined on at the opposite sides:
///
/// ```
/// # use overcompute::{array::{Border, pad_with}, ndarray::{Axis, array, concatenate, s}};
/// let a = array![1, 2, 3];
/// let padded = concatenate![Axis(0), a.slice(s![-2..]), a, a.slice(s![..2])];
///
/// assert_eq!(pad_with(&a, 2, Border::Wrap), padded);
/// assert_eq!(pad_with(&a, 2, Border::Reflect), array![3, 2, 1, 2, 3, 2, 1]);
/// ```
///
/// # Panics
/// If the border is to be copied from an axis of length 0.
pub fn pad_with<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    width: usize,
    border: Border<A>,
) -> Array<A, D> {
    pad_each_axis(array, &vec![width; array.ndim()], &border)
}

/// Adds a border on the two sides of one axis: `np.pad(a, [(0, 0), (width, width), ..], mode)`.
///
/// In plain ndarray, an `Edge` border of one cell repeats the first and the last column:
///
/// ```
/// # use overcompute::{array::{Border, pad_axis}, ndarray::{Axis, array, concatenate, s}};
/// let a = array![[1, 2], [3, 4]];
/// let padded = concatenate![Axis(1), a.slice(s![.., ..1]), a, a.slice(s![.., -1..])];
///
/// assert_eq!(pad_axis(&a, Axis(1), 1, Border::Edge), padded);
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
    let mut widths = vec![0; array.ndim()];
    widths[axis.index()] = width;
    pad_each_axis(array, &widths, &border)
}

/// Pads each axis by its own width. It copies each row of `array` to its place in a larger array,
/// and then fills the margins.
pub(crate) fn pad_each_axis<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    widths: &[usize],
    border: &Border<A>,
) -> Array<A, D> {
    let (flat, mut shape) = (Flat::new(array), array.raw_dim());
    for (side, width) in shape.slice_mut().iter_mut().zip(widths) {
        *side = side.saturating_add(width.saturating_mul(2));
    }
    let size = shape.size_checked().expect("a padded shape whose size fits in a usize");
    if size == 0 {
        return flat.to_array(shape, Vec::new());
    }
    let filler = border.constant().or(array.first());
    let filler = filler.expect("an axis of length 0 has no cells to fill a border with");

    let (sides, widths) = (flat.sorted(array.shape()), flat.sorted(widths));
    let padded_sides = flat.sorted(shape.slice());
    let strides = strides(&padded_sides);
    let (rows, first) = (Rows::new(&sides, &strides), offset_of(&widths, &strides));
    let mut padded = memory::allocate(size);
    for (row, start) in flat.cells.chunks(rows.length.max(1)).zip(rows.starts) {
        let start = first + start;
        if size_of_val(row) >= LONG_ROW_BYTES {
            padded.resize(start, filler.clone());
            padded.extend_from_slice(row);
            continue;
        }
        if padded.len() < start + row.len() {
            let ahead = CHUNK_BYTES / size_of::<A>().max(1);
            padded.resize(size.min(start + row.len() + ahead), filler.clone());
        }
        padded[start..][..row.len()].clone_from_slice(row);
    }
    padded.resize(size, filler.clone());
    if border.constant().is_none() {
        let margins = Margins::new(&padded_sides, &sides, &widths, |_| border);
        margins.fill(&mut padded, |_| filler.clone());
    }
    flat.to_array(shape, padded)
}

/// Long rows are appended one by one, so that each cell is written once. For shorter rows it is
/// quicker to fill a whole chunk of the result first, and to copy the rows over it.
const LONG_ROW_BYTES: usize = 1024;

/// Moves every cell `by` places along `axis`. What leaves one end comes back at the other:
/// `np.roll(a, by, axis)`.
///
/// In plain ndarray, join the tail of the array to its head:
///
/// ```
/// # use overcompute::{array::roll, ndarray::{Axis, array, concatenate, s}};
/// let a = array![1, 2, 3, 4];
/// let rolled = concatenate![Axis(0), a.slice(s![-1..]), a.slice(s![..-1])];
///
/// assert_eq!(roll(&a, Axis(0), 1), rolled);
/// assert_eq!(rolled, array![4, 1, 2, 3]);
/// ```
pub fn roll<A: Clone, D: Dimension>(array: &ArrayRef<A, D>, axis: Axis, by: isize) -> Array<A, D> {
    let length = array.len_of(axis) as isize;
    move_along(array, axis, by.rem_euclid(length.max(1)), &Border::Wrap)
}

/// Moves every cell `by` places along `axis`. What leaves is lost, and `fill` takes the places left
/// empty: `scipy.ndimage.shift(a, by, order=0, cval=fill)`.
///
/// In plain ndarray, assign one slice to another that is shifted against it:
///
/// ```
/// # use overcompute::{array::shift, ndarray::{Array1, Axis, array, s}};
/// let a = array![1, 2, 3, 4];
/// let mut shifted = Array1::from_elem(a.len(), 0);
/// shifted.slice_mut(s![..-1]).assign(&a.slice(s![1..]));
///
/// assert_eq!(shift(&a, Axis(0), -1, 0), shifted);
/// assert_eq!(shifted, array![2, 3, 4, 0]);
/// ```
pub fn shift<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    by: isize,
    fill: A,
) -> Array<A, D> {
    let length = array.len_of(axis) as isize;
    move_along(array, axis, by.clamp(-length, length), &Border::Constant(fill))
}

/// Moves every cell `by` places along `axis`, and takes the cells that enter from the `border`.
fn move_along<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    by: isize,
    border: &Border<A>,
) -> Array<A, D> {
    let length = array.len_of(axis);
    map_sections(array, axis, length, |section, stride, result| {
        border.append(section, stride, -by..length as isize - by, result);
    })
}
