//! The ways to make a [`Pattern`]: from points, from an array, or from another pattern.

use ndarray::{ArrayRef, Dimension};

use super::Builder;
use crate::cubes::model::pattern::{Pattern, check_coordinate, check_dims};
use crate::{Error, Result};

impl Pattern {
    /// The pattern of these points, which may come in any order and more than once.
    ///
    /// # Errors
    /// A point that does not have `dims` coordinates, or passes one of the [`limits`](crate::limits).
    pub fn from_points(
        dims: usize,
        points: impl IntoIterator<Item = impl AsRef<[i64]>>,
    ) -> Result<Self> {
        check_dims(dims)?;
        let mut builder = Builder::new(dims, u64::MAX);
        for point in points {
            let point = point.as_ref();
            check_length(point, dims)?;
            builder.run(&point[..dims - 1], point[dims - 1], 1)?;
        }
        Ok(builder.finish())
    }

    /// The pattern of an array of `bool`, or of states in `u8`, with its indices as the coordinates.
    ///
    /// # Errors
    /// An array with fewer than two axes.
    pub fn from_array<A: Copy + Into<u8>, D: Dimension>(cells: &ArrayRef<A, D>) -> Result<Self> {
        Self::from_states(&cells.mapv(A::into), &vec![0; cells.ndim()])
    }

    /// The cells of an array of states that are not 0. The array's first cell lies at `origin`.
    ///
    /// ```
    /// use overcompute::{cubes::Pattern, ndarray::array};
    /// let pattern = Pattern::from_states(&array![[0, 1, 2], [0, 0, 1]], &[10, 20])?;
    /// assert_eq!(pattern.bounds(), [10..12, 21..23]);
    /// assert_eq!(pattern.to_states()?, array![[1, 2], [0, 1]].into_dyn());
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    ///
    /// # Errors
    /// An array with fewer than two axes, or an origin that does not have a coordinate for each or
    /// passes one of the [`limits`](crate::limits).
    pub fn from_states<D: Dimension>(states: &ArrayRef<u8, D>, origin: &[i64]) -> Result<Self> {
        let dims = states.ndim();
        check_dims(dims)?;
        check_length(origin, dims)?;
        origin.iter().try_for_each(|&at| check_coordinate(at))?;
        let mut builder = Builder::new(dims, u64::MAX);
        builder.states(origin, states.view().into_dyn())?;
        let pattern = builder.finish();
        pattern.check_coordinates()?;
        Ok(pattern)
    }

    /// The cells whose coordinates `keep` accepts, with their states. It is called in sorted order.
    ///
    /// ```
    /// let pattern: overcompute::cubes::Pattern = "#.#\n.##".parse()?;
    /// assert_eq!(Vec::from_iter(pattern.filter(|point| point[1] < 2).points()), [[0, 0], [1, 1]]);
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    #[must_use]
    pub fn filter(&self, mut keep: impl FnMut(&[i64]) -> bool) -> Self {
        let (mut builder, last) = (Builder::new(self.dims(), u64::MAX), self.dims() - 1);
        let mut point = vec![0; self.dims()];
        for strip in self.strips() {
            point[..last].copy_from_slice(strip.row);
            for x in strip.columns() {
                point[last] = x;
                if keep(&point) {
                    builder.word_in_state(strip.row, x, 1, strip.state(x)).expect("no limit");
                }
            }
        }
        builder.finish()
    }

    /// The pattern moved by `offset`, which has a step for each axis.
    pub(crate) fn moved(&self, offset: &[i64], max_memory: u64) -> Result<Self> {
        let mut builder = Builder::new(self.dims(), max_memory);
        builder.place(self, offset)?;
        Ok(builder.finish())
    }
}

#[inline]
fn check_length(point: &[i64], dims: usize) -> Result<()> {
    match point.len() {
        found if found == dims => Ok(()),
        found => Err(Error::input(format!("expected {dims} coordinates, found {found}"))),
    }
}
