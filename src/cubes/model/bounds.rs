//! A box of cells at any rank, and its size as it grows.

use std::ops::{Deref, DerefMut, Range};
use std::{fmt, iter, slice};

/// A box of cells: a range of coordinates for each axis, in the order `[.., z, y, x]`.
///
/// It dereferences to the slice of those ranges.
///
/// ```
/// use overcompute::cubes::Bounds;
/// let mut bounds = Bounds::from_shape(&[2, 3]);
/// bounds.include([-1..0, 1..2]);
/// assert_eq!(bounds, [-1..2, 0..3]);
/// assert_eq!((bounds.corner(), bounds.shape(), bounds.volume()), (vec![-1, 0], vec![3, 3], 9.0));
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Bounds(Vec<Range<i64>>);

impl Bounds {
    /// A box with `dims` axes and no cells. Every range is `0..0`.
    pub fn empty(dims: usize) -> Self {
        Self(vec![0..0; dims])
    }

    /// The box of an array of this `shape` whose first cell lies at 0.
    pub fn from_shape(shape: &[usize]) -> Self {
        shape.iter().map(|&side| 0..side as i64).collect()
    }

    /// Whether it has at least one axis, and no range is empty.
    pub fn has_cells(&self) -> bool {
        !self.is_empty() && !self.iter().any(Range::is_empty)
    }

    /// The least coordinate along each axis.
    pub fn corner(&self) -> Vec<i64> {
        self.iter().map(|range| range.start).collect()
    }

    /// The length of each axis.
    pub fn sides(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.iter().map(length)
    }

    /// The shape of an array over the box, which must be small enough for one.
    pub fn shape(&self) -> Vec<usize> {
        self.sides().map(|side| side as usize).collect()
    }

    /// The number of cells. It is a float because it can pass 2^64.
    pub fn volume(&self) -> f64 {
        grown_volume(self, 0, 0)
    }

    /// The number of cells in one plane of y and x, once that has grown for `cycles` cycles.
    pub fn grown_area(&self, cycles: u64) -> f64 {
        grown_volume(&self[self.len().saturating_sub(2)..], 2, cycles)
    }

    /// The index of `point` in a C-order array over the box, which must contain the point.
    #[inline]
    pub fn flat_index<'a>(&self, point: impl IntoIterator<Item = &'a i64>) -> usize {
        iter::zip(point, self).fold(0, |index, (at, range)| {
            index * length(range) as usize + (at - range.start) as usize
        })
    }

    /// Widens the box to include `other`, axis by axis. Empty ranges are ignored.
    #[inline]
    pub fn include(&mut self, other: impl IntoIterator<Item = Range<i64>>) {
        (0..self.len()).zip(other).for_each(|(axis, range)| self.include_along(axis, range));
    }

    #[inline]
    pub(crate) fn include_along(&mut self, axis: usize, other: Range<i64>) {
        let own = &mut self[axis];
        if !other.is_empty() {
            let is_first = own.start >= own.end;
            *own =
                if is_first { other } else { own.start.min(other.start)..own.end.max(other.end) };
        }
    }

    /// The ranges in `dims` dimensions. The axes that the box lacks come first, and are `0..1`.
    pub(crate) fn lifted(&self, dims: usize) -> impl Iterator<Item = Range<i64>> {
        iter::repeat_n(0..1, dims.saturating_sub(self.len())).chain(self.iter().cloned())
    }

    /// The ranges, each moved by its `offset`.
    pub(crate) fn moved(
        &self,
        offset: impl IntoIterator<Item = i64>,
    ) -> impl Iterator<Item = Range<i64>> {
        iter::zip(self, offset).map(|(range, by)| range.start + by..range.end + by)
    }
}

impl Deref for Bounds {
    type Target = [Range<i64>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Bounds {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<'a> IntoIterator for &'a Bounds {
    type Item = &'a Range<i64>;
    type IntoIter = slice::Iter<'a, Range<i64>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl FromIterator<Range<i64>> for Bounds {
    fn from_iter<I: IntoIterator<Item = Range<i64>>>(ranges: I) -> Self {
        Self(Vec::from_iter(ranges))
    }
}

impl<const N: usize> From<[Range<i64>; N]> for Bounds {
    fn from(ranges: [Range<i64>; N]) -> Self {
        Self(ranges.into())
    }
}

impl<const N: usize> PartialEq<[Range<i64>; N]> for Bounds {
    fn eq(&self, ranges: &[Range<i64>; N]) -> bool {
        self.0 == ranges
    }
}

impl<const N: usize> PartialEq<[Range<i64>; N]> for &Bounds {
    fn eq(&self, ranges: &[Range<i64>; N]) -> bool {
        self.0 == ranges
    }
}

impl fmt::Debug for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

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
    let grown = |side: u64| side as f64 + 2.0 * cycles as f64;
    let added = i32::try_from(dims.saturating_sub(bounds.len())).unwrap_or(i32::MAX);
    volume(bounds.iter().map(length).map(grown).chain([grown(1).powi(added)]))
}

/// The number of coordinates in a range.
pub(crate) fn length(range: &Range<i64>) -> u64 {
    range.end.abs_diff(range.start)
}

/// The smallest range that holds the set bits of a word that is not 0, if its lowest bit is at `start`.
#[inline]
pub(crate) fn set_bits(start: i64, bits: u64) -> Range<i64> {
    start + i64::from(bits.trailing_zeros())..start + i64::from(bits.ilog2()) + 1
}

/// The product of the sides. A side of 0 makes it 0 even where the others overflow.
pub(crate) fn volume(sides: impl Iterator<Item = f64>) -> f64 {
    let product: f64 = sides.product();
    if product.is_nan() { 0.0 } else { product }
}
