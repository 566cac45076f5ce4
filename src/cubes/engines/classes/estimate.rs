//! Estimates the time and memory of a job on `classes`.
//!
//! The size of the table is exact. The number of distinct planes is fitted to runs of Life.

use super::order;
use super::store::{Id, STATE_BYTES};
use crate::cubes::engines::adders::{Words, total_bits};
use crate::cubes::engines::{Estimate, Job, OutOfMemory};
use crate::{Error, Remedy, Result};

/// The time of a cycle, for each class, each cell of a plane and each bit of a total.
const BIT_NS: f64 = 0.16;
/// The time for an entry of a table of sums, apart from the work on its plane.
const ENTRY_NS: f64 = 3.0;
/// The fixed time of a cycle.
const CYCLE_NS: f64 = 1500.0;
/// In more dimensions than this, the first cycles take minutes, and only a few fit in memory.
const MOST_SUITABLE_DIMS: usize = 64;
/// The time of the first cycle grows as the cube of the dimensions, and is about a second for this many.
const MOST_DIMS: usize = 1000;
/// Once a pattern has spread to this many classes, we assume that it keeps spreading. Before that,
/// cycles are quick enough to simply try.
const FORECAST_FROM_CLASSES: f64 = 4000.0;
/// In hundreds of dimensions, cycles get slow with fewer classes. So this time also starts the forecast.
const SLOW_CYCLE_NS: f64 = 1e9;

pub fn estimate(job: &Job) -> Result<Estimate> {
    job.check_flat("the classes engine")?;
    if job.dims > MOST_DIMS && job.cycles > 0 {
        let cause = format!("the classes engine runs in at most {MOST_DIMS} dimensions");
        return Err(Error::setup(cause).with_remedies([Remedy::UseEngine("auto")]));
    }
    let (axes, first) = (job.dims - 2, job.cycles.min(1));
    let spreading_ns = |cycle| cycle_ns(job, cycle, job.bounds.grown_area(cycle));
    let least_bytes = table_bytes(axes, first) + 2.0 * plane_bytes(job.bounds.grown_area(first));
    // A pattern that spreads has at least one cell for each choice of signs along the extra axes.
    let unfolded_bytes = 8.0 * job.dims as f64 * (axes as f64).exp2();
    Ok(Estimate {
        cycle_ns: spreading_ns(1),
        spreading_ns: job.mean_over_cycles(spreading_ns),
        least_bytes,
        likely_bytes: least_bytes + bytes(job, job.cycles, distinct_share(axes, job.cycles)),
        // With fewer than two extra axes, there is nothing to reorder.
        is_suitable: (4..=MOST_SUITABLE_DIMS).contains(&job.dims)
            && (!job.needs_cells || job.fits(unfolded_bytes)),
    })
}

/// The time of the cycle that computes the classes with distances up to `reach`, in planes of this
/// `area`.
pub fn cycle_ns(job: &Job, reach: u64, area: f64) -> f64 {
    let axes = job.dims - 2;
    // A table of sums goes one distance further than its branch, which matters with many axes.
    let entries = axes as f64 * (1.0 + axes as f64 / reach.max(1) as f64);
    let class_ns = ENTRY_NS * entries + BIT_NS * area * total_bits(job.rule(), job.dims) as f64;
    CYCLE_NS + order::count(axes, reach) * class_ns
}

/// The memory of the tables in the cycle that computes distances up to `reach`. The old table, the
/// new one and all the tables of sums together take at most three times the new one.
pub fn table_bytes(axes: usize, reach: u64) -> f64 {
    3.0 * size_of::<Id>() as f64 * order::count(axes, reach)
}

pub fn plane_bytes(area: f64) -> f64 {
    size_of::<Words>() as f64 * (area / 256.0).ceil() + STATE_BYTES
}

/// Refuses a run that has spread in every `cycle` so far, and will not fit in memory if it continues
/// to. Otherwise the error would come only after the slowest cycles. The last cycle `used` these bytes.
pub fn check_forecast(job: &Job, cycle: u64, used: f64) -> Result<(), OutOfMemory> {
    let axes = job.dims - 2;
    let is_quick = order::count(axes, cycle) < FORECAST_FROM_CLASSES
        && cycle_ns(job, cycle + 1, job.bounds.grown_area(cycle + 1)) < SLOW_CYCLE_NS;
    if cycle == 0 || cycle >= job.cycles || is_quick {
        return Ok(());
    }
    // The model is least certain where the share is small. Squaring it errs toward letting the run go on.
    let modelled = |cycle| bytes(job, cycle, distinct_share(axes, cycle).powi(2));
    let scale = (used / modelled(cycle)).min(1.0);
    let needs = (cycle + 1..=job.cycles).map(|later| scale * modelled(later));
    match (1..).zip(needs).find(|&(_, bytes)| !job.fits(bytes)) {
        Some((ahead, bytes)) => Err(OutOfMemory::Forecast { ahead, bytes }),
        None => Ok(()),
    }
}

/// The memory of a `cycle` of a spreading pattern, if this `share` of the classes have a distinct
/// plane. Each such plane needs an old state, a new state and the bit planes of its totals.
fn bytes(job: &Job, cycle: u64, share: f64) -> f64 {
    let axes = job.dims - 2;
    let planes = share * (2 + total_bits(job.rule(), job.dims)) as f64 * order::count(axes, cycle);
    table_bytes(axes, cycle) + planes * plane_bytes(job.bounds.grown_area(cycle))
}

/// The share of the classes that have a distinct plane. It nears 1 once the cycles far outnumber
/// the axes.
fn distinct_share(axes: usize, cycle: u64) -> f64 {
    1.0 / (1.0 + 8.0 * (axes as f64 / cycle.max(1) as f64).powi(2))
}
