//! Plugs `stencil` into a simulation, as a [`Grid`] that grows along the world's open axes, and
//! estimates what a cycle costs from the shape of its array.

use std::cell::OnceCell;

use ndarray::IxDyn;

use super::{Count, Stencil, count_bytes, seams, with_count};
use crate::cubes::arrays::{count_nonzero, is_all_zero, occupied_from};
use crate::cubes::engines::{Ability, Advance, Estimate, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::automaton::Neighbourhood;
use crate::cubes::model::bounds::volume;
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::grid::{self, Grid, UPDATES_PER_THREAD, sweep_bytes};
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
    neighbourhood: OnceCell<grid::Neighbourhood<C>>,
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
        let frame = job.automaton.space().frame(&job.bounds, job.dims);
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
        if let Some(padded) = seams::pad(&grid.cells(), self.job.automaton.space().joining) {
            // `Grid` cannot pad a twisted or shifted edge, so we pad it here and crop it afterwards.
            keep_freed_memory(2.0 * load.cells);
            grid.cells = padded;
            stencil.step(grid, neighbourhood, *cycle);
            grid.cells = stencil.middle(&grid.cells());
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
        occupied_from(&self.grid.cells(), self.corner())
    }
}

/// The fixed cost of a cycle, however small the array is.
const CYCLE_NS: f64 = 3000.0;
/// One pass over the array, for each byte of it.
const PASS_NS: f64 = 0.04;
/// The passes of a cycle, apart from those of the sum.
const OTHER_PASSES: f64 = 8.0;
/// Beside the state, a cycle holds at most so many copies of it, to pad a seam or to grow.
const COPIES: f64 = 2.0;

/// The size of one cycle's work.
struct Load {
    /// The cells of the padded array.
    cells: f64,
    /// The bytes that each thread needs for its sweep.
    sweep_bytes: f64,
    count_bytes: f64,
}

impl Load {
    /// The cycle after an array of these `sides` has grown on its open axes for `cycles` cycles.
    fn new(job: &Job, sides: impl Iterator<Item = u64>, cycles: u64) -> Self {
        let range = job.automaton.range();
        let border = 2.0 * range as f64;
        let next_side = |(axis, side): (usize, u64)| {
            let growth = if job.is_open(axis) { border * (cycles + 1) as f64 } else { 0.0 };
            side as f64 + growth
        };
        let sides: Vec<f64> = sides.enumerate().map(next_side).collect();
        let count_bytes = count_bytes(&job.automaton, job.dims);
        let cells = volume(sides.iter().map(|side| side + border));
        let sweep_bytes = sweep_bytes(sides.iter().copied(), |_| range, count_bytes);
        Self { cells, sweep_bytes, count_bytes: count_bytes as f64 }
    }

    /// The memory of the cycle, on this many threads.
    fn bytes(&self, threads: usize) -> f64 {
        (1.0 + COPIES) * self.cells + threads as f64 * self.sweep_bytes
    }

    fn ns(&self, job: &Job) -> f64 {
        let width = (2 * job.automaton.range() + 1) as f64;
        let sum_passes = match job.automaton.neighbourhood() {
            Some(Neighbourhood::Box) => 2.0 * job.dims as f64 + width.log2(),
            Some(Neighbourhood::Diamond) if width == 3.0 => 2.0 * job.dims as f64 + 2.0,
            Some(_) => 2.0 * width.powf(job.dims as f64 - 1.0),
            None => 16.0,
        };
        CYCLE_NS + PASS_NS * self.cells * (OTHER_PASSES + self.count_bytes * sum_passes)
    }
}

fn estimate(job: &Job) -> Estimate {
    let frame = job.automaton.space().frame(&job.bounds, job.dims);
    let load_of = |cycle: u64| Load::new(job, frame.sides(), cycle.saturating_sub(1));
    let bytes_of = |cycle| match cycle {
        _ if cycle > 0 && job.population > 0.0 => load_of(cycle).bytes(1),
        _ => frame.volume(),
    };
    Estimate {
        cycle_ns: load_of(1).ns(job),
        spreading_ns: job.mean_over_cycles(|cycle| load_of(cycle).ns(job)),
        least_bytes: bytes_of(job.cycles.min(1)),
        likely_bytes: bytes_of(job.cycles),
        is_suitable: !job.is_open_life_like(),
    }
}
