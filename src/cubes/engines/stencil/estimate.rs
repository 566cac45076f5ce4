//! What a cycle of `stencil` costs, from the shape of its array.

use super::count_bytes;
use crate::cubes::Bounds;
use crate::cubes::engines::{Estimate, Job};
use crate::cubes::model::automaton::Neighbourhood;
use crate::cubes::model::bounds::volume;
use crate::grid::sweep_bytes;

/// The fixed cost of a cycle, however small the array is.
const CYCLE_NS: f64 = 3000.0;
/// One pass over the array, for each byte of it.
const PASS_NS: f64 = 0.04;
/// The passes of a cycle, apart from those of the sum.
const OTHER_PASSES: f64 = 8.0;
/// Beside the state, a cycle holds at most so many copies of it, to pad a seam or to grow.
const COPIES: f64 = 2.0;

/// The size of one cycle's work.
pub struct Load {
    /// The cells of the padded array.
    pub cells: f64,
    /// The bytes that each thread needs for its sweep.
    sweep_bytes: f64,
    count_bytes: f64,
}

impl Load {
    /// The cycle after an array of these `sides` has grown on its open axes for `cycles` cycles.
    pub fn new(job: &Job, sides: impl Iterator<Item = u64>, cycles: u64) -> Self {
        let range = job.automaton.range();
        let border = 2.0 * range as f64;
        let next_side = |(axis, side): (usize, u64)| {
            let growth = if job.is_open(axis) { border * (cycles + 1) as f64 } else { 0.0 };
            side as f64 + growth
        };
        let sides: Vec<f64> = sides.enumerate().map(next_side).collect();
        let count_bytes = count_bytes(&job.automaton, job.dims);
        Self {
            cells: volume(sides.iter().map(|side| side + border)),
            sweep_bytes: sweep_bytes(sides.iter().copied(), |_| range, count_bytes),
            count_bytes: count_bytes as f64,
        }
    }

    /// The memory of the cycle, on this many threads.
    pub fn bytes(&self, threads: usize) -> f64 {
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

/// The coordinates of the array: the whole world along an axis with edges, and the box around the
/// cells along an open axis.
pub fn frame(job: &Job) -> Bounds {
    job.automaton.space().frame(&job.bounds, job.dims)
}

pub fn estimate(job: &Job) -> Estimate {
    let frame = frame(job);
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
