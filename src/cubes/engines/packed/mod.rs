//! The method of [`dense`](crate::cubes::dense) with a bit for each cell.
//!
//! Four things are added to it:
//!
//! - **Bits.** A total is held as bit planes, so one instruction works on 256 cells (`adders`).
//! - **Mirrors.** An axis along which the start is one cell thick stays symmetric for ever, so only
//!   its half from the mirror plane outwards is kept (`frame`).
//! - **Trimming.** Planes get a margin that lasts some cycles. When it is used up, the world moves
//!   into a new frame around what still lives (`trim`).
//! - **Edges.** On a torus or between walls, the margin gives way to a border (`border`).
//!
//! Two buffers take turns as the old and the new world. `cycle` plans a step and `kernel` runs it.

mod border;
mod cycle;
mod estimate;
mod frame;
mod grid;
mod kernel;
mod plane;
mod trim;
mod window;

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use self::cycle::CyclePlan;
use self::frame::{Span, planes};
use self::grid::BitGrid;
use self::trim::LiveBox;
use super::{Ability, Advance, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Extent, Pattern};
use crate::{BigUint, Result};

pub(super) static SPEC: Spec = Spec {
    name: "packed",
    summary: "a bit a cell, on vectors",
    reason: "the pattern fills enough of its box for bits to pay",
    abilities: &[Ability::Cells, Ability::Threads, Ability::Folds, Ability::Edges],
    estimate: |job| Ok(estimate::estimate(job)),
    start: |start, job| Ok(Box::new(Packed::new(start, job))),
};

struct Packed {
    now: BitGrid,
    spare: BitGrid,
    plan: CyclePlan,
    job: Job,
    level: Level,
    cycle: u64,
    /// The cycles that can run before a live cell may lie on the rim of the margin.
    slack: usize,
}

impl Packed {
    fn new(start: &Pattern, job: &Job) -> Self {
        let (mut now, slack) = (BitGrid::default(), margin(job, 0));
        if let Some(live) = first_box(job) {
            let space = job.automaton.space();
            now.reshape(live.spans(space, slack), live.plane(space, slack));
            now.draw(start);
        }
        let level = crate::simd::level();
        let (plan, job) = (CyclePlan::new(job, level), job.clone());
        Self { now, spare: BitGrid::default(), plan, job, level, cycle: 0, slack }
    }

    /// The memory of both buffers, once the spare one holds a world of `bytes`.
    fn bytes_with_spare(&self, bytes: f64) -> f64 {
        self.now.bytes_to_hold(0.0) + self.spare.bytes_to_hold(bytes)
    }

    /// The threads for the next cycle, if it fits. Where memory is short there are fewer, so that
    /// they never decide whether a run fits.
    fn plan_threads(&self) -> Result<usize, OutOfMemory> {
        let BitGrid { outer, plane, body, .. } = &self.now;
        // For a small world, working the memory out would be a good part of the cycle. Two outer axes
        // grow 32 KiB at most ninefold, and the windows hold at most 24 times that.
        if body.len() <= 4096 && outer.len() <= 2 && self.job.max_memory >= 64 << 20 {
            return Ok(1);
        }
        let buffers = self.bytes_with_spare(plane.bytes(outer.iter().map(|span| span.grown(1))));
        let each = estimate::thread_bytes(outer, *plane, &self.job);
        if !self.job.fits(buffers + each) {
            return Err(OutOfMemory::Cycle(buffers + each));
        }
        Ok(match cycle::threads(&self.job, (body.len() * (1 + outer.len())) as f64) {
            1 => 1,
            wanted => wanted.min(((self.job.max_memory as f64 - buffers) / each) as usize).max(1),
        })
    }

    /// Growth along many outer axes multiplies the world, so then every cycle looks for dead ends.
    fn is_trim_due(&self) -> bool {
        let growing = || self.now.outer.iter().filter(|span| span.edge.is_none()).count();
        self.slack == 0 || (self.cycle > 0 && growing() > 2)
    }

    /// Moves to a new frame if the margin is used up, or an outer axis has dead ends.
    fn trim(&mut self) -> Result<(), OutOfMemory> {
        let Some(live) = self.now.live_box() else {
            (self.now, self.spare) = Default::default();
            return Ok(());
        };
        let (space, margin) = (self.job.automaton.space(), margin(&self.job, self.cycle));
        let outer: Vec<Span> = live.spans(space, margin).collect();
        if self.slack > 0 && planes(&outer) >= planes(&self.now.outer) {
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
        self.slack = margin;
        Ok(())
    }
}

impl Stepper for Packed {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        if self.is_trim_due() {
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
        (self.cycle, self.slack) = (self.cycle + 1, self.slack - 1);
        Ok(Advance::one_cycle(64 * self.now.body.len() as u64))
    }

    fn population(&self) -> BigUint {
        dispatch!(self.level, _ => self.now.population()).into()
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
        Some(outer.iter().map(|span| span.coordinates()).chain([rows, columns]).collect())
    }
}

/// The box of the start, folded along each open axis where it is one cell thick or known to be symmetric.
fn first_box(job: &Job) -> Option<LiveBox> {
    let [.., rows, columns] = &job.bounds[..] else { return None };
    let span = |(axis, bound): (usize, Range<i64>)| {
        let is_mirrored = job.fold && axis < job.mirrored;
        let start = if is_mirrored { 0 } else { bound.start };
        let len = (bound.end - start) as usize;
        let is_thin = len == 1 && job.automaton.space().axis(job.dims, axis) == Extent::Open;
        Span { start, len, folded: is_mirrored || (job.fold && is_thin), edge: None }
    };
    (!rows.is_empty()).then(|| LiveBox {
        outer: job.bounds.lifted(job.dims).take(job.dims - 2).enumerate().map(span).collect(),
        rows: rows.clone(),
        columns: columns.clone(),
    })
}

/// The cycles that a new frame's planes have room for. A trim costs about two cycles of a plane, and
/// matters less the more outer axes there are to sum.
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
