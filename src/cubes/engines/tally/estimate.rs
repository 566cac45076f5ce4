//! What a job costs on `tally`.

use crate::cubes::engines::{Estimate, Job};
use crate::{Error, Result};

/// A cycle, for each cell of a plane, however small the table.
const PLANE_NS: f64 = 4.0;
/// The table, for each cell of a plane. Each cycle multiplies that by [`GROWTH`] for every total
/// below the rule's cap, as far as the dimensions can reach them.
const TABLE_NS: f64 = 0.014;
const GROWTH: f64 = 1.8;
/// The table's memory goes with its time.
const BYTES_PER_NS: f64 = 0.4;
/// The first cycle, for each cell of a plane.
const PLANE_BYTES: f64 = 16.0;

pub fn estimate(job: &Job) -> Result<Estimate> {
    if !job.is_flat() {
        return Err(Error::setup(
            "the tally engine and its formula need a flat start, and this one has several layers",
        ));
    }
    let totals = usize::from(job.rule.cap()).clamp(5, job.dims.max(5));
    let (area, cycles) = (job.grown_area(job.cycles), job.cycles as f64);
    let table_ns = TABLE_NS * area * (GROWTH * totals as f64).powf(cycles);
    let cycle_ns = PLANE_NS * area + table_ns / cycles.max(1.0);
    let least_bytes = PLANE_BYTES * job.grown_area(1);
    Ok(Estimate {
        cycle_ns,
        spreading_ns: cycle_ns,
        least_bytes,
        likely_bytes: least_bytes + BYTES_PER_NS * table_ns,
        is_apt: job.dims > 2,
    })
}
