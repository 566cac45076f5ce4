//! Views an array of any rank as a flat slice, which is how the functions of this module get their speed.
//!
//! The *stride* of an axis is the distance in memory between neighbours along it, counted in cells.
//! Shifting an array by one along that axis shifts the flat slice by one stride.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::dispatch;
use ndarray::{Array, ArrayRef, Axis, CowArray, Dimension, ShapeBuilder};

use crate::{memory, simd};

/// An array's cells as one slice, in the order in which they lie in memory.
pub(super) struct Flat<'a, A: Clone, D> {
    /// Borrowed, unless the array has gaps or runs backwards.
    pub cells: Cow<'a, [A]>,
    /// The array's axes from the outermost in memory to the innermost: `[0, 1]` in C order, and
    /// `[1, 0]` in Fortran order.
    order: D,
    shape: D,
}

impl<'a, A: Clone, D: Dimension> Flat<'a, A, D> {
    pub fn new(array: &'a ArrayRef<A, D>) -> Self {
        let (shape, mut order) = (array.raw_dim(), array.raw_dim());
        order.slice_mut().iter_mut().enumerate().for_each(|(index, axis)| *axis = index);
        if let Some(cells) = array.as_slice() {
            return Self { cells: cells.into(), order, shape };
        }
        // A broadcast axis has a stride of 0, which says nothing about the order.
        if array.axes().all(|axis| axis.stride != 0 || axis.len == 1) {
            order.slice_mut().sort_by_key(|&axis| Reverse(array.strides()[axis].unsigned_abs()));
        }
        let sorted = array.view().permuted_axes(order.clone());
        let copy = || copy_in_c_order(&sorted).into_raw_vec_and_offset().0.into();
        let cells = sorted.to_slice().map_or_else(copy, Cow::from);
        Self { cells, order, shape }
    }

    /// The strides of an array of this `shape` that has the same memory order.
    pub fn strides_for(&self, shape: &D) -> D {
        let (mut strides, mut stride) = (shape.clone(), 1);
        for &axis in self.order.slice().iter().rev() {
            strides[axis] = stride;
            stride *= shape[axis];
        }
        strides
    }

    /// The stride of `axis` in [`cells`](Self::cells).
    pub fn stride(&self, axis: Axis) -> usize {
        let inner_axes = self.order.slice().iter().rev().take_while(|&&inner| inner != axis.0);
        inner_axes.map(|&inner| self.shape[inner]).product()
    }

    /// Puts `values`, one for each axis, into memory order.
    pub fn sorted(&self, values: &[usize]) -> Vec<usize> {
        self.order.slice().iter().map(|&axis| values[axis]).collect()
    }

    /// Makes an array of this `shape` from `cells` that are in the same memory order.
    pub fn to_array<B>(&self, shape: D, cells: Vec<B>) -> Array<B, D> {
        let array = if cells.is_empty() || self.order.slice().is_sorted() {
            Array::from_shape_vec(shape, cells)
        } else {
            Array::from_shape_vec(shape.clone().strides(self.strides_for(&shape)), cells)
        };
        array.expect("a cell for each index")
    }
}

/// Makes an array that is `length` long along `axis`, and otherwise has the shape of `array`.
///
/// Each index of the axes that lie outside `axis` in memory has one contiguous *section* of the array,
/// which runs from one end of `axis` to the other. `extend(section, stride, result)` appends what a
/// section becomes.
pub(super) fn map_sections<A: Clone, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    length: usize,
    mut extend: impl FnMut(&[A], usize, &mut Vec<A>),
) -> Array<A, D> {
    let (flat, mut shape) = (Flat::new(array), array.raw_dim());
    shape[axis.index()] = length;
    let mut result = memory::allocate(shape.size());
    if shape.size() > 0 {
        let stride = flat.stride(axis);
        for section in flat.cells.chunks_exact(stride * array.len_of(axis)) {
            extend(section, stride, &mut result);
        }
    }
    flat.to_array(shape, result)
}

/// A copy in C order. This copies whole rows where it can, and ndarray would go cell by cell.
pub(crate) fn copy_in_c_order<A: Clone, D: Dimension>(array: &ArrayRef<A, D>) -> Array<A, D> {
    let mut cells = memory::allocate(array.len());
    if let Some(all) = array.as_slice() {
        cells.extend_from_slice(all);
    } else {
        for row in array.rows() {
            match row.as_slice() {
                Some(row) => cells.extend_from_slice(row),
                None => cells.extend((0..row.len()).map(|index| row[index].clone())),
            }
        }
    }
    Array::from_shape_vec(array.raw_dim(), cells).expect("the same cells")
}

/// The array in C order: itself if it already is, or else a copy. It is a faster `as_standard_layout`.
pub(crate) fn in_c_order<A: Clone, D: Dimension>(array: &ArrayRef<A, D>) -> CowArray<'_, A, D> {
    if array.is_standard_layout() { array.view().into() } else { copy_in_c_order(array).into() }
}

/// An owned array in C order. An array that is already owned and in that order is not copied.
pub(crate) fn into_c_order<A: Clone, D: Dimension>(array: CowArray<'_, A, D>) -> Array<A, D> {
    let is_ready = array.is_owned() && array.is_standard_layout();
    if is_ready { array.into_owned() } else { copy_in_c_order(&array) }
}

/// The smallest box of indices that holds every cell that `is_occupied`, if there is such a cell.
///
/// It finds the first and the last occupied layer, ORs the layers between them together, and repeats
/// the search on the result, which has one axis fewer. So it reads memory only in order.
pub(crate) fn occupied<A: Copy, D: Dimension>(
    array: &ArrayRef<A, D>,
    is_occupied: impl Fn(A) -> bool,
) -> Option<Vec<Range<usize>>> {
    fn search<A: Copy>(
        cells: &[A],
        length: usize,
        is_occupied: impl Fn(A) -> bool,
    ) -> Option<(Range<usize>, Vec<bool>)> {
        let stride = cells.len().checked_div(length).filter(|&stride| stride > 0)?;
        let has_one = |layer: &[A]| layer.iter().fold(false, |any, &cell| any | is_occupied(cell));
        let first = cells.chunks(stride).position(has_one)?;
        let end = cells.chunks(stride).rposition(has_one)? + 1;
        let mut overlay = vec![false; stride];
        for layer in cells[first * stride..end * stride].chunks(stride) {
            overlay.iter_mut().zip(layer).for_each(|(any, &cell)| *any |= is_occupied(cell));
        }
        Some((first..end, overlay))
    }
    let (&length, inner_sides) = array.shape().split_first()?;
    let (range, mut overlay) = search(in_c_order(array).as_slice()?, length, is_occupied)?;
    let mut ranges = vec![range];
    for &length in inner_sides {
        let (range, next) = search(&overlay, length, |flag| flag)?;
        ranges.push(range);
        overlay = next;
    }
    Some(ranges)
}

/// The strides of an array of this `shape` in C order.
pub(crate) fn strides(shape: &[usize]) -> Vec<usize> {
    (1..=shape.len()).map(|inner| shape[inner..].iter().product()).collect()
}

/// The distance in memory from the first cell of a box to each of its cells, in C order. The box has
/// this `shape`, and lies in an array with these `strides`.
pub(crate) fn offsets(shape: &[usize], strides: &[usize]) -> Vec<usize> {
    shape.iter().zip(strides).fold(vec![0], |outer, (&side, &stride)| {
        let mut offsets = Vec::with_capacity(outer.len() * side);
        for start in outer {
            offsets.extend((0..side).map(|index| start + index * stride));
        }
        offsets
    })
}

/// A box within a larger array, as rows that are each contiguous in memory.
#[derive(Clone)]
pub(crate) struct Rows {
    /// The distance from the first cell of the box to the first cell of each row.
    pub starts: Vec<usize>,
    /// The number of cells in a row.
    pub length: usize,
}

impl Rows {
    /// The rows of a box of this `shape`, in an array with these `strides`. Where the box spans the
    /// whole of the last axes, they merge with the axis before them into longer rows.
    pub fn new(shape: &[usize], strides: &[usize]) -> Self {
        let (mut outer_axes, mut length) = (shape.len(), 1);
        while outer_axes > 0 && strides[outer_axes - 1] == length {
            outer_axes -= 1;
            length *= shape[outer_axes];
        }
        Self { starts: offsets(&shape[..outer_axes], strides), length }
    }
}

/// The distance in memory from the first cell of an array with these `strides` to the cell at `index`.
pub(crate) fn offset_of(index: &[usize], strides: &[usize]) -> usize {
    index.iter().zip(strides).map(|(index, stride)| index * stride).sum()
}

/// `Zip::from(out).and(a).and(b).for_each(update)`, on the widest vectors that the processor has.
/// `Zip` itself is compiled only for the vector instructions that every processor has.
///
/// # Panics
/// If the shapes differ, or `out` is not in C order.
pub(crate) fn zip_with<A: Copy, B: Copy, D: Dimension>(
    out: &mut ArrayRef<u8, D>,
    a: &ArrayRef<A, D>,
    b: &ArrayRef<B, D>,
    update: impl Fn(&mut u8, A, B) + Copy,
) {
    assert!(a.shape() == out.shape() && b.shape() == out.shape(), "arrays of one shape");
    let (a, b) = (in_c_order(a), in_c_order(b));
    let cells = out.as_slice_mut().zip(a.as_slice()).zip(b.as_slice());
    let ((out, a), b) = cells.expect("C order");
    dispatch!(simd::level(), _ => {
        // The writes cannot alias a local copy of the closure, so what it captures stays in registers.
        let update = { update };
        for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
            update(out, a, b);
        }
    });
}
