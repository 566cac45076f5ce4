//! The size of a box that grows by one cell on every side in each cycle.

use std::ops::Range;

/// The volume of the box `bounds`, once it has `dims` dimensions and has grown for `cycles` cycles.
///
/// That is the size of the array of [`dense`](crate::cubes::dense), and the most that any engine can fill.
/// Axes that `bounds` lacks start one cell thick. It is a float because it can pass 2^64.
///
/// ```
/// use overcompute::cubes::grown_volume;
/// assert_eq!(grown_volume(&[0..3, 0..3], 3, 6), 13.0 * 15.0 * 15.0);
/// ```
pub fn grown_volume(bounds: &[Range<i64>], dims: usize, cycles: u64) -> f64 {
    let own = bounds.iter().map(|side| grown_side(side.end.abs_diff(side.start), cycles));
    let added = i32::try_from(dims.saturating_sub(bounds.len())).unwrap_or(i32::MAX);
    volume(own.chain([grown_side(1, cycles).powi(added)]))
}

/// The length of one side after `cycles` cycles.
pub(crate) fn grown_side(length: u64, cycles: u64) -> f64 {
    length as f64 + 2.0 * cycles as f64
}

/// The product of the sides. A side of 0 makes it 0 even where the others overflow.
pub(crate) fn volume(sides: impl Iterator<Item = f64>) -> f64 {
    let product: f64 = sides.product();
    if product.is_nan() { 0.0 } else { product }
}
