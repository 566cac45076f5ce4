//! A finite set of live cells: what files hold, and what engines start from and give back.

use std::ops::Range;

use ndarray::{ArrayD, ArrayRef, Dimension, IxDyn};

use super::builder::Builder;
use crate::limits::{self, MAX_COORDINATE, MAX_DIMS};
use crate::{Error, Result};

/// A finite set of live cells in two or more dimensions.
///
/// Coordinates come in the order of an array's axes, `[.., w, z, y, x]`, so the last two are the row
/// and the column. Two patterns are equal if the same cells live at the same coordinates.
///
/// ```
/// use overcompute::{cubes::Pattern, ndarray::array};
/// let pattern: Pattern = "...\n.##".parse()?;
/// assert_eq!(pattern, Pattern::from_points(2, [[1, 1], [1, 2]])?);
/// assert_eq!(pattern.bounds(), [1..2, 1..3]);
/// assert_eq!(pattern.to_array()?, array![[true, true]].into_dyn());
/// # Ok::<(), overcompute::Error>(())
/// ```
//
// The cells are kept as strips of 64 along x, sorted, with empty strips left out. A soup then costs
// a few bits a cell, and a handful of cells cost a handful of strips, however far apart they lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// The coordinates of each strip's first cell, one after another. x is a multiple of 64.
    starts: Vec<i64>,
    /// Each strip's cells, the lowest bit first.
    bits: Vec<u64>,
    bounds: Vec<Range<i64>>,
}

/// Up to 64 live cells in one row.
#[derive(Clone, Copy)]
pub(crate) struct Strip<'a> {
    /// Every coordinate but x.
    pub row: &'a [i64],
    /// The x of the lowest bit: a multiple of 64.
    pub x: i64,
    /// Never 0.
    pub bits: u64,
}

impl Strip<'_> {
    /// The x of each live cell, in rising order.
    pub fn columns(self) -> impl Iterator<Item = i64> + use<> {
        let (x, rest) = (self.x, |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0));
        std::iter::successors(Some(self.bits), rest)
            .map(move |bits| x + i64::from(bits.trailing_zeros()))
    }

    /// From the first live cell to just past the last.
    pub fn span(self) -> Range<i64> {
        self.x + i64::from(self.bits.trailing_zeros())..self.x + i64::from(self.bits.ilog2()) + 1
    }
}

impl Pattern {
    /// Takes strips that are sorted, distinct and not empty.
    pub(super) fn from_strips(dims: usize, starts: Vec<i64>, bits: Vec<u64>) -> Self {
        let mut pattern = Self { starts, bits, bounds: vec![0..0; dims] };
        if !pattern.bits.is_empty() {
            let mut bounds = vec![i64::MAX..i64::MIN; dims];
            for strip in pattern.strips() {
                let spans = strip.row.iter().map(|&at| at..at + 1).chain([strip.span()]);
                for (bound, span) in bounds.iter_mut().zip(spans) {
                    *bound = bound.start.min(span.start)..bound.end.max(span.end);
                }
            }
            pattern.bounds = bounds;
        }
        pattern
    }

    /// The pattern of these points, which may come in any order and more than once.
    ///
    /// # Errors
    /// A point that does not have `dims` coordinates, or passes one of the [`limits`].
    pub fn from_points(
        dims: usize,
        points: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Result<Self> {
        check_dims(dims)?;
        let mut builder = Builder::new(dims, u64::MAX);
        for point in points {
            match point.as_ref() {
                [row @ .., x] if row.len() + 1 == dims => builder.run(row, *x, 1)?,
                other => {
                    let found = other.len();
                    return Err(Error::input(format!(
                        "expected {dims} coordinates, found {found}"
                    )));
                }
            }
        }
        Ok(builder.finish())
    }

    /// The true cells of an array, with its indices as their coordinates.
    ///
    /// # Errors
    /// An array with fewer than two axes.
    pub fn from_array<D: Dimension>(cells: &ArrayRef<bool, D>) -> Result<Self> {
        check_dims(cells.ndim())?;
        let mut builder = Builder::new(cells.ndim(), u64::MAX);
        builder.array(&vec![0; cells.ndim()], cells.view().into_dyn(), |&alive| alive)?;
        Ok(builder.finish())
    }

    /// The number of dimensions.
    pub fn dims(&self) -> usize {
        self.bounds.len()
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.bits.iter().map(|bits| u64::from(bits.count_ones())).sum()
    }

    /// The smallest box that holds every live cell, a range for each axis. If there is none, every
    /// range is `0..0`.
    pub fn bounds(&self) -> &[Range<i64>] {
        &self.bounds
    }

    /// Whether every live cell lies in one plane of y and x, as `tally` needs.
    pub fn is_flat(&self) -> bool {
        self.sides(self.dims()).take(self.dims() - 2).all(|side| side <= 1)
    }

    /// The coordinates of each live cell, in sorted order.
    pub fn points(&self) -> impl Iterator<Item = Vec<i64>> {
        self.strips().flat_map(|strip| strip.columns().map(move |x| [strip.row, &[x]].concat()))
    }

    /// The cells within [`bounds`](Self::bounds), as an array.
    ///
    /// # Errors
    /// A box that is larger than [`limits::default_max_memory`].
    pub fn to_array(&self) -> Result<ArrayD<bool>> {
        let volume = self.grown_volume(self.dims(), 0);
        limits::check_memory("the pattern's bounding box", volume, limits::default_max_memory())?;
        Ok(self.fill(true))
    }

    /// The box as an array with `live` in each live cell. The caller has checked that it fits.
    pub(crate) fn fill<A: Copy + Default>(&self, live: A) -> ArrayD<A> {
        let shape: Vec<usize> = self.sides(self.dims()).map(|side| side as usize).collect();
        let mut cells = ArrayD::from_elem(shape, A::default());
        let mut index = IxDyn::zeros(self.dims());
        for strip in self.strips() {
            for x in strip.columns() {
                for (axis, at) in strip.row.iter().chain([&x]).enumerate() {
                    index[axis] = (at - self.bounds[axis].start) as usize;
                }
                cells[&index] = live;
            }
        }
        cells
    }

    /// The bounds once the pattern is lifted into `dims` dimensions, at 0 on each new axis.
    pub(crate) fn lifted_bounds(&self, dims: usize) -> impl Iterator<Item = Range<i64>> {
        std::iter::repeat_n(0..1, dims - self.dims()).chain(self.bounds.iter().cloned())
    }

    /// The lengths of [`Self::lifted_bounds`].
    pub(crate) fn sides(&self, dims: usize) -> impl Iterator<Item = u64> {
        self.lifted_bounds(dims).map(|bound| bound.end.abs_diff(bound.start))
    }

    /// The cells in the lifted box after it has grown on every side for `cycles` cycles.
    pub(crate) fn grown_volume(&self, dims: usize, cycles: u64) -> f64 {
        super::grown_volume(&self.bounds, dims, cycles)
    }

    /// The strips, in sorted order.
    pub(crate) fn strips(&self) -> impl ExactSizeIterator<Item = Strip<'_>> + Clone {
        let last = self.dims() - 1;
        let starts = self.starts.chunks_exact(last + 1);
        starts.zip(&self.bits).map(move |(at, &bits)| Strip { row: &at[..last], x: at[last], bits })
    }

    /// Refuses a pattern that has left the coordinates which an input may have.
    pub(crate) fn check_coordinates(&self) -> Result<()> {
        self.bounds.iter().try_for_each(|bound| {
            check_coordinate(bound.start).and_then(|()| check_coordinate(bound.end - 1))
        })
    }
}

/// Refuses a number of dimensions outside the limits.
pub(crate) fn check_dims(dims: usize) -> Result<()> {
    match dims {
        2..=MAX_DIMS => Ok(()),
        _ => Err(Error::limit(format!("dimensions go from 2 to {MAX_DIMS}, and this has {dims}"))),
    }
}

/// Refuses a coordinate outside the limits.
pub(crate) fn check_coordinate(at: i64) -> Result<()> {
    if at.unsigned_abs() > MAX_COORDINATE as u64 {
        return Err(Error::limit("a cell lies beyond the limit of ±10^18 for coordinates"));
    }
    Ok(())
}
