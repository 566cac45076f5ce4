//! A grid with no edge. Its array covers the cells that may differ from a uniform background.

use ndarray::{Array, Axis, CowArray, Dimension, Slice};

use super::steps::Sweeper;
use super::sweep::Neighbours;
use super::workspace::Cache;
use super::{Grid, Neighbourhood};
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
        neighbourhood: &Neighbourhood<N::Weight>,
        measure: &impl Fn(A) -> N::Value,
        most_sweeps: usize,
        sweep: Sweeper<A, N>,
    ) -> Result<()> {
        let width = |axis| if self.grows_along(axis) { neighbourhood.radius(axis) } else { 0 };
        let widths: Vec<usize> = (0..self.cells.ndim()).map(width).collect();
        let Self { cells, borders, origin, cache, background_cache, .. } = self;
        let growth = self.growth.as_mut().expect("a growing grid");
        let next_background = growth.next_background(
            cells.shape(),
            borders,
            neighbourhood,
            measure,
            background_cache,
            sweep,
        )?;

        memory::keep_freed_memory(2.0 * (cells.len() * size_of::<A>()) as f64);
        let mut grown: Array<A, D> =
            pad_each_axis(cells, &widths, &Border::Constant(growth.background));
        if let Some(&first) = grown.first() {
            let workspace =
                cache.workspace(neighbourhood, grown.shape(), borders, measure(first))?;
            let grown = grown.as_slice_mut().expect("C order");
            workspace.check(grown, borders, measure)?;
            sweep(workspace, grown, borders, 1, most_sweeps)?;
        }
        (*cells, growth.background) = (grown, next_background);
        origin.iter_mut().zip(widths).for_each(|(at, width)| *at -= width as i64);
        Ok(())
    }
}

impl<A: Copy + Send + Sync + 'static> Growth<A> {
    /// Steps a tiny grid of background cells, so that they round exactly as the cells of the array do.
    fn next_background<N: Neighbours>(
        &self,
        shape: &[usize],
        borders: &[Border<A>],
        neighbourhood: &Neighbourhood<N::Weight>,
        measure: &impl Fn(A) -> N::Value,
        cache: &mut Cache,
        sweep: Sweeper<A, N>,
    ) -> Result<A> {
        // One cell is enough, except that the background may differ near a wall of another value.
        let side = |axis: usize| match &borders[axis] {
            Border::Constant(wall) if !(self.is_equal)(wall, &self.background) => {
                shape[axis].clamp(1, 2 * neighbourhood.radius(axis) + 1)
            }
            _ => 1,
        };
        let sides: Vec<usize> = (0..shape.len()).map(side).collect();
        let mut cells = vec![self.background; sides.iter().product()];
        let workspace =
            cache.workspace(neighbourhood, &sides, borders, measure(self.background))?;
        workspace.check(&cells, borders, measure)?;
        sweep(workspace, &mut cells, borders, 1, 1)?;
        if cells[1..].iter().all(|cell| (self.is_equal)(cell, &cells[0])) {
            return Ok(cells[0]);
        }
        Err(Error::setup(
            "a constant border would change the background all along it, which a growing array cannot hold",
        )
        .with_help("give that border the background's value, or give every axis a border"))
    }
}
