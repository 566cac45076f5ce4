//! A batch on a [`Grid`], for any rule. The worlds are the innermost axis, `[.., y, x, worlds]`, so
//! each vector holds the same cell of many worlds, however small they are.

use ndarray::{ArrayD, ArrayViewD, ArrayViewMutD, Axis, IxDyn};

use super::Group;
use crate::array::copy_in_c_order;
use crate::cubes::engines::Job;
use crate::cubes::engines::stencil::{Count, Stencil, count_bytes, with_count};
use crate::grid::{Grid, Neighbourhood, sweep_bytes};

/// The number of worlds of so many `cells` that are stepped together. They should stay in the cache.
pub fn group_size(cells: f64) -> usize {
    ((512e3 / cells) as usize).min(256)
}

/// The time of one cycle for each cell, in nanoseconds.
pub const CELL_NS: f64 = 0.15;

/// The memory that one group of so many `worlds` of this `shape` takes.
pub fn bytes(worlds: usize, shape: &[usize], job: &Job) -> f64 {
    let sides = shape.iter().chain([&worlds]).map(|&side| side as f64);
    let radius = |axis| if axis < job.dims { job.automaton.range() } else { 0 };
    2.0 * sides.clone().product::<f64>()
        + sweep_bytes(sides, radius, count_bytes(&job.automaton, job.dims))
}

/// The group of `[worlds, .., y, x]`, whose next step is that from `cycle`.
pub(super) fn pack(worlds: ArrayViewD<'_, u8>, job: &Job, cycle: u64) -> Box<dyn Group> {
    with_count!(job, C => Box::new(InBytes::<C>::new(worlds, job, cycle)))
}

struct InBytes<C: Count> {
    stencil: Stencil,
    neighbourhood: Neighbourhood<C>,
    grid: Grid<u8, IxDyn>,
    remembered: ArrayD<u8>,
    cycle: u64,
}

impl<C: Count> InBytes<C> {
    fn new(worlds: ArrayViewD<'_, u8>, job: &Job, cycle: u64) -> Self {
        let stencil = Stencil::new(&job.automaton, job.dims).expect("a job has been checked");
        let weights = stencil.neighbourhood::<C>().to_weights(job.dims).into_owned();
        let neighbourhood = Neighbourhood::weights(&weights.insert_axis(Axis(job.dims)));
        let (&count, sides) = worlds.shape().split_first().expect("an axis of worlds");
        let rows = worlds.to_shape((count, worlds.len() / count)).expect("a row for each world");
        let cells = copy_in_c_order(&rows.t()).into_shape_with_order([sides, &[count]].concat());
        let mut grid = stencil.grid(cells.expect("the same cells"));
        grid.threads = 1;
        Self { stencil, neighbourhood, grid, remembered: ArrayD::default(vec![]), cycle }
    }
}

impl<C: Count> Group for InBytes<C> {
    fn cycle(&mut self) {
        self.stencil.step(&mut self.grid, &self.neighbourhood, self.cycle);
        self.cycle = self.cycle.wrapping_add(1);
    }

    fn remember(&mut self) {
        self.remembered = self.grid.cells().to_owned();
    }

    fn differences(&self, worlds: usize) -> Vec<bool> {
        let mut differs = vec![false; worlds];
        let [now, then] = [self.grid.cells(), self.remembered.view()]
            .map(|cells| cells.to_slice().expect("C order").chunks(worlds));
        for (now, then) in now.zip(then) {
            differs.iter_mut().zip(now.iter().zip(then)).for_each(|(any, (a, b))| *any |= a != b);
        }
        differs
    }

    fn unpack(&self, worlds: ArrayViewMutD<'_, u8>) {
        let shape = (worlds.shape()[0], worlds.len() / worlds.shape()[0]);
        let cells = self.grid.cells().into_shape_with_order((shape.1, shape.0));
        let mut rows = worlds.into_shape_with_order(shape).expect("a row for each world");
        rows.assign(&cells.expect("a column for each world").t());
    }
}
