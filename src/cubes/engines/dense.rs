//! Plugs the steps of `dense` into a simulation.

use std::ops::Range;

use ndarray::ArrayD;

use super::{Ability, Estimate, Job, OutOfMemory, Spec, Stepper, Stride};
use crate::array::{is_all_zero, occupied};
use crate::cubes::dense::{lift, population, step};
use crate::cubes::model::builder::Builder;
use crate::cubes::model::growth::{grown_side, volume};
use crate::memory::keep_freed_memory;
use crate::{BigUint, Result};

pub const SPEC: Spec = Spec {
    name: "dense",
    summary: "a byte a cell, summed by shifted slices",
    reason: "the job is small",
    abilities: &[Ability::Cells],
    estimate: |job| Ok(estimate(job)),
    start: |start, job| {
        let origin = job.lifted_bounds().map(|bound| bound.start).collect();
        Ok(Box::new(Dense { state: lift(start.fill(1), job.dims), origin, job: job.clone() }))
    },
};

/// A cycle, for each cell of the array and each axis.
const CELL_NS: f64 = 0.2;
/// A cycle holds the old state, its padded copy and two arrays of sums.
const BYTES_PER_CELL: f64 = 4.0;

/// The array grows in every cycle, whatever the pattern does, so the whole run is known.
fn estimate(job: &Job) -> Estimate {
    let cycles = if job.population == 0.0 { 0 } else { job.cycles };
    let cells = job.mean_over_cycles(|cycle| job.grown_volume(cycle.min(cycles)));
    let cycle_ns = CELL_NS * job.dims as f64 * cells;
    let bytes = BYTES_PER_CELL * job.grown_volume(cycles);
    Estimate {
        cycle_ns,
        spreading_ns: cycle_ns,
        least_bytes: bytes,
        likely_bytes: bytes,
        is_suitable: true,
    }
}

struct Dense {
    state: ArrayD<u8>,
    /// The coordinates of the array's first cell.
    origin: Vec<i64>,
    job: Job,
}

impl Stepper for Dense {
    fn advance(&mut self, _: u64) -> Result<Stride, OutOfMemory> {
        let sides = self.state.shape().iter().map(|&side| grown_side(side as u64, 1));
        let bytes = BYTES_PER_CELL * volume(sides);
        if !self.job.fits(bytes) {
            return Err(OutOfMemory::Cycle(bytes));
        }
        // All but the old state's share is allocated afresh.
        keep_freed_memory(bytes - bytes / BYTES_PER_CELL);
        self.state = step(&self.state, &self.job.rule);
        self.origin.iter_mut().for_each(|at| *at -= 1);
        Ok(Stride::one_cycle(self.state.len() as u64))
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

    fn bounds(&self) -> Option<Vec<Range<i64>>> {
        let bound = |(indices, &origin): (Range<usize>, &i64)| {
            origin + indices.start as i64..origin + indices.end as i64
        };
        Some(occupied(&self.state)?.into_iter().zip(&self.origin).map(bound).collect())
    }
}
