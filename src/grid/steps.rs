//! The four ways to step a grid: once or many times, by sums or by each neighbour.

use std::convert::identity;

use ndarray::{ArrayRef, Dimension};

use super::each::{Each, apply};
use super::sums::Sums;
use super::sweep::Neighbours;
use super::workspace::{Cache, Workspace, sweep_bytes};
use super::{Grid, Neighbourhood, Summand};
use crate::array::Border;
use crate::{Error, Result, limits};

/// Every machine has this much memory, so the system is asked only about more.
const AVAILABLE_BYTES: f64 = 32e6;
/// The memory that one cell of a neighbourhood may take.
const TERM_BYTES: f64 = 48.0;

impl<A: Copy + Send + Sync + 'static, D: Dimension> Grid<A, D> {
    /// Gives each cell the value `rule(cell, sum)`, where `sum` adds up `measure` over its neighbours.
    ///
    /// `rule` is called once for each cell, in order. A [growing](Self::growing) grid first calls it
    /// for its background too. `measure` is called more often, and also on the border. The compiler
    /// vectorises both if it can turn their branches into masks.
    ///
    /// # Errors
    /// The cells stay as they were if:
    ///
    /// - the neighbourhood has another rank than the cells, or has an even side;
    /// - an integer sum could overflow, as it would if every neighbour measured as much as the largest
    ///   cell does, or as much as 1;
    /// - the neighbourhood, or a growing array, would take over half of the available memory;
    /// - a growing grid has a constant border that would change the background all along it.
    pub fn step<S: Summand>(
        &mut self,
        neighbourhood: &Neighbourhood<S::Weight>,
        measure: impl Fn(A) -> S,
        mut rule: impl FnMut(A, S) -> A,
    ) -> Result<()> {
        let mut update = |cells: &mut [A], sums: &Sums<S>| sums.update_cells(cells, &mut rule);
        self.advance(1, neighbourhood, &measure, &mut |workspace, cells, borders, _, _| {
            workspace.step_in_order(cells, borders, &measure, &mut update)
        })
    }

    /// Gives each cell the value `rule(cell, neighbours)`. The neighbours are those with a weight other
    /// than 0, in reading order. As in [`step`](Self::step), `rule` is called on the cells in order.
    ///
    /// ```
    /// use overcompute::{array::Border, grid::{Grid, Neighbourhood}, ndarray::array};
    ///
    /// let mut heights = Grid::new(array![[5, 5, 5], [5, 5, 1]], Border::Edge);
    /// heights.step_each(&Neighbourhood::von_neumann(1), |cell, [up, left, right, down]| {
    ///     [up, left, right, down].into_iter().fold(cell, i32::min)
    /// })?;
    /// assert_eq!(heights.cells(), array![[5, 5, 1], [5, 1, 1]]);
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    ///
    /// # Errors
    /// The neighbourhood does not have `N` cells, or as for [`step`](Self::step).
    pub fn step_each<const N: usize>(
        &mut self,
        neighbourhood: &Neighbourhood,
        mut rule: impl FnMut(A, [A; N]) -> A,
    ) -> Result<()> {
        let mut update =
            |cells: &mut [A], it: &Each<A, N>| apply(cells, &it.window, it.starts, &mut rule);
        self.advance(1, neighbourhood, &identity, &mut |workspace, cells, borders, _, _| {
            workspace.step_in_order(cells, borders, &identity, &mut update)
        })
    }

    /// Takes many `steps`. The result is that of [`step`](Self::step) in a loop, bit for bit.
    ///
    /// It is faster on a large grid, because it takes each part through several steps while that part
    /// is in the cache, and it shares the parts among the threads of rayon's current pool. So `rule` is
    /// called in no fixed order, and for some cells twice.
    ///
    /// ```
    /// use overcompute::{array::Border, grid::{Grid, Neighbourhood}, ndarray::array};
    ///
    /// let mut plate = Grid::new(array![[4.0f32, 0.0], [0.0, 0.0]], Border::Edge);
    /// let faces = Neighbourhood::von_neumann(1);
    /// plate.run(1000, &faces, |heat| heat, |heat, sum| 0.5 * heat + 0.125 * sum)?;
    /// approx::assert_abs_diff_eq!(plate.cells(), array![[1.0, 1.0], [1.0, 1.0]], epsilon = 1e-5);
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`step`](Self::step), in any of the steps. The cells are then as they were before the
    /// first. For that, a run keeps a copy of them if its sums are integers, or if the grid grows.
    pub fn run<S: Summand>(
        &mut self,
        steps: usize,
        neighbourhood: &Neighbourhood<S::Weight>,
        measure: impl Fn(A) -> S + Sync,
        rule: impl Fn(A, S) -> A + Sync,
    ) -> Result<()> {
        let update = |cells: &mut [A], sums: &Sums<S>| sums.update_cells(cells, &rule);
        self.run_with(steps, neighbourhood, &measure, &update)
    }

    /// Takes many `steps` of [`step_each`](Self::step_each), in the way of [`run`](Self::run).
    ///
    /// # Errors
    /// As for `step_each`, in any of the steps. The cells are then as they were before the first.
    pub fn run_each<const N: usize>(
        &mut self,
        steps: usize,
        neighbourhood: &Neighbourhood,
        rule: impl Fn(A, [A; N]) -> A + Sync,
    ) -> Result<()> {
        let update = |cells: &mut [A], it: &Each<A, N>| apply(cells, &it.window, it.starts, &rule);
        self.run_with(steps, neighbourhood, &identity, &update)
    }

    /// One step of [`run`](Self::run), for a `rule` that takes a chunk of cells and their sums at a time.
    pub(crate) fn step_chunks<S: Summand>(
        &mut self,
        neighbourhood: &Neighbourhood<S::Weight>,
        measure: impl Fn(A) -> S + Sync,
        rule: impl Fn(&mut [A], &[S]) + Sync + Copy,
    ) -> Result<()> {
        self.run_with(1, neighbourhood, &measure, &|cells, sums: &Sums<S>| sums.update(cells, rule))
    }

    fn run_with<N: Neighbours>(
        &mut self,
        steps: usize,
        neighbourhood: &Neighbourhood<N::Weight>,
        measure: &(impl Fn(A) -> N::Value + Sync),
        update: &(dyn Fn(&mut [A], &N) + Sync),
    ) -> Result<()> {
        let threads = self.threads;
        self.advance(steps, neighbourhood, measure, &mut |space, cells, borders, steps, sweeps| {
            space.run(cells, borders, steps, (threads, sweeps), measure, update)
        })
    }

    /// Does all that the four methods share: the checks, the growth, and the undoing of a failed run.
    fn advance<N: Neighbours>(
        &mut self,
        steps: usize,
        neighbourhood: &Neighbourhood<N::Weight>,
        measure: &impl Fn(A) -> N::Value,
        sweep: Sweeper<A, N>,
    ) -> Result<()> {
        neighbourhood.check_rank(self.cells.ndim())?;
        let most_sweeps = self.most_sweeps::<N>(steps, neighbourhood)?;
        let may_fail_late = steps > 1 && (N::MAY_OVERFLOW || self.growth.is_some());
        let before = may_fail_late.then(|| self.clone());
        let mut step = Step { neighbourhood, measure, most_sweeps, sweep };
        let result = match self.growth {
            None => step.apply(steps, &mut self.cells, &self.borders, &mut self.cache),
            Some(_) => (0..steps).try_for_each(|_| self.grow_and_step(&mut step)),
        };
        if let (Err(_), Some(before)) = (&result, before) {
            *self = before;
        }
        result
    }

    /// How many sweeps fit in memory beside the array as it will be after these `steps`.
    fn most_sweeps<N: Neighbours>(
        &self,
        steps: usize,
        neighbourhood: &Neighbourhood<N::Weight>,
    ) -> Result<usize> {
        let radius = |axis| neighbourhood.radius(axis);
        let sides = self.cells.shape().iter().enumerate().map(|(axis, &side)| {
            let growth =
                if self.grows_along(axis) { steps as f64 * radius(axis) as f64 } else { 0.0 };
            side as f64 + 2.0 * growth
        });
        // While an array grows, both the old and the new one are in memory.
        let arrays = if self.growth.is_some() { 2 * size_of::<A>() } else { 0 };
        let array_bytes = sides.clone().product::<f64>() * arrays as f64;
        let sweep_bytes =
            sweep_bytes(sides, radius, size_of::<A>().max(size_of::<N::Value>()).max(1));
        // A wide neighbourhood of floats has several more buffers, and each weight may become a term.
        let widths = (0..self.cells.ndim()).map(|axis| 2.0 * radius(axis) as f64 + 1.0);
        let buffers = if !N::MAY_OVERFLOW && widths.clone().any(|it| it > 5.0) { 3.0 } else { 1.0 };
        let sweep_bytes = buffers * sweep_bytes + TERM_BYTES * widths.product::<f64>();
        let limit = match self.max_memory {
            Some(limit) => limit,
            None if array_bytes + 64.0 * sweep_bytes < AVAILABLE_BYTES => AVAILABLE_BYTES as u64,
            None => limits::default_max_memory(),
        };
        if limits::fits(array_bytes + sweep_bytes, limit) {
            return Ok((((limit as f64 - array_bytes) / sweep_bytes) as usize).max(1));
        }
        let what =
            if array_bytes > sweep_bytes { "the growing array" } else { "so wide a neighbourhood" };
        let bytes = limits::format_bytes(array_bytes + sweep_bytes);
        Err(Error::limit(format!("{what} needs {bytes} of memory")))
    }
}

/// Runs a rule: given a workspace, the cells, their borders, the steps to take, and the most sweeps
/// that fit in memory.
type Sweeper<'a, A, N> =
    &'a mut dyn FnMut(&mut Workspace<A, N>, &mut [A], &[Border<A>], usize, usize) -> Result<()>;

/// A rule, with all that it needs to step an array.
pub(super) struct Step<'a, A, N: Neighbours, M> {
    pub neighbourhood: &'a Neighbourhood<N::Weight>,
    measure: &'a M,
    most_sweeps: usize,
    sweep: Sweeper<'a, A, N>,
}

impl<A: Copy + Send + Sync + 'static, N: Neighbours, M: Fn(A) -> N::Value> Step<'_, A, N, M> {
    /// Takes `cells`, which are in C order, through so many `steps`.
    pub fn apply(
        &mut self,
        steps: usize,
        cells: &mut ArrayRef<A, impl Dimension>,
        borders: &[Border<A>],
        cache: &mut Cache,
    ) -> Result<()> {
        let Some(filler) = cells.first().copied().map(self.measure) else { return Ok(()) };
        let workspace =
            cache.workspace::<A, N>(self.neighbourhood, cells.shape(), borders, filler)?;
        let cells = cells.as_slice_mut().expect("C order");
        // One step must be refused before it starts. The steps of a run check as they go.
        let neighbours = workspace.bands[0].neighbours();
        neighbours.check(if steps == 1 { cells } else { &[] }, self.measure)?;
        for &constant in borders.iter().filter_map(Border::constant) {
            neighbours.check(&[constant], self.measure)?;
        }
        (self.sweep)(workspace, cells, borders, steps, self.most_sweeps)
    }
}
