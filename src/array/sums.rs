//! Sums over the cells around each cell.
//!
//! All but [`shifted_sum`] sum only the windows that lie wholly inside the array, which is NumPy's
//! "valid" mode. So the result is smaller, and is empty where no window fits. Pad first to keep the
//! shape.

use fearless_simd::dispatch;
use ndarray::{Array, ArrayRef, Axis, Dimension};

use super::layout::{Flat, Rows, map_sections, offsets};
use super::number::refuse_overflow;
use super::{CHUNK_BYTES, Number};
use crate::{memory, simd};

/// Each cell plus the cells before and after it along `axis`. The sums saturate at 255.
///
/// In plain ndarray, add the array to itself twice: once shifted forwards, and once backwards.
///
/// ```
/// # use overcompute::{array::shifted_sum, ndarray::{Axis, array, s}};
/// let a = array![1, 2, 0, 200, 90];
/// let add = |sum: &mut u8, &cell: &u8| *sum = sum.saturating_add(cell);
/// let mut sums = a.clone();
/// sums.slice_mut(s![1..]).zip_mut_with(&a.slice(s![..-1]), add); // The cell before.
/// sums.slice_mut(s![..-1]).zip_mut_with(&a.slice(s![1..]), add); // The cell after.
///
/// assert_eq!(shifted_sum(&a, Axis(0)), sums);
/// assert_eq!(sums, array![3, 3, 202, 255, 255]);
/// ```
pub fn shifted_sum<D: Dimension>(array: &ArrayRef<u8, D>, axis: Axis) -> Array<u8, D> {
    if array.len_of(axis) < 2 || array.is_empty() {
        return array.to_owned();
    }
    // The code below adds the same shifted slices, but takes them from the flat array.
    let flat = Flat::new(array);
    let stride = flat.stride(axis);
    let section = stride * array.len_of(axis);
    let mut sums = memory::allocate(array.len());
    for cells in flat.cells.chunks(CHUNK_BYTES.next_multiple_of(section)) {
        // The first and the last layer are copied only to take up their places.
        let done = sums.len();
        sums.extend_from_slice(&cells[..stride]);
        append_threes(cells, stride, &mut sums);
        sums.extend_from_slice(&cells[cells.len() - stride..]);
        sum_ends(cells, stride, section, &mut sums[done..]);
    }
    flat.to_array(array.raw_dim(), sums)
}

/// Appends the sum for each cell that has a cell one `stride` before it and one after it.
///
/// In memory, those are its neighbours along the axis, unless it lies at an end of the axis. So three
/// shifted slices add up in one long pass, however short the array's rows are.
fn append_threes(cells: &[u8], stride: usize, sums: &mut Vec<u8>) {
    let threes = cells.iter().zip(&cells[stride..]).zip(&cells[2 * stride..]);
    let threes = threes.map(|((&a, &b), &c)| a.saturating_add(b).saturating_add(c));
    dispatch!(simd::level(), _ => memory::append(sums, threes));
}

/// Corrects the sums at the two ends of the axis, where a cell has only one neighbour. Each `section`
/// of the flat array runs from one end of the axis to the other.
fn sum_ends(cells: &[u8], stride: usize, section: usize, sums: &mut [u8]) {
    for (end, beside) in [(0, stride), (section - stride, section - 2 * stride)] {
        let sections = sums.chunks_exact_mut(section).zip(cells.chunks_exact(section));
        if stride == 1 {
            // The loop below gives the same, but its set-up costs more than adding one cell does.
            sections.for_each(|(sums, cells)| sums[end] = cells[end].saturating_add(cells[beside]));
            continue;
        }
        for (sums, cells) in sections {
            let pairs = cells[end..].iter().zip(&cells[beside..]);
            for (sum, (&own, &other)) in sums[end..][..stride].iter_mut().zip(pairs) {
                *sum = own.saturating_add(other);
            }
        }
    }
}

/// The sum of every `width` consecutive cells along `axis`, which gets shorter by `width - 1`:
/// `sliding_window_view(a, width, axis).sum(-1)`.
///
/// In plain ndarray, add one shifted slice for each cell of the window:
///
/// ```
/// # use overcompute::{array::window_sum, ndarray::{Axis, array, s}};
/// let a = array![1, 2, 3, 4, 5];
/// let sums = &a.slice(s![..-2]) + &a.slice(s![1..-1]) + a.slice(s![2..]);
///
/// assert_eq!(window_sum(&a, Axis(0), 3), sums);
/// assert_eq!(sums, array![6, 9, 12]);
/// ```
///
/// This function builds each window from two of half its width, so its time grows only with the
/// logarithm of `width`. It never subtracts, so a NaN or a huge float affects only the windows that
/// contain it.
///
/// # Panics
/// If `width` is 0, or if an integer overflows on the way to a sum.
pub fn window_sum<A: Number, D: Dimension>(
    array: &ArrayRef<A, D>,
    axis: Axis,
    width: usize,
) -> Array<A, D> {
    assert!(width > 0, "a window is at least one cell wide");
    let length = array.len_of(axis).saturating_sub(width - 1);
    let mut scratch = [Vec::new(), Vec::new()];
    map_sections(array, axis, length, |section, stride, result| {
        // The passes run on one chunk at a time, which stays in the cache. Chunks overlap by a window.
        let (count, overlap) = (length * stride, (width - 1) * stride);
        let chunk = (CHUNK_BYTES / size_of::<A>()).max(2 * overlap);
        for start in (0..count).step_by(chunk) {
            let (done, end) = (result.len(), count.min(start + chunk));
            result.resize(done + end - start, A::ZERO);
            let (cells, sums) = (&section[start..end + overlap], &mut result[done..]);
            refuse_overflow::<A>(dispatch!(simd::level(), _ => {
                sum_by_doubling(cells, stride, width, &mut scratch, sums)
            }));
        }
    })
}

/// Writes the sum of each window of `width` cells that lie a `stride` apart. Integers wrap, and the
/// result says whether any did.
///
/// A window is two windows of half its width, and one more cell if the width is odd. So a width of 11
/// takes three passes, which give the widths 2, 5 and 11.
#[inline(always)]
pub(crate) fn sum_by_doubling<A: Number>(
    cells: &[A],
    stride: usize,
    width: usize,
    [narrower, wider]: &mut [Vec<A>; 2],
    result: &mut [A],
) -> bool {
    let count = |width: usize| cells.len() - (width - 1) * stride;
    if width == 1 {
        result[..cells.len()].copy_from_slice(cells);
    }
    let mut has_wrapped = false;
    for passes_left in (0..width.ilog2()).rev() {
        let whole = width >> passes_left;
        let half = whole / 2;
        let halves = if half == 1 { cells } else { &narrower[..] };
        if passes_left > 0 && wider.len() < cells.len() {
            wider.resize(cells.len(), A::ZERO);
        }
        let sums = if passes_left == 0 { &mut *result } else { &mut *wider };
        let odd_cell = (whole % 2 == 1).then(|| &cells[2 * half * stride..]);
        has_wrapped |= add(&mut sums[..count(whole)], halves, &halves[half * stride..], odd_cell);
        std::mem::swap(narrower, wider);
    }
    has_wrapped
}

/// `sums = a + b`, or `a + b + c`, cell by cell. Integers wrap, and the result says whether any did.
#[inline(always)]
pub(crate) fn add<A: Number>(sums: &mut [A], a: &[A], b: &[A], c: Option<&[A]>) -> bool {
    let (pairs, mut has_wrapped) = (sums.iter_mut().zip(a.iter().zip(b)), false);
    if let Some(c) = c {
        for ((sum, (&a, &b)), &c) in pairs.zip(c) {
            has_wrapped |= a.overflows_with(b) | a.plus(b).overflows_with(c);
            *sum = a.plus(b).plus(c);
        }
    } else {
        for (sum, (&a, &b)) in pairs {
            has_wrapped |= a.overflows_with(b);
            *sum = a.plus(b);
        }
    }
    has_wrapped
}

/// The sum of every box that reaches `radius` cells each way from its middle. Each axis gets shorter by
/// `2 * radius`: `sliding_window_view(a, [2 * radius + 1] * a.ndim)`, summed over the window's axes.
///
/// In plain ndarray, sum three shifted slices along one axis, and then three of those along the next:
///
/// ```
/// # use overcompute::{array::box_sum, ndarray::{array, s}};
/// let a = array![[1, 1, 0, 0], [1, 1, 0, 0], [1, 1, 0, 2]];
/// let b = &a.slice(s![..-2, ..]) + &a.slice(s![1..-1, ..]) + a.slice(s![2.., ..]);
/// let sums = &b.slice(s![.., ..-2]) + &b.slice(s![.., 1..-1]) + b.slice(s![.., 2..]);
///
/// assert_eq!(box_sum(&a, 1), sums);
/// assert_eq!(sums, array![[6, 5]]);
/// ```
///
/// This function takes a [`window_sum`] along each axis in turn.
///
/// # Panics
/// If an integer overflows on the way to a sum.
pub fn box_sum<A: Number, D: Dimension>(array: &ArrayRef<A, D>, radius: usize) -> Array<A, D> {
    let width = radius.saturating_mul(2).saturating_add(1);
    if array.shape().iter().any(|&side| side < width) {
        return Array::zeros(valid_shape(array, &vec![width; array.ndim()]));
    }
    let mut axes = (0..array.ndim()).map(Axis);
    let Some(first) = axes.next() else { return array.to_owned() };
    axes.fold(window_sum(array, first, width), |sums, axis| window_sum(&sums, axis, width))
}

/// The sum of one shifted slice for each weight, times that weight:
/// `np.tensordot(sliding_window_view(a, w.shape), w, a.ndim)`, which SciPy calls `correlate`. Each axis
/// gets shorter by one less than the weights are long.
///
/// In plain ndarray, the second difference is:
///
/// ```
/// # use overcompute::{array::weighted_sum, ndarray::{array, s}};
/// let a = array![0.0, 1.0, 4.0, 9.0];
/// let sums = &a.slice(s![..-2]) - 2.0 * &a.slice(s![1..-1]) + a.slice(s![2..]);
///
/// assert_eq!(weighted_sum(&a, &array![1.0, -2.0, 1.0]), sums);
/// assert_eq!(sums, array![2.0, 2.0]);
/// ```
///
/// A weight of 0 costs nothing, and its cells are not read.
///
/// # Panics
/// If `weights` is empty or has another number of axes, or if an integer overflows on the way to a sum.
pub fn weighted_sum<A: Number, D: Dimension>(
    array: &ArrayRef<A, D>,
    weights: &ArrayRef<A, D>,
) -> Array<A, D> {
    assert!(!weights.is_empty(), "there is at least one weight");
    assert_eq!(array.ndim(), weights.ndim(), "the weights have as many axes as the array");
    let shape = valid_shape(array, weights.shape());
    if shape.size() == 0 {
        return Array::zeros(shape);
    }
    let flat = Flat::new(array);
    let strides = flat.strides_for(&array.raw_dim());
    let shifts = offsets(weights.shape(), strides.slice()).into_iter().zip(weights.iter().copied());
    let terms: Vec<(usize, A)> = shifts.filter(|(_, weight)| !weight.is_zero()).collect();

    // Every term is added to one chunk of a row before the next, while that chunk is in the cache.
    let rows = Rows::new(&flat.sorted(shape.slice()), &flat.sorted(strides.slice()));
    let chunk = CHUNK_BYTES / size_of::<A>();
    let mut sums = memory::allocate(shape.size());
    for row in rows.starts {
        for start in (0..rows.length).step_by(chunk) {
            let done = sums.len();
            sums.resize(done + chunk.min(rows.length - start), A::ZERO);
            refuse_overflow::<A>(add_terms(&mut sums[done..], &flat.cells[row + start..], &terms));
        }
    }
    flat.to_array(shape, sums)
}

/// Adds `weight * cells[shift..]` to `sums` for each term. The result says whether an integer wrapped.
fn add_terms<A: Number>(sums: &mut [A], cells: &[A], terms: &[(usize, A)]) -> bool {
    dispatch!(simd::level(), _ => {
        let mut has_wrapped = false;
        for &(shift, weight) in terms {
            let largest_cell = A::LARGEST.map_or(0, |largest| largest / weight.magnitude());
            // One more cell may fit, since a signed type goes one further below zero than above it.
            let lowest_factor = weight.lowest_factor();
            for (sum, &cell) in sums.iter_mut().zip(&cells[shift..]) {
                let product = cell.times(weight);
                has_wrapped |= cell.exceeds(largest_cell) & (cell != lowest_factor);
                has_wrapped |= sum.overflows_with(product);
                *sum = sum.plus(product);
            }
        }
        has_wrapped
    })
}

/// How many windows of this shape fit along each axis of `array`.
fn valid_shape<A, D: Dimension>(array: &ArrayRef<A, D>, window: &[usize]) -> D {
    let mut shape = array.raw_dim();
    for (side, width) in shape.slice_mut().iter_mut().zip(window) {
        *side = side.saturating_sub(width - 1);
    }
    shape
}
