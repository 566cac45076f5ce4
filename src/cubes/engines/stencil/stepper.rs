//! Plugs `stencil` into a simulation. Each thread sweeps a band of the array, in place.

use std::cell::OnceCell;

use ndarray::{ArrayD, Axis, Slice};

use super::estimate::{COPIES, Load, estimate, frame};
use super::{Count, Stencil, count_bytes, live, seams};
use crate::array::in_c_order;
use crate::cubes::arrays::{copy_rows, count_nonzero, is_all_zero, occupied, occupied_from};
use crate::cubes::engines::{Ability, Advance, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::builder::Builder;
use crate::cubes::model::space::Joining;
use crate::cubes::{Bounds, Pattern};
use crate::grid::{Neighbourhood, Sweep};
use crate::memory::keep_freed_memory;
use crate::{BigUint, Result, threads};

pub static SPEC: Spec = Spec {
    name: "stencil",
    summary: "a byte a cell, for any rule and world",
    reason: "it takes every rule and world",
    abilities: &[Ability::Cells, Ability::Threads, Ability::EveryAutomaton],
    estimate: |job| Ok(estimate(job)),
    start: |start, job| {
        Ok(match count_bytes(&job.automaton, job.dims) {
            1 => Box::new(StencilStepper::<u8>::new(start, job)),
            2 => Box::new(StencilStepper::<u16>::new(start, job)),
            4 => Box::new(StencilStepper::<u32>::new(start, job)),
            _ => Box::new(StencilStepper::<u64>::new(start, job)),
        })
    },
};

/// Fewer cells than this are not worth waking another thread for.
const CELLS_PER_THREAD: f64 = 400_000.0;

struct StencilStepper<C: Count> {
    stencil: Stencil,
    /// A wide mask is large, so it waits for a cycle that is known to fit.
    neighbourhood: OnceCell<Neighbourhood<C>>,
    /// One for each thread, and the shape that they were made for.
    sweeps: (Vec<Sweep<u8, C>>, Vec<usize>),
    /// In standard layout.
    state: ArrayD<u8>,
    /// The coordinates that the array covers. They start within ±10^18, and move by at most 500 in
    /// each of 10^9 cycles, which is far from the end of an `i64`.
    frame: Bounds,
    cycle: u64,
    job: Job,
}

impl<C: Count> StencilStepper<C> {
    fn new(start: &Pattern, job: &Job) -> Self {
        let stencil = Stencil::new(&job.automaton, job.dims).expect("a job has been checked");
        let frame = frame(job);
        let state = start.fill(&frame, |state| state);
        let (neighbourhood, sweeps) = Default::default();
        Self {
            stencil,
            neighbourhood,
            sweeps,
            state,
            frame,
            cycle: job.first_cycle,
            job: job.clone(),
        }
    }

    /// As many threads as the cycle can keep busy and has the memory for, if it fits at all.
    fn threads(&self, load: &Load) -> Result<usize, OutOfMemory> {
        let most = self.job.threads_for((load.cells / CELLS_PER_THREAD) as usize);
        let fitting = (1..=most).rev().find(|&threads| self.job.fits(load.bytes(threads)));
        fitting.ok_or(OutOfMemory::Cycle(load.bytes(1)))
    }

    /// Makes room along each open axis for the cells that may be born.
    fn grow(&mut self) {
        let margin = |axis| if self.job.is_open(axis) { self.job.automaton.range() } else { 0 };
        let sides = self.state.shape();
        let shape: Vec<usize> =
            (0..sides.len()).map(|axis| sides[axis] + 2 * margin(axis)).collect();
        if shape != sides {
            let mut grown = ArrayD::zeros(shape);
            let old = |axis: usize| Slice::from(margin(axis)..margin(axis) + sides[axis]);
            copy_rows(grown.slice_each_axis_mut(|along| old(along.axis.0)), self.state.view());
            self.state = grown;
        }
    }

    /// One cycle of the array as it stands.
    fn sweep(&mut self, threads: usize) {
        let (stencil, (sweeps, shape)) = (&self.stencil, &mut self.sweeps);
        if self.state.shape() != *shape {
            (*sweeps, *shape) = (Vec::new(), self.state.shape().to_vec());
        }
        let neighbourhood = self.neighbourhood.get_or_init(|| stencil.neighbourhood());
        sweeps
            .resize_with(threads, || Sweep::new(shape, neighbourhood, |axis| stencil.border(axis)));

        let cells = self.state.as_slice_mut().expect("standard layout");
        let band = shape[0].div_ceil(threads) * (cells.len() / shape[0]);
        for (sweep, start) in sweeps.iter_mut().zip((0..cells.len()).step_by(band)) {
            let end = cells.len().min(start + band);
            sweep.save_surroundings(cells, start..end, &stencil.border(0));
        }
        let table = stencil.table(self.cycle);
        let run = |(sweep, band): (&mut Sweep<u8, C>, &mut [u8])| {
            sweep.run(
                band,
                None,
                live,
                #[inline(always)]
                |cells, sums| table.apply(cells, sums),
            );
        };
        threads::for_each(sweeps.iter_mut().zip(cells.chunks_mut(band)), run);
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
        self.state = in_c_order(&kept).into_owned();
    }

    fn bytes(&self) -> &[u8] {
        self.state.as_slice().expect("standard layout")
    }
}

impl<C: Count> Stepper for StencilStepper<C> {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        let load = Load::new(&self.job, &self.frame, 0);
        let threads = self.threads(&load)?;
        let joining = self.job.automaton.space().joining();
        if joining != Joining::Plain || (0..self.job.dims).any(|axis| self.job.is_open(axis)) {
            keep_freed_memory(COPIES * load.cells);
        }
        if let Some(padded) = seams::pad(&self.state, joining) {
            // A seam is no border that a sweep knows, so it becomes part of the array for a cycle.
            self.state = padded;
            self.sweep(threads);
            self.state = self.stencil.middle(&self.state);
        } else {
            self.grow();
            self.sweep(threads);
        }
        self.cycle += 1;
        let touched = self.state.len() as u64;
        self.trim();
        Ok(Advance::one_cycle(touched))
    }

    fn population(&self) -> BigUint {
        count_nonzero(self.bytes()).into()
    }

    fn is_empty(&self) -> bool {
        is_all_zero(self.bytes())
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        cells.states(&self.frame.corner(), self.state.view())
    }

    fn bounds(&self) -> Option<Bounds> {
        occupied_from(&self.state, self.frame.iter().map(|side| side.start)).map(Bounds::from_iter)
    }
}
