//! The `dense` engine, which runs the steps of [`dense`](crate::cubes::dense) in a simulation.
//!
//! Each of those steps passes over the whole array, which is slow once the array has outgrown the
//! cache. But a cell's next state depends only on its neighbours. So a large array is split into
//! overlapping bands along its first axis, and `step` runs on one band at a time.

use ndarray::{ArrayD, ArrayView, ArrayViewMut, Axis, Slice};

use super::{Ability, Advance, Estimate, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::arrays::{copy_rows, is_all_zero, occupied_from};
use crate::cubes::dense::{lift, population, step};
use crate::cubes::model::bounds::volume;
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Rule};
use crate::memory::keep_freed_memory;
use crate::{BigUint, Result};

pub static SPEC: Spec = Spec {
    name: "dense",
    summary: "a byte a cell, summed by shifted slices",
    reason: "the job is small",
    abilities: &[Ability::Cells],
    estimate: |job| Ok(estimate(job)),
    start: |start, job| {
        let origin = job.bounds.lifted(job.dims).map(|bound| bound.start).collect();
        let state = lift(start.fill(start.bounds(), |_| 1), job.dims);
        Ok(Box::new(Dense { state, origin, job: job.clone() }))
    },
};

/// The time of a cycle, for each cell of the array and each axis.
const CELL_NS: f64 = 0.2;
/// At the most, a cycle holds the old state, its padded copy and two arrays of sums.
const BYTES_PER_CELL: f64 = 4.0;
/// The number of cells in a band. The temporary arrays of `step` then stay in a core's cache.
const BAND_CELLS: usize = 40 << 10;
/// An array of up to this many cells is quicker to step whole than to copy into bands and back.
const SMALL_CELLS: usize = 4 * BAND_CELLS;
/// Bands overlap, and are at least this thick so that little work is done twice.
const THINNEST_BAND: usize = 32;

/// The array grows in every cycle, whatever the pattern does, so the cost of the whole run is known.
fn estimate(job: &Job) -> Estimate {
    let cycles = if job.population == 0.0 { 0 } else { job.cycles };
    let cells = job.mean_over_cycles(|cycle| job.grown_volume(cycle.min(cycles)));
    let cycle_ns = CELL_NS * job.dims as f64 * cells;
    Estimate::steady(cycle_ns, BYTES_PER_CELL * job.grown_volume(cycles))
}

struct Dense {
    state: ArrayD<u8>,
    /// The coordinates of the array's first cell.
    origin: Vec<i64>,
    job: Job,
}

impl Stepper for Dense {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        let bytes =
            BYTES_PER_CELL * volume(self.state.shape().iter().map(|&side| side as f64 + 2.0));
        if !self.job.fits(bytes) {
            return Err(OutOfMemory::Cycle(bytes));
        }
        let layer = self.state.len() / self.state.len_of(Axis(0)).max(1);
        let thickness = (BAND_CELLS / layer.max(1)).max(THINNEST_BAND);
        let is_small = self.state.len() <= SMALL_CELLS || self.state.len_of(Axis(0)) <= thickness;
        // The temporary arrays of `step` are as large as its input, which may be one band.
        let share =
            if is_small { 1.0 } else { (thickness * layer) as f64 / self.state.len() as f64 };
        keep_freed_memory(share * (bytes - self.state.len() as f64));
        self.state = if is_small {
            step(&self.state, self.job.rule())
        } else {
            step_in_bands(std::mem::take(&mut self.state), self.job.rule(), thickness)
        };
        self.origin.iter_mut().for_each(|at| *at -= 1);
        Ok(Advance::one_cycle(self.state.len() as u64))
    }

    fn population(&self) -> BigUint {
        population(&self.state).into()
    }

    fn is_empty(&self) -> bool {
        is_all_zero(self.state.as_slice_memory_order().expect("an array that owns its cells"))
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        cells.array(&self.origin, self.state.view(), |&cell| cell == 1)
    }

    fn bounds(&self) -> Option<Bounds> {
        occupied_from(&self.state, self.origin.iter().copied()).map(Bounds::from_iter)
    }
}

/// Gives the same result as `step`, but works on one band at a time, in the memory of `state` itself.
///
/// The array grows, so every cell moves to a higher address. Going from the last band to the first
/// therefore overwrites only cells that have already been read.
fn step_in_bands(state: ArrayD<u8>, rule: &Rule, thickness: usize) -> ArrayD<u8> {
    let (first, last) = (Axis(0), Axis(state.ndim() - 1));
    let old_shape = state.shape().to_vec();
    let new_shape: Vec<usize> = old_shape.iter().map(|side| side + 2).collect();
    let (mut cells, _) = state.into_raw_vec_and_offset();
    cells.resize(new_shape.iter().product(), 0);

    for rows in chunks(old_shape[0], thickness).rev() {
        let old = ArrayView::from_shape(&old_shape[..], &cells).expect("the old cells");
        let band = old.slice_axis(first, rows.old).to_owned();
        let mut new = ArrayViewMut::from_shape(&new_shape[..], &mut cells).expect("the new cells");
        new.slice_axis_inplace(first, rows.new);
        // Even a thin band is too large if its rows are very long, so it is also split along x.
        for columns in chunks(band.len_of(last), BAND_CELLS / THINNEST_BAND) {
            let mut stepped = step(&band.slice_axis(last, columns.old), rule);
            stepped.slice_axis_inplace(first, rows.kept);
            stepped.slice_axis_inplace(last, columns.kept);
            copy_rows(new.slice_axis_mut(last, columns.new), stepped.view());
        }
    }
    ArrayD::from_shape_vec(new_shape, cells).expect("the new cells")
}

/// A range of indices along one axis, which is stepped on its own.
struct Chunk {
    /// Its indices in the next state.
    new: Slice,
    /// The old indices that it depends on. The axis grows by one at each end, so the new index i
    /// comes from the old i − 2, i − 1 and i.
    old: Slice,
    /// Its indices in the result of stepping `old`. The rest of that result lacked some neighbours.
    kept: Slice,
}

/// Splits the next state of an axis of this `length` into equal chunks of about `most` cells.
fn chunks(length: usize, most: usize) -> impl DoubleEndedIterator<Item = Chunk> {
    let count = length.div_ceil(most);
    (0..count).map(move |index| {
        let [start, end] = [index, index + 1].map(|index| (length + 2) * index / count);
        let old_start = start.saturating_sub(2);
        Chunk {
            new: Slice::from(start..end),
            old: Slice::from(old_start..end.min(length)),
            kept: Slice::from(start - old_start..end - old_start),
        }
    })
}
