//! Estimates the time and memory of a job on `packed`, from the shape that its array will have.

use super::frame::{OuterAxis, PlaneShape};
use super::grid::HEADROOM;
use super::trim::LiveBox;
use super::{cycle, first_box, margin, window};
use crate::cubes::Edge;
use crate::cubes::engines::adders::total_bits;
use crate::cubes::engines::{Estimate, Job};
use crate::cubes::model::bounds::volume;

/// The time of a cycle, for each cell of the array and each axis.
const CELL_NS: f64 = 0.011;
/// The fixed cost of a plane, as a number of extra cells.
const PLANE_CELLS: f64 = 750.0;
/// The cost of filling and clearing the border of a row, as a number of extra cells.
const BORDER_CELLS: f64 = 100.0;
/// The first use of the buffers costs as much as this many cycles.
const START_CYCLES: f64 = 3.0;
/// A cycle that grows outer axes costs this many times more, because of fresh memory and trimming.
const SPREADING_COST: f64 = 3.0;
const TINY_JOB_NS: f64 = 5e4;
/// A job that is done within `TINY_JOB_NS` surely fits in this much memory.
const TINY_JOB_BYTES: f64 = (64 << 20) as f64;

pub fn estimate(job: &Job) -> Estimate {
    // A cycle at least doubles each added axis, so with this many the size overflows a float.
    if job.mirrored > f64::MAX_EXP as usize && job.cycles > 0 && job.population > 0.0 {
        return Estimate::steady(f64::INFINITY, f64::INFINITY);
    }
    let Some(live) = first_box(job) else { return Estimate::steady(0.0, 0.0) };
    let first_margin = margin(job, 0);
    let spreading_cost = if live.outer.is_empty() { 1.0 } else { SPREADING_COST };
    let nth_ns = |cycle: u64| cycle_ns(job, &live, cycle as usize);
    let last_ns = nth_ns(job.cycles);
    // For so small a job, a better estimate would cost more time than it could save.
    let is_tiny = last_ns * (job.cycles.max(1) as f64) < TINY_JOB_NS;
    let mean_ns = if is_tiny { last_ns } else { job.mean_over_cycles(nth_ns) };
    let bytes = |nth, margin| match is_tiny && job.fits(TINY_JOB_BYTES) {
        true => 0.0,
        false => bytes(job, &live, nth, margin),
    };
    let start_share = START_CYCLES / job.cycles.max(1) as f64;
    Estimate {
        cycle_ns: nth_ns(1) * (1.0 + start_share),
        spreading_ns: spreading_cost * mean_ns,
        least_bytes: bytes(job.cycles.min(1) as usize, first_margin),
        likely_bytes: bytes(job.cycles as usize, first_margin.max(job.cycles as usize)),
        is_suitable: true,
    }
}

/// The time of the `nth` cycle, if the box grows in every cycle. Threads share the memory
/// bandwidth, so the speed-up is taken to be the square root of their number.
fn cycle_ns(job: &Job, live: &LiveBox, nth: usize) -> f64 {
    let space = job.automaton.space();
    let axes = live.outer_axes(space, nth).map(|axis| axis.grown(nth));
    // On a torus, a cycle sums the first and last layers of an axis twice.
    let repeats = |axis: OuterAxis| axis.edge == Some(Edge::Wrap) && axis.len > 2;
    let planes = volume(axes.map(|axis| axis.len as f64 + if repeats(axis) { 2.0 } else { 0.0 }));
    let plane = live.plane(space, nth);
    let row = match plane.y_edge.or(plane.x_edge) {
        Some(_) => plane.pitch as f64 + BORDER_CELLS,
        None => plane.columns as f64,
    };
    let cells = planes * (plane.rows as f64 * row + PLANE_CELLS);
    let threads = cycle::threads(job, cells / 64.0 * (job.dims - 1) as f64);
    CELL_NS * job.dims as f64 * cells / (threads as f64).sqrt()
}

/// The memory of the `nth` cycle on one thread, with this `margin` around each plane. For an `nth`
/// of 0 it is the memory of the start alone.
fn bytes(job: &Job, live: &LiveBox, nth: usize, margin: usize) -> f64 {
    let space = job.automaton.space();
    let plane = live.plane(space, margin);
    let grown = |cycles: usize| live.outer_axes(space, margin).map(move |axis| axis.grown(cycles));
    let new = HEADROOM * plane.bytes(grown(nth));
    let Some(before) = nth.checked_sub(1) else { return new };
    let old: Vec<OuterAxis> = grown(before).collect();
    new + HEADROOM * plane.bytes(grown(before)) + thread_bytes(&old, plane, job)
}

/// The memory of one thread's windows, in a cycle from a world of this shape.
pub fn thread_bytes(outer: &[OuterAxis], plane: PlaneShape, job: &Job) -> f64 {
    let (windows, bits) = (window::window_planes(outer), total_bits(job.rule(), job.dims));
    let vectors = plane.bytes([].into_iter()) / 32.0;
    let width = (window::chunk_len(windows / 3.0, bits) as f64).min(vectors);
    (32 * bits) as f64 * width * windows
}
