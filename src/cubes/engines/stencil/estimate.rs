//! What a cycle of `stencil` costs, from the shape of its array.

use std::ops::Range;

use super::{bands, shapes};
use crate::cubes::engines::{Estimate, Job};
use crate::cubes::model::automaton::Neighbourhood;
use crate::cubes::model::growth::volume;

/// A cycle, however small the array.
const CYCLE_NS: f64 = 3000.0;
/// One pass over the array, for each byte of it.
const PASS_NS: f64 = 0.04;
/// The passes of a cycle, apart from those of the sum.
const OTHER_PASSES: f64 = 8.0;
/// A cycle holds the state, the next state, and in a world with seams a padded copy.
const BYTES_PER_CELL: f64 = 3.0;
/// The most arrays of counts that a band holds at once, beside its padded states.
const COUNT_ARRAYS: f64 = 4.0;

/// The size of one cycle's work.
pub struct Load {
    /// The cells of the padded array.
    pub cells: f64,
    /// The bytes that each thread needs for the band that it is on.
    band_bytes: f64,
    count_bytes: f64,
}

impl Load {
    /// The cycle after an array over `frame` has grown on its open axes for `cycles` cycles.
    pub fn new(job: &Job, frame: &[Range<i64>], cycles: u64) -> Self {
        let range = job.automaton.range();
        let border = 2.0 * range as f64;
        let next_side = |axis: usize| {
            let growth = if job.is_open(axis) { border * (cycles + 1) as f64 } else { 0.0 };
            frame[axis].end.abs_diff(frame[axis].start) as f64 + growth
        };
        let thickness = bands::thickness(volume((1..job.dims).map(next_side)), range) as f64;
        let padded_layer = volume((1..job.dims).map(|axis| next_side(axis) + border));
        let band = (next_side(0).min(thickness) + border) * padded_layer;
        let count_bytes: f64 =
            bands::count_bytes(shapes::most_sum(&job.automaton, job.dims)).into();
        Self {
            cells: (next_side(0) + border) * padded_layer,
            band_bytes: (1.0 + COUNT_ARRAYS * count_bytes) * band,
            count_bytes,
        }
    }

    /// The memory of the cycle, on this many threads.
    pub fn bytes(&self, threads: usize) -> f64 {
        BYTES_PER_CELL * self.cells + threads as f64 * self.band_bytes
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

/// The coordinates of the array: the whole world along an axis with edges, and else the cells' box.
pub fn frame(job: &Job) -> Vec<Range<i64>> {
    let world = |axis| job.automaton.space().axis(job.dims, axis).cells();
    job.lifted_bounds().enumerate().map(|(axis, bound)| world(axis).unwrap_or(bound)).collect()
}

pub fn estimate(job: &Job) -> Estimate {
    let frame = frame(job);
    let load_of = |cycle: u64| Load::new(job, &frame, cycle.saturating_sub(1));
    let bytes_of = |cycle| match cycle {
        _ if cycle > 0 && job.population > 0.0 => load_of(cycle).bytes(1),
        _ => volume(frame.iter().map(|side| side.end.abs_diff(side.start) as f64)),
    };
    Estimate {
        cycle_ns: load_of(1).ns(job),
        spreading_ns: job.mean_over_cycles(|cycle| load_of(cycle).ns(job)),
        least_bytes: bytes_of(job.cycles.min(1)),
        likely_bytes: bytes_of(job.cycles),
        is_suitable: !job.is_open_life_like,
    }
}
