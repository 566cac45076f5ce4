//! A grid with no edge. Its array covers the cells that may differ from a uniform background.

use ndarray::{Array, Axis, CowArray, Dimension, Slice};

use super::Grid;
use super::steps::Step;
use super::sweep::Neighbours;
use crate::array::{Border, in_c_order, occupied, pad_each_axis};
use crate::{Error, Result, memory};

#[derive(Clone)]
pub(super) struct Growth<A> {
    /// Whether each axis grows. One that does has the border `Wrap`: it has just been padded with the
    /// background, so that is what each end sees, and a wall along the axis continues past both ends.
    pub axes: Vec<bool>,
    background: A,
    /// `A`'s own `==`, which only a growing grid needs.
    is_equal: fn(&A, &A) -> bool,
}

impl<A: Copy + PartialEq + Send + Sync + 'static, D: Dimension> Grid<A, D> {
    /// A grid with no edge, in which `background` lies all around the `cells`.
    ///
    /// Before each step, the array grows at both ends of every axis by the neighbourhood's radius, as
    /// it does in Conway Cubes. The background follows the rule too. An axis stops growing once
    /// [`set_border_along`](Self::set_border_along) gives it an edge.
    ///
    /// ```
    /// use overcompute::{grid::{Grid, Neighbourhood}, ndarray::array};
    ///
    /// // Each row of Pascal's triangle is the sum of two neighbours in the row before.
    /// let mut row = Grid::growing(array![1u32], 0);
    /// row.run(4, &Neighbourhood::weights(&array![1, 1, 0]), |cell| cell, |_, sum| sum)?;
    /// assert_eq!((row.cells().len(), row.origin()), (9, &[-4][..]));
    /// row.trim();
    /// assert_eq!((row.cells(), row.origin()), (array![1, 4, 6, 4, 1].view(), &[0][..]));
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    pub fn growing<'a>(cells: impl Into<CowArray<'a, A, D>>, background: A) -> Self {
        let mut grid = Self::new(cells, Border::Wrap);
        let axes = vec![true; grid.cells.ndim()];
        grid.growth = Some(Growth { axes, background, is_equal: A::eq });
        grid
    }

    /// Shrinks each growing axis to the cells that differ from the background. If none does, those
    /// axes get a length of 0. Trim now and then, so that the array follows a pattern that moves.
    /// Cells are compared with `==`, so a background of NaN is never trimmed.
    pub fn trim(&mut self) {
        let Some(Growth { axes, background, .. }) = &self.growth else { return };
        let occupied = occupied(&self.cells, |cell| cell != *background);
        let mut kept = self.cells.view();
        for axis in (0..axes.len()).filter(|&axis| axes[axis]) {
            let indices = occupied.as_ref().map_or(0..0, |ranges| ranges[axis].clone());
            self.origin[axis] += indices.start as i64;
            kept.slice_axis_inplace(Axis(axis), Slice::from(indices));
        }
        if kept.shape() != self.cells.shape() {
            self.cells = in_c_order(&kept).into_owned();
        }
    }
}

impl<A: Copy + Send + Sync + 'static, D: Dimension> Grid<A, D> {
    /// The value of every cell beyond the array, if the grid is [growing](Self::growing).
    pub fn background(&self) -> Option<A> {
        self.growth.as_ref().map(|growth| growth.background)
    }

    /// The coordinates of the array's first cell. They start at 0, and change as it grows or is trimmed.
    pub fn origin(&self) -> &[i64] {
        &self.origin
    }

    pub(super) fn grows_along(&self, axis: usize) -> bool {
        self.growth.as_ref().is_some_and(|growth| growth.axes[axis])
    }

    /// One step of a growing grid. Everything that can fail comes before the first change.
    pub(super) fn grow_and_step<N: Neighbours>(
        &mut self,
        step: &mut Step<A, N, impl Fn(A) -> N::Value>,
    ) -> Result<()> {
        let neighbourhood = step.neighbourhood;
        let width = |axis| if self.grows_along(axis) { neighbourhood.radius(axis) } else { 0 };
        let widths: Vec<usize> = (0..self.cells.ndim()).map(width).collect();
        let Self { cells, borders, origin, cache, background_cache, .. } = self;
        let Growth { background, is_equal, .. } = self.growth.as_mut().expect("a growing grid");

        // Step a tiny grid of background cells, so that they round exactly as those of the array do.
        // One cell is enough, except that the background may differ near a wall of another value.
        let mut sides = cells.raw_dim();
        for (axis, side) in sides.slice_mut().iter_mut().enumerate() {
            let is_other = borders[axis].constant().is_some_and(|wall| !is_equal(wall, background));
            *side = if is_other { (*side).clamp(1, 2 * neighbourhood.radius(axis) + 1) } else { 1 };
        }
        let mut sample = Array::from_elem(sides, *background);
        step.apply(1, &mut sample, borders, background_cache)?;
        let next_background = *sample.first().expect("a cell");
        if !sample.iter().skip(1).all(|cell| is_equal(cell, &next_background)) {
            return Err(Error::setup(
                "a constant border would change the background all along it, which a growing array cannot hold",
            )
            .with_help("give that border the background's value, or give every axis a border"));
        }

        memory::keep_freed_memory(2.0 * (cells.len() * size_of::<A>()) as f64);
        let mut grown: Array<A, D> = pad_each_axis(cells, &widths, &Border::Constant(*background));
        step.apply(1, &mut grown, borders, cache)?;
        (*cells, *background) = (grown, next_background);
        origin.iter_mut().zip(widths).for_each(|(at, width)| *at -= width as i64);
        Ok(())
    }
}
