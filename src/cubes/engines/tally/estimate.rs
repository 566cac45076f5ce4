//! Estimates the time and memory of a job on `tally`, whose table grows by a factor in each cycle.

use crate::cubes::engines::{Estimate, Job};
use crate::{Error, Result};

/// The fixed time of a cycle, for each cell of a plane.
const PLANE_NS: f64 = 4.0;
/// The time spent on the table before it has grown, for each cell of a plane.
const TABLE_NS: f64 = 0.014;
/// Each cycle multiplies the table by this under B3/S23, in enough dimensions.
const GROWTH: f64 = 9.0;
/// For this many cycles, the table grows at the same rate in any number of dimensions.
const EARLY_CYCLES: f64 = 5.0;
/// The table's memory is proportional to its time. The ratio is 0.2 to 0.3 in many dimensions, and
/// up to 0.6 in few.
const BYTES_PER_NS: f64 = 0.3;
/// The memory of the first cycle, for each cell of a plane.
const PLANE_BYTES: f64 = 16.0;

pub fn estimate(job: &Job) -> Result<Estimate> {
    if !job.is_flat() {
        return Err(Error::setup(
            "the tally engine and its formula need a flat start, and this one has several layers",
        ));
    }
    let (area, cycles) = (job.bounds.grown_area(job.cycles), job.cycles as f64);
    let table_ns = TABLE_NS * area * growth(job);
    let cycle_ns = PLANE_NS * area + table_ns / cycles.max(1.0);
    let least_bytes = PLANE_BYTES * job.bounds.grown_area(1);
    Ok(Estimate {
        cycle_ns,
        spreading_ns: cycle_ns,
        least_bytes,
        likely_bytes: least_bytes + BYTES_PER_NS * table_ns,
        is_suitable: job.dims > 2,
    })
}

/// How many times larger the table gets over the job. The factors are fitted to measured runs.
fn growth(job: &Job) -> f64 {
    // The table grows faster if the rule's cap is above Life's 5, as far as totals reach it.
    let more_totals = usize::from(job.rule().cap()).min(job.dims).saturating_sub(5);
    let full = GROWTH + 5.0 * (more_totals as f64).sqrt();
    // With fewer than seven extra axes, much of the table is pruned.
    let kept = ((1.0 + 1.3 * (job.dims - 2) as f64) / GROWTH).min(1.0);
    let cycles = job.cycles as f64;
    let early = cycles.min(EARLY_CYCLES);
    full.powf(early) * (kept * full).powf(cycles - early)
}
