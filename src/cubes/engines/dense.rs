//! The `dense` engine, which runs the steps of [`dense`](crate::cubes::dense) in a simulation.
//!
//! Each of those steps passes over the whole array, which is slow once the array has outgrown the
//! cache. But a cell's next state depends only on its neighbours. So a large array is split into
//! overlapping bands along its first axis, and `step` runs on one band at a time, for a few cycles.

use ndarray::Slice;
use ndarray::prelude::*;

use super::{Ability, Advance, Estimate, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::arrays::{is_all_zero, occupied_from};
use crate::cubes::dense::{lift, population, step};
use crate::cubes::model::bounds::volume;
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Rule};
use crate::memory::keep_freed_memory;
use crate::{BigUint, Result};

pub static SPEC: Spec = Spec {
    name: "dense",
    summary: "a byte a cell, summed by shifted slices",
    reason: "it needs the least memory",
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
const BAND_CELLS: usize = 128 << 10;
/// An array of up to this many cells is quicker to step whole than in bands.
const SMALL_CELLS: usize = 160 << 10;
/// Bands overlap, and are at least this thick so that little work is done twice.
const THINNEST_BAND: usize = 32;
/// Bands overlap more for each cycle of an advance, so it has one cycle for this many of their layers.
const LAYERS_PER_CYCLE: usize = 16;
/// More cycles in one advance would save hardly any copying.
const MOST_CYCLES: usize = 4;
/// Even a thin band outgrows the cache if its rows are longer than this, so it is also split along x.
/// That costs one more copy, as the parts are not contiguous.
const LONGEST_ROW: usize = 8 << 10;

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
    fn advance(&mut self, most: u64) -> Result<Advance, OutOfMemory> {
        let (shape, cells) = (self.state.raw_dim(), self.state.len());
        let cells_after =
            |cycles: usize| volume(shape.slice().iter().map(|&side| (side + 2 * cycles) as f64));
        let bytes = BYTES_PER_CELL * cells_after(1);
        if !self.job.fits(bytes) {
            return Err(OutOfMemory::Cycle(bytes));
        }
        let layer = cells / shape[0].max(1);
        let thickness = (BAND_CELLS / layer.max(1)).max(THINNEST_BAND);
        let mut cycles = 1;
        if cells <= SMALL_CELLS || shape[0] <= thickness {
            keep_freed_memory(bytes - cells as f64);
            self.state = step(&self.state, self.job.rule());
        } else {
            let wanted = most.min((thickness / LAYERS_PER_CYCLE).min(MOST_CYCLES) as u64) as usize;
            // With more axes, the sums cost more than the copies that this saves.
            if shape.ndim() == 2 && self.job.fits(BYTES_PER_CELL * cells_after(wanted)) {
                cycles = wanted;
            }
            keep_freed_memory(BYTES_PER_CELL * (thickness * layer) as f64);
            let state = std::mem::take(&mut self.state);
            self.state = step_in_bands(state, self.job.rule(), thickness, cycles);
        }
        self.origin.iter_mut().for_each(|at| *at -= cycles as i64);
        let touched = (1..=cycles).map(cells_after).sum::<f64>() as u64;
        Ok(Advance { cycles: cycles as u64, touched })
    }

    fn population(&self) -> BigUint {
        population(&self.state).into()
    }

    fn is_empty(&self) -> bool {
        is_all_zero(self.state.as_slice_memory_order().expect("an array that owns its cells"))
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        cells.states(&self.origin, self.state.view())
    }

    fn bounds(&self) -> Option<Bounds> {
        occupied_from(&self.state, self.origin.iter().copied())
    }
}

/// Gives the result of `cycles` steps, but works on one band at a time, in the memory of `state` itself.
///
/// The array grows, so every cell moves to a higher address. Going from the last band to the first
/// therefore overwrites only cells that have already been read.
fn step_in_bands(state: ArrayD<u8>, rule: &Rule, thickness: usize, cycles: usize) -> ArrayD<u8> {
    let (first, last) = (Axis(0), Axis(state.ndim() - 1));
    let old_shape = state.shape().to_vec();
    let new_shape: Vec<usize> = old_shape.iter().map(|side| side + 2 * cycles).collect();
    let (mut cells, _) = state.into_raw_vec_and_offset();
    cells.resize(new_shape.iter().product(), 0);

    for rows in chunks(old_shape[0], thickness, cycles).rev() {
        let old = ArrayView::from_shape(&old_shape[..], &cells).expect("the old cells");
        let band = old.slice_axis(first, rows.old);
        let step_part = |columns: Chunk| {
            let first_step = step(&band.slice_axis(last, columns.old), rule);
            let mut stepped = (1..cycles).fold(first_step, |state, _| step(&state, rule));
            stepped.slice_axis_inplace(first, rows.kept);
            stepped.slice_axis_inplace(last, columns.kept);
            (columns.new, stepped)
        };
        let parts = Vec::from_iter(chunks(band.len_of(last), LONGEST_ROW, cycles).map(step_part));
        let mut new = ArrayViewMut::from_shape(&new_shape[..], &mut cells).expect("the new cells");
        new.slice_axis_inplace(first, rows.new);
        for (columns, stepped) in parts {
            copy_rows(new.slice_axis_mut(last, columns), stepped.view());
        }
    }
    ArrayD::from_shape_vec(new_shape, cells).expect("the new cells")
}

/// `to.assign(&from)`, a whole row at a time. ndarray is slow to find each row of an array of dynamic
/// rank, so this recurses down to the planes, whose rank is fixed.
fn copy_rows(mut to: ArrayViewMutD<'_, u8>, from: ArrayViewD<'_, u8>) {
    let Ok(plane) = from.view().into_dimensionality::<Ix2>() else {
        return to.outer_iter_mut().zip(from.outer_iter()).for_each(|(a, b)| copy_rows(a, b));
    };
    let mut to = to.into_dimensionality::<Ix2>().expect("arrays of one shape");
    for (to, from) in to.outer_iter_mut().zip(plane.outer_iter()) {
        let (to, from) = to.into_slice().zip(from.to_slice()).expect("contiguous rows");
        to.copy_from_slice(from);
    }
}

/// A range of indices along one axis, which is stepped on its own.
struct Chunk {
    /// Its indices in the next state.
    new: Slice,
    /// The old indices that it depends on. In n cycles the axis grows by n at each end, so the new
    /// index i comes from the old ones from i − 2n to i.
    old: Slice,
    /// Its indices in the result of stepping `old`. The rest of that result lacked some neighbours.
    kept: Slice,
}

/// Splits an axis of this `length`, after `cycles` of growth, into equal chunks of about `most` cells.
fn chunks(length: usize, most: usize, cycles: usize) -> impl DoubleEndedIterator<Item = Chunk> {
    let count = length.div_ceil(most);
    (0..count).map(move |index| {
        let [start, end] = [index, index + 1].map(|index| (length + 2 * cycles) * index / count);
        let old_start = start.saturating_sub(2 * cycles);
        Chunk {
            new: Slice::from(start..end),
            old: Slice::from(old_start..end.min(length)),
            kept: Slice::from(start - old_start..end - old_start),
        }
    })
}
