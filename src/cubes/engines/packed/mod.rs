//! The `packed` engine: the method of [`dense`](crate::cubes::dense), with one bit for each cell.
//!
//! The world is a stack of planes of y and x. Every other axis is an *outer* axis. Four ideas make
//! it fast:
//!
//! - **Bits.** Totals are held as bit planes, so one instruction works on 256 cells (`adders`).
//! - **Folding.** If the start is one cell thick along an outer axis, the world stays symmetric
//!   along that axis for ever. So only the half from the mirror plane outwards is stored (`frame`).
//! - **Trimming.** Each plane has an empty margin, so it can be stepped for several cycles without
//!   growing. When the margin is used up, the live cells are copied into a new frame (`trim`).
//! - **Edges.** On a torus or between walls, a border of one cell replaces the margin (`trim`).
//!
//! Two buffers take turns as the old and the new world. `cycle` steps from one to the other.

mod cycle;
mod estimate;
mod frame;
mod grid;
mod plane;
mod trim;
mod window;

use std::ops::Range;

use self::cycle::CyclePlan;
use self::frame::{OuterAxis, planes};
use self::grid::BitGrid;
use self::trim::LiveBox;
use super::{Ability, Advance, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Extent, Pattern};
use crate::{BigUint, Result};

pub(super) static SPEC: Spec = Spec {
    name: "packed",
    summary: "a bit a cell, on vectors",
    reason: "the pattern fills enough of its box for an array of bits to be fastest",
    abilities: &[Ability::Cells, Ability::Threads, Ability::Folds, Ability::Edges],
    estimate: |job| Ok(estimate::estimate(job)),
    start: |start, job| Ok(Box::new(Packed::new(start, job))),
};

struct Packed {
    now: BitGrid,
    spare: BitGrid,
    plan: CyclePlan,
    job: Job,
    cycle: u64,
    /// The number of cycles that can still run before a live cell may reach the end of the margin.
    cycles_left: usize,
}

impl Packed {
    fn new(start: &Pattern, job: &Job) -> Self {
        let (mut now, cycles_left) = (BitGrid::default(), margin(job, 0));
        if let Some(live) = first_box(job) {
            let space = job.automaton.space();
            now.reshape(live.outer_axes(space, cycles_left), live.plane(space, cycles_left));
            now.draw(start);
        }
        let (plan, job) = (CyclePlan::new(job, crate::simd::level()), job.clone());
        Self { now, spare: BitGrid::default(), plan, job, cycle: 0, cycles_left }
    }

    /// The memory of both buffers, once the spare one holds a world of `bytes`.
    fn bytes_with_spare(&self, bytes: f64) -> f64 {
        self.now.bytes_to_hold(0.0) + self.spare.bytes_to_hold(bytes)
    }

    /// The number of threads for the next cycle, if that fits in memory. When memory is short it
    /// uses fewer threads, so whether a run fits never depends on their number.
    fn plan_threads(&self) -> Result<usize, OutOfMemory> {
        let BitGrid { outer, plane, body, .. } = &self.now;
        // For a small world, this calculation would take much of the cycle's time, and the cycle surely
        // fits: two outer axes grow 32 KiB at most ninefold, and the windows take 24 times that at most.
        if body.len() <= 4096 && outer.len() <= 2 && self.job.max_memory >= 64 << 20 {
            return Ok(1);
        }
        let buffers = self.bytes_with_spare(plane.bytes(outer.iter().map(|axis| axis.grown(1))));
        let each = estimate::thread_bytes(outer, *plane, &self.job);
        if !self.job.fits(buffers + each) {
            return Err(OutOfMemory::Cycle(buffers + each));
        }
        Ok(match cycle::threads(&self.job, (body.len() * (1 + outer.len())) as f64) {
            1 => 1,
            wanted => wanted.min(((self.job.max_memory as f64 - buffers) / each) as usize).max(1),
        })
    }

    /// Copies the cells into a new frame if the margin is used up, or if an outer axis can be shortened.
    fn trim(&mut self) -> Result<(), OutOfMemory> {
        let Some(live) = self.now.live_box() else {
            (self.now, self.spare) = Default::default();
            return Ok(());
        };
        let (space, margin) = (self.job.automaton.space(), margin(&self.job, self.cycle));
        let outer: Vec<OuterAxis> = live.outer_axes(space, margin).collect();
        if self.cycles_left > 0 && planes(&outer) >= planes(&self.now.outer) {
            return Ok(());
        }
        let plane = live.plane(space, margin);
        if outer != self.now.outer || plane != self.now.plane {
            let bytes = self.bytes_with_spare(plane.bytes(outer.iter().copied()));
            if !self.job.fits(bytes) {
                return Err(OutOfMemory::Part(bytes));
            }
            self.spare.reshape(outer.into_iter(), plane);
            self.spare.copy(&self.now, &live);
            std::mem::swap(&mut self.now, &mut self.spare);
        }
        self.cycles_left = margin;
        Ok(())
    }
}

impl Stepper for Packed {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        // With more than two growing outer axes, each cycle multiplies the size of the world. It
        // then pays to look for empty layers at their ends in every cycle.
        let growing = || self.now.outer.iter().filter(|axis| axis.edge.is_none()).count();
        if self.cycles_left == 0 || (self.cycle > 0 && growing() > 2) {
            self.trim()?;
        }
        if self.is_empty() {
            return Ok(Advance::one_cycle(0));
        }
        let threads = self.plan_threads()?;
        self.now.wrap_borders();
        self.plan.step(&self.now, threads, &mut self.spare);
        self.spare.clear_borders();
        std::mem::swap(&mut self.now, &mut self.spare);
        (self.cycle, self.cycles_left) = (self.cycle + 1, self.cycles_left - 1);
        Ok(Advance::one_cycle(64 * self.now.body.len() as u64))
    }

    fn population(&self) -> BigUint {
        self.now.population().into()
    }

    fn is_empty(&self) -> bool {
        self.now.body.is_empty()
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        self.now.unpack(cells)
    }

    fn bounds(&self) -> Option<Bounds> {
        if self.is_empty() {
            return None;
        }
        let LiveBox { outer, rows, columns } = self.now.live_box()?;
        Some(outer.iter().map(|axis| axis.coordinates()).chain([rows, columns]).collect())
    }
}

/// The box of the start. An outer axis without edges is folded if the start is one cell thick along
/// it, or is known to be symmetric.
fn first_box(job: &Job) -> Option<LiveBox> {
    let [.., rows, columns] = &job.bounds[..] else { return None };
    let outer_axis = |(axis, bound): (usize, Range<i64>)| {
        let is_mirrored = job.fold && axis < job.mirrored;
        let start = if is_mirrored { 0 } else { bound.start };
        let len = (bound.end - start) as usize;
        let is_thin = len == 1 && job.automaton.space().axis(job.dims, axis) == Extent::Open;
        OuterAxis { start, len, folded: is_mirrored || (job.fold && is_thin), edge: None }
    };
    (!rows.is_empty()).then(|| LiveBox {
        outer: job.bounds.lifted(job.dims).take(job.dims - 2).enumerate().map(outer_axis).collect(),
        rows: rows.clone(),
        columns: columns.clone(),
    })
}

/// The width of a new frame's margin, which is also the number of cycles that it lasts. A trim
/// costs about as much as two cycles in 2-D. With more outer axes to sum, it matters less.
fn margin(job: &Job, cycle: u64) -> usize {
    let usual = match job.dims {
        2 => 32,
        3 | 4 => 8,
        _ => 4,
    };
    match job.cycles.saturating_sub(cycle) {
        0 => usual as usize,
        left => left.min(usual) as usize,
    }
}
