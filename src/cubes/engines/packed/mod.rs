//! The method of [`dense`](super::dense) with a bit for each cell.
//!
//! Three things are added to it:
//!
//! - **Bits.** A total is held as bit planes, so one instruction works on 256 cells (`adders`).
//! - **Mirrors.** An axis along which the start is one cell thick stays symmetric for ever, so only
//!   its half from the mirror plane outwards is kept (`frame`).
//! - **Trimming.** Planes get a margin that lasts some cycles. When it is used up, the world moves
//!   into a new frame around what still lives (`trim`).
//!
//! Two buffers take turns as the old and the new world. `cycle` plans a step and `kernel` runs it.

mod adders;
mod cycle;
mod frame;
mod grid;
mod kernel;
mod plane;
mod trim;
mod window;

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use self::cycle::Stepper;
pub(super) use self::cycle::threads;
use self::frame::{Plane, Span, planes};
use self::grid::{Grid, HEADROOM};
use self::trim::LiveBox;
use super::{Pattern, Setup};
use super::{Spec, World};
use crate::cubes::builder::Builder;
use crate::{BigUint, Result};

pub(super) const SPEC: Spec = Spec {
    name: "packed",
    has_cells: true,
    memory: |start, setup| {
        first_box(start, setup).map_or(0.0, |live| {
            let plane = Plane::around(&live.rows, &live.columns, margin(setup, 0));
            if setup.cycles == 0 {
                return HEADROOM * plane.bytes(live.outer.into_iter());
            }
            cycle_bytes(&live.outer, plane, setup).iter().sum()
        })
    },
    start: |start, setup| Ok(Box::new(Packed::new(start, setup))),
};

struct Packed {
    now: Grid,
    spare: Grid,
    stepper: Stepper,
    setup: Setup,
    level: Level,
    cycle: u64,
    /// The cycles that can run before a live cell may lie on the border of a plane.
    slack: usize,
}

impl Packed {
    fn new(start: &Pattern, setup: &Setup) -> Self {
        let (mut now, slack) = (Grid::default(), margin(setup, 0));
        if let Some(live) = first_box(start, setup) {
            now.reshape(live.outer.into_iter(), Plane::around(&live.rows, &live.columns, slack));
            now.draw(start);
        }
        let level = crate::simd::level(setup.simd);
        let (stepper, setup) = (Stepper::new(setup, level), setup.clone());
        Self { now, spare: Grid::default(), stepper, setup, level, cycle: 0, slack }
    }

    fn is_dead(&self) -> bool {
        self.now.body.is_empty()
    }

    /// The threads for the next cycle. Where memory is short there are fewer, so that they never
    /// decide whether a run fits.
    fn threads(&self) -> usize {
        let Grid { outer, plane, body, .. } = &self.now;
        match threads(self.setup.threads, (body.len() * (1 + outer.len())) as f64) {
            1 => 1,
            wanted => {
                let [world, each] = cycle_bytes(outer, *plane, &self.setup);
                wanted.min(((self.setup.max_memory as f64 - world) / each) as usize).max(1)
            }
        }
    }

    /// With many outer axes, a cycle's growth multiplies the world, so every cycle looks for dead ends.
    fn is_trim_due(&self) -> bool {
        !self.is_dead() && (self.slack == 0 || (self.cycle > 0 && self.now.outer.len() > 2))
    }

    /// Moves to a new frame if the margin is used up, or an outer axis has dead ends.
    fn trim(&mut self) {
        let Some(live) = self.now.live_box() else {
            (self.now, self.spare) = Default::default();
            return;
        };
        if self.slack == 0 || planes(&live.outer) < planes(&self.now.outer) {
            self.slack = margin(&self.setup, self.cycle);
            self.spare.copy(&self.now, &live, self.slack);
            std::mem::swap(&mut self.now, &mut self.spare);
        }
    }
}

impl World for Packed {
    fn step(&mut self) -> Result<u64> {
        if self.is_trim_due() {
            self.trim();
        }
        if self.is_dead() {
            return Ok(0);
        }
        let threads = self.threads();
        self.stepper.step(&self.now, threads, &mut self.spare);
        std::mem::swap(&mut self.now, &mut self.spare);
        (self.cycle, self.slack) = (self.cycle + 1, self.slack - 1);
        Ok(64 * self.now.body.len() as u64)
    }

    fn population(&self) -> BigUint {
        dispatch!(self.level, _ => self.now.population()).into()
    }

    fn memory(&self, _: u64) -> f64 {
        let Plane { rows, pitch, .. } = self.now.plane;
        let wider = if self.is_trim_due() { margin(&self.setup, self.cycle) } else { 0 };
        let plane = Plane::around(&(0..rows as i64), &(0..pitch as i64), wider);
        if self.is_dead() {
            0.0
        } else {
            cycle_bytes(&self.now.outer, plane, &self.setup).iter().sum()
        }
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        self.now.unpack(cells)
    }

    fn bounds(&self) -> Option<Vec<Range<i64>>> {
        let Plane { top, left, rows, pitch } = self.now.plane;
        let outer = self.now.outer.iter().map(|span| span.coordinates());
        let bounds = outer.chain([top..top + rows as i64, left..left + pitch as i64]);
        (!self.is_dead()).then(|| bounds.collect())
    }
}

/// The box of the start, folded along each axis where it is one cell thick or known to be symmetric.
fn first_box(start: &Pattern, setup: &Setup) -> Option<LiveBox> {
    let [.., rows, columns] = start.bounds() else { return None };
    let outer =
        start.lifted_bounds(setup.dims).take(setup.dims - 2).enumerate().map(|(axis, bound)| {
            let is_mirrored = setup.fold && axis < setup.mirrored;
            let start = if is_mirrored { 0 } else { bound.start };
            let len = (bound.end - start) as usize;
            Span { start, len, folded: is_mirrored || (setup.fold && len == 1) }
        });
    (!rows.is_empty()).then(|| LiveBox {
        outer: outer.collect(),
        rows: rows.clone(),
        columns: columns.clone(),
    })
}

/// The cycles that a new frame's planes have room for. A trim costs about two cycles of a plane, and
/// matters less the more outer axes there are to sum.
fn margin(setup: &Setup, cycle: u64) -> usize {
    let usual = match setup.dims {
        2 => 32,
        3 | 4 => 8,
        _ => 4,
    };
    setup.cycles.checked_sub(cycle).filter(|&left| left > 0).map_or(usual, |left| left.min(usual))
        as usize
}

/// The bytes needed for a cycle from a world of this shape: for the two buffers, and for each thread.
fn cycle_bytes(outer: &[Span], plane: Plane, setup: &Setup) -> [f64; 2] {
    let world = plane.bytes(outer.iter().map(|span| span.grown(1)));
    let (windows, bits) = (window::window_planes(outer), cycle::total_bits(setup));
    let vectors = plane.bytes([].into_iter()) / 32.0;
    let width = (window::block_width(windows / 3.0, bits) as f64).min(vectors);
    [2.0 * HEADROOM * world, (32 * bits) as f64 * width * windows]
}
