//! A rule of your own, applied to every cell of an array at once.
//!
//! A [`Grid`] holds an array of any rank, and says what lies beyond its edge. [`Grid::step`] takes:
//!
//! 1. A [`Neighbourhood`]: which cells lie around a cell, as a mask or as weights.
//! 2. A *measure*: what a cell adds to the sums of its neighbours. An array, such as `[u8; 2]`, gives
//!    several sums.
//! 3. The rule: a cell's next value, from its value now and its sum.
//!
//! ```
//! use overcompute::array::Border;
//! use overcompute::grid::{Grid, Neighbourhood};
//! use overcompute::ndarray::array;
//!
//! // Heat flows along a rod with insulated ends.
//! let mut rod = Grid::new(array![8.0, 0.0, 0.0, 4.0], Border::Edge);
//! let flow = Neighbourhood::weights(&array![0.25, -0.5, 0.25]);
//! rod.step(&flow, |heat| heat, |heat, gain| heat + gain)?;
//! assert_eq!(rod.cells(), array![6.0, 2.0, 1.0, 3.0]);
//! # Ok::<(), overcompute::Error>(())
//! ```
//!
//! A batch is an axis along which the neighbourhood has length 1, so that its worlds never touch:
//!
//! ```
//! # use overcompute::{array::Border, grid::{Grid, Neighbourhood}, ndarray::array};
//! let mut rings = Grid::new(array![[1u8, 0, 0, 0], [1, 0, 1, 0]], Border::Wrap);
//! rings.step(&Neighbourhood::weights(&array![[1, 0, 1]]), |cell| cell, |_, sum| sum % 2)?;
//! assert_eq!(rings.cells(), array![[0, 1, 0, 1], [0, 0, 0, 0]]);
//! # Ok::<(), overcompute::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | See each neighbour in place of a sum | [`Grid::step_each`] |
//! | Take many steps, on all threads | [`Grid::run`] or [`Grid::run_each`] |
//! | Have a cylinder, or any other mix of borders | [`Grid::set_border_along`] |
//! | Have no edge at all | [`Grid::growing`] |

// Read the files in this order: `steps`, `sweep`, `window`, and then `each` or `sums`.
mod each;
mod growth;
mod neighbourhood;
mod parse;
mod partial;
mod steps;
mod sums;
mod sweep;
mod window;
mod workspace;

use std::{fmt, mem};

use ndarray::{Array, ArrayView, ArrayViewMut, Axis, CowArray, Dimension};

use self::growth::Growth;
pub use self::neighbourhood::Neighbourhood;
pub(crate) use self::neighbourhood::mask_of;
pub use self::parse::parse;
pub(crate) use self::sums::LONGEST_CHUNK;
pub use self::sums::Summand;
use self::workspace::Cache;
pub(crate) use self::workspace::{UPDATES_PER_THREAD, sweep_bytes};
use crate::array::{Border, copy_in_c_order, into_c_order};
use crate::{Error, Result};

/// An array of any rank whose cells all change at once, each according to the cells around it.
pub struct Grid<A, D> {
    /// In C order.
    pub(crate) cells: Array<A, D>,
    /// One for each axis. A lone value has one too, as it is stepped as a line of one cell.
    borders: Vec<Border<A>>,
    growth: Option<Growth<A>>,
    origin: Vec<i64>,
    /// The most threads that a run may use, or 0 for all of them.
    pub(crate) threads: usize,
    /// A limit in place of the default, which is half of the available memory.
    pub(crate) max_memory: Option<u64>,
    cache: Cache,
    background_cache: Cache,
}

impl<A: Copy + Send + Sync + 'static, D: Dimension> Grid<A, D> {
    /// A grid of these `cells`, with the same `border` along every axis. The cells may be an array or a
    /// view, in any memory order.
    pub fn new<'a>(cells: impl Into<CowArray<'a, A, D>>, border: Border<A>) -> Self {
        let cells = into_c_order(cells.into());
        Self {
            borders: vec![border; cells.ndim().max(1)],
            growth: None,
            origin: vec![0; cells.ndim()],
            cells,
            threads: 0,
            max_memory: None,
            cache: Cache::default(),
            background_cache: Cache::default(),
        }
    }

    /// The cells. They have the shape that went in, unless the grid is [growing](Self::growing).
    pub fn cells(&self) -> ArrayView<'_, A, D> {
        self.cells.view()
    }

    /// The cells, to change some between two steps.
    pub fn cells_mut(&mut self) -> ArrayViewMut<'_, A, D> {
        self.cells.view_mut()
    }

    /// Returns the cells, without copying them.
    pub fn into_cells(self) -> Array<A, D> {
        self.cells
    }

    /// Changes what lies beyond the edge along every axis, from the next step on. A growing grid stops
    /// growing.
    pub fn set_border(&mut self, border: Border<A>) {
        (0..self.borders.len()).for_each(|axis| self.replace_border(axis, border));
    }

    /// Changes what lies beyond the two ends of one `axis`. A growing grid stops growing along it.
    ///
    /// Where two constant borders meet, the corner has the value of the later axis, as in `np.pad`.
    ///
    /// ```
    /// use overcompute::{array::Border, grid::{Grid, Neighbourhood}, ndarray::{Axis, array}};
    ///
    /// // A cylinder: walls above and below, and the left side joined to the right.
    /// let mut sea = Grid::new(array![[1u8, 0, 0], [0, 0, 0]], Border::Constant(0));
    /// sea.set_border_along(Axis(1), Border::Wrap)?;
    /// sea.step(&Neighbourhood::von_neumann(1), |cell| cell, |_, sum| sum)?;
    /// assert_eq!(sea.cells(), array![[0, 1, 1], [1, 0, 0]]);
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    ///
    /// # Errors
    /// The grid has no such axis.
    pub fn set_border_along(&mut self, axis: Axis, border: Border<A>) -> Result<()> {
        let (axis, rank) = (axis.index(), self.cells.ndim());
        if axis >= rank {
            return Err(Error::setup(format!("a grid of rank {rank} has no axis {axis}")));
        }
        self.replace_border(axis, border);
        Ok(())
    }

    fn replace_border(&mut self, axis: usize, border: Border<A>) {
        // A workspace depends on the kind of each border, but not on the value of a constant.
        if mem::discriminant(&border) != mem::discriminant(&self.borders[axis]) {
            (self.cache, self.background_cache) = Default::default();
        }
        self.borders[axis] = border;
        if let Some(grows) = self.growth.as_mut().and_then(|growth| growth.axes.get_mut(axis)) {
            *grows = false;
        }
        self.growth.take_if(|growth| !growth.axes.contains(&true));
    }
}

impl<A: Copy, D: Dimension> Clone for Grid<A, D> {
    fn clone(&self) -> Self {
        Self {
            cells: copy_in_c_order(&self.cells),
            borders: self.borders.clone(),
            growth: self.growth.clone(),
            origin: self.origin.clone(),
            cache: Cache::default(),
            background_cache: Cache::default(),
            ..*self
        }
    }
}

impl<A: fmt::Debug, D: Dimension> fmt::Debug for Grid<A, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("cells", &self.cells).finish_non_exhaustive()
    }
}
