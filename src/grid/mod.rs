//! Any rule on an array of fixed shape: pad, sum, apply.
//!
//! A [`Grid`] holds an array and says what lies beyond its edge. A step needs three things.
//!
//! 1. A [`Neighbourhood`]: which cells lie around a cell, as a mask or as weights.
//! 2. What a cell adds to the sums of those around it. An array, such as `[u8; 2]`, gives several sums.
//! 3. The rule: a cell's next value, from its value now and its sum.
//!
//! ```
//! use overcompute::array::Border;
//! use overcompute::grid::{Grid, Neighbourhood};
//! use overcompute::ndarray::array;
//!
//! // Heat flows along a rod whose ends let none out.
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
//! The programs in `examples/` solve five puzzles in this way.

mod neighbourhood;
mod parse;
mod summand;
mod sweep;
mod window;

use std::any::Any;
use std::{fmt, mem};

use ndarray::{Array, ArrayView, ArrayViewMut, CowArray, Dimension};

pub use self::neighbourhood::Neighbourhood;
pub(crate) use self::neighbourhood::mask_of;
pub use self::parse::parse;
pub use self::summand::Summand;
pub(crate) use self::sweep::{LONGEST_STRETCH, Sweep, sweep_bytes};
use crate::array::{Border, into_c_order};
use crate::{Error, Result, limits};

/// An array of any rank whose cells all change at once, each by the cells around it.
pub struct Grid<A, D> {
    /// In standard layout.
    cells: Array<A, D>,
    border: Border<A>,
    /// The `Workspace` of the last step, whose type goes by that of its sums.
    workspace: Option<Box<dyn Any + Send + Sync>>,
}

/// What a step leaves for the next, so that another of its kind allocates nothing.
struct Workspace<A, S: Summand> {
    neighbourhood: Neighbourhood<S::Weight>,
    total_weight: u128,
    sweep: Sweep<A, S>,
}

impl<A: Copy + Send + Sync + 'static, D: Dimension> Grid<A, D> {
    /// The grid of these `cells`: an array or a view, in any memory order.
    pub fn new<'a>(cells: impl Into<CowArray<'a, A, D>>, border: Border<A>) -> Self {
        Self { cells: into_c_order(cells.into()), border, workspace: None }
    }

    /// Gives each cell the value `rule(cell, sum)`, where `sum` adds up `measure` over its neighbours.
    ///
    /// `rule` is called once for each cell, in order. `measure` is called more often, and on the
    /// border too. The compiler turns both into vector instructions if they have no branch.
    ///
    /// # Errors
    /// The neighbourhood has another rank than the cells, has an even side, or is too wide for
    /// memory. Or a sum could overflow, as it would if every neighbour measured 1, or as much as the
    /// largest cell does. The cells then stay as they were.
    pub fn step<S: Summand>(
        &mut self,
        neighbourhood: &Neighbourhood<S::Weight>,
        measure: impl Fn(A) -> S,
        mut rule: impl FnMut(A, S) -> A,
    ) -> Result<()> {
        if self.cells.is_empty() {
            return neighbourhood.ranges(self.cells.ndim()).map(drop);
        }
        let mut workspace = self.take_workspace(neighbourhood)?;
        let cells = self.cells.as_slice_mut().expect("standard layout");
        let outside = self.border.constant();
        let largest = summand::largest(cells, &measure);
        let largest = outside.map_or(largest, |&cell| largest.max(measure(cell).magnitude()));
        summand::check_fits::<S>(largest, workspace.total_weight)?;

        let sweep = &mut workspace.sweep;
        sweep.save_surroundings(cells, 0..cells.len(), &self.border);
        sweep.run(
            cells,
            outside.copied(),
            measure,
            #[inline(always)]
            |cells, sums| {
                cells.iter_mut().zip(sums).for_each(|(cell, &sum)| *cell = rule(*cell, sum));
            },
        );
        self.workspace = Some(workspace);
        Ok(())
    }

    /// The workspace of the last step if it suits this one, or else a new one.
    fn take_workspace<S: Summand>(
        &mut self,
        neighbourhood: &Neighbourhood<S::Weight>,
    ) -> Result<Box<Workspace<A, S>>> {
        let last = self.workspace.take().and_then(|any| any.downcast::<Workspace<A, S>>().ok());
        if let Some(last) = last.filter(|last| last.neighbourhood == *neighbourhood) {
            return Ok(last);
        }
        let shape = self.cells.shape();
        let sides: Vec<f64> = shape.iter().map(|&side| side as f64).collect();
        let element = size_of::<S>().max(size_of::<A>());
        let bytes = sweep_bytes(&sides, &neighbourhood.ranges(shape.len())?, element);
        if !limits::fits(bytes, limits::default_max_memory()) {
            let bytes = limits::format_bytes(bytes);
            return Err(Error::limit(format!("so wide a neighbourhood needs {bytes} of memory")));
        }
        Ok(Box::new(Workspace {
            neighbourhood: neighbourhood.clone(),
            total_weight: neighbourhood.total_weight(shape.len()),
            sweep: Sweep::new(shape, neighbourhood, |_| self.border),
        }))
    }

    /// The cells, in the shape that went in.
    pub fn cells(&self) -> ArrayView<'_, A, D> {
        self.cells.view()
    }

    /// The cells, to change some between two steps.
    pub fn cells_mut(&mut self) -> ArrayViewMut<'_, A, D> {
        self.cells.view_mut()
    }

    /// The cells, with no copy made.
    pub fn into_cells(self) -> Array<A, D> {
        self.cells
    }

    /// Changes what lies beyond the edge, from the next step on.
    pub fn set_border(&mut self, border: Border<A>) {
        if mem::discriminant(&border) != mem::discriminant(&self.border) {
            self.workspace = None;
        }
        self.border = border;
    }
}

impl<A: Copy, D: Dimension> Clone for Grid<A, D> {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), border: self.border, workspace: None }
    }
}

impl<A: fmt::Debug, D: Dimension> fmt::Debug for Grid<A, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid").field("cells", &self.cells).field("border", &self.border).finish()
    }
}
