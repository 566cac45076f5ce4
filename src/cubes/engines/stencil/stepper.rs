//! Plugs `stencil` into a simulation, as a [`Grid`] that grows along the world's open axes.

use std::cell::OnceCell;

use ndarray::IxDyn;

use super::estimate::{Load, estimate, frame};
use super::{Count, Stencil, seams, with_count};
use crate::cubes::arrays::{count_nonzero, is_all_zero, occupied_from};
use crate::cubes::engines::{Ability, Advance, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::grid::{Grid, Neighbourhood, UPDATES_PER_THREAD};
use crate::memory::keep_freed_memory;
use crate::{BigUint, Result};

pub static SPEC: Spec = Spec {
    name: "stencil",
    summary: "a byte a cell, for any rule and world",
    reason: "it takes every rule and world",
    abilities: &[Ability::Cells, Ability::Threads, Ability::EveryAutomaton],
    estimate: |job| Ok(estimate(job)),
    start: |start, job| Ok(with_count!(job, C => Box::new(StencilStepper::<C>::new(start, job)))),
};

struct StencilStepper<C: Count> {
    stencil: Stencil,
    /// A wide mask is large, so it is made only once the first cycle is known to fit.
    neighbourhood: OnceCell<Neighbourhood<C>>,
    grid: Grid<u8, IxDyn>,
    /// The coordinates of the array's first cell at the start. They lie within ±10^18, and the array
    /// moves by at most 500 in each of 10^9 cycles, which is far from the end of an `i64`.
    start: Vec<i64>,
    cycle: u64,
    job: Job,
}

impl<C: Count> StencilStepper<C> {
    fn new(start: &Pattern, job: &Job) -> Self {
        let stencil = Stencil::new(&job.automaton, job.dims).expect("a job has been checked");
        let frame = frame(job);
        Self {
            grid: stencil.grid(start.fill(&frame, |state| state)),
            stencil,
            neighbourhood: OnceCell::new(),
            start: frame.corner(),
            cycle: job.first_cycle,
            job: job.clone(),
        }
    }

    /// As many threads as the cycle can keep busy and has the memory for, if it fits at all.
    fn threads(&self, load: &Load) -> Result<usize, OutOfMemory> {
        let most = self.job.threads_for(load.cells as usize / UPDATES_PER_THREAD);
        let fitting = (1..=most).rev().find(|&threads| self.job.fits(load.bytes(threads)));
        fitting.ok_or(OutOfMemory::Cycle(load.bytes(1)))
    }

    /// The coordinates of the array's first cell.
    fn corner(&self) -> impl Iterator<Item = i64> {
        self.start.iter().zip(self.grid.origin()).map(|(start, moved)| start + moved)
    }

    fn bytes(&self) -> &[u8] {
        self.grid.cells().to_slice().expect("C order")
    }
}

impl<C: Count> Stepper for StencilStepper<C> {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        let load =
            Load::new(&self.job, self.grid.cells().shape().iter().map(|&side| side as u64), 0);
        self.grid.threads = self.threads(&load)?;
        let Self { stencil, grid, cycle, .. } = self;
        let neighbourhood = self.neighbourhood.get_or_init(|| stencil.neighbourhood());
        if let Some(padded) = seams::pad(&grid.cells(), self.job.automaton.space().joining()) {
            // `Grid` cannot pad a twisted or shifted edge, so we pad it here and crop it afterwards.
            keep_freed_memory(2.0 * load.cells);
            grid.replace_cells(padded);
            stencil.step(grid, neighbourhood, *cycle);
            grid.replace_cells(stencil.middle(&grid.cells()));
        } else {
            stencil.step(grid, neighbourhood, *cycle);
        }
        *cycle += 1;
        let touched = grid.cells().len() as u64;
        grid.trim();
        Ok(Advance::one_cycle(touched))
    }

    fn population(&self) -> BigUint {
        count_nonzero(self.bytes()).into()
    }

    fn is_empty(&self) -> bool {
        is_all_zero(self.bytes())
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        cells.states(&Vec::from_iter(self.corner()), self.grid.cells())
    }

    fn bounds(&self) -> Option<Bounds> {
        occupied_from(&self.grid.cells(), self.corner()).map(Bounds::from_iter)
    }
}
