//! Plugs the steps of `stencil` into a simulation.

use std::ops::Range;

use ndarray::{ArrayD, Axis, Slice};

use super::estimate::{Load, estimate, frame};
use super::{Stencil, bands};
use crate::array::{in_order, is_all_zero, occupied, occupied_from};
use crate::cubes::Pattern;
use crate::cubes::engines::{Ability, Job, OutOfMemory, Spec, Stepper, Stride};
use crate::cubes::model::builder::Builder;
use crate::memory::keep_freed_memory;
use crate::{BigUint, Result};

pub static SPEC: Spec = Spec {
    name: "stencil",
    summary: "a byte a cell, for any rule and world",
    reason: "it takes every rule and world",
    abilities: &[Ability::Cells, Ability::Threads, Ability::EveryAutomaton],
    estimate: |job| Ok(estimate(job)),
    start: |start, job| Ok(Box::new(StencilStepper::new(start, job))),
};

/// Fewer cells than this are not worth waking another thread for.
const CELLS_PER_THREAD: f64 = 400_000.0;

struct StencilStepper {
    stencil: Stencil,
    /// In standard layout.
    state: ArrayD<u8>,
    /// The coordinates that the array covers. They start within ±10^18, and move by at most 500 in
    /// each of 10^9 cycles, which is far from the end of an `i64`.
    frame: Vec<Range<i64>>,
    cycle: u64,
    job: Job,
}

impl StencilStepper {
    fn new(start: &Pattern, job: &Job) -> Self {
        let stencil = Stencil::new(&job.automaton, job.dims).expect("a job has been checked");
        let frame = frame(job);
        let state = start.fill(&frame, |state| state);
        Self { stencil, state, frame, cycle: job.first_cycle, job: job.clone() }
    }

    /// As many threads as the cycle can keep busy and has the memory for, if it fits at all.
    fn threads(&self, load: &Load) -> Result<usize, OutOfMemory> {
        let most = self.job.threads_for((load.cells / CELLS_PER_THREAD) as usize);
        let fitting = (1..=most).rev().find(|&threads| self.job.fits(load.bytes(threads)));
        fitting.ok_or(OutOfMemory::Cycle(load.bytes(1)))
    }

    /// The array has just grown by the range on each open axis. Cuts those back to the cells' box, so
    /// that a pattern which travels takes its array along.
    fn trim(&mut self) {
        let (dims, range) = (self.job.dims, self.job.automaton.range() as i64);
        let is_open = |axis: usize| self.job.is_open(axis);
        if !(0..dims).any(is_open) {
            return;
        }
        let occupied = occupied(&self.state).unwrap_or_else(|| vec![0..0; dims]);
        let mut kept = self.state.view();
        for (axis, indices) in occupied.into_iter().enumerate().filter(|&(axis, _)| is_open(axis)) {
            let origin = self.frame[axis].start - range;
            self.frame[axis] = origin + indices.start as i64..origin + indices.end as i64;
            kept.slice_axis_inplace(Axis(axis), Slice::from(indices));
        }
        self.state = in_order(&kept).into_owned();
    }

    fn bytes(&self) -> &[u8] {
        self.state.as_slice().expect("standard layout")
    }
}

impl Stepper for StencilStepper {
    fn advance(&mut self, _: u64) -> Result<Stride, OutOfMemory> {
        let load = Load::new(&self.job, &self.frame, 0);
        let threads = self.threads(&load)?;
        keep_freed_memory(load.bytes(threads) - self.state.len() as f64);
        self.state = bands::step(&self.stencil, &self.state, self.cycle, threads);
        self.cycle += 1;
        let touched = self.state.len() as u64;
        self.trim();
        Ok(Stride::one_cycle(touched))
    }

    fn population(&self) -> BigUint {
        // Counting in bytes, 128 at a time, is what vectorises best.
        let count = |chunk: &[u8]| chunk.iter().map(|&state| u8::from(state != 0)).sum::<u8>();
        self.bytes().chunks(128).map(|chunk| u64::from(count(chunk))).sum::<u64>().into()
    }

    fn is_empty(&self) -> bool {
        is_all_zero(self.bytes())
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        let origin: Vec<i64> = self.frame.iter().map(|side| side.start).collect();
        cells.states(&origin, self.state.view())
    }

    fn bounds(&self) -> Option<Vec<Range<i64>>> {
        occupied_from(&self.state, self.frame.iter().map(|side| side.start))
    }
}
