//! The `sparse` engine, which stores only the live cells. It is the strongest rival of the arrays.
//!
//! Each cell is one integer key, with a bit field for each axis, and the keys are kept sorted. Moving
//! along an axis then adds a constant to every key, and leaves them sorted. So the sums of `dense`
//! carry over: along each axis, merge the list with two shifted copies of itself. That needs no hashing
//! and reads memory in order. It handles each cell a few times, where a hash set makes 3^D look-ups.

mod merge;
mod set;

use self::set::{Set, entry_bytes};
use super::keys::{Field, Keyed, fields, key_bits};
use super::{Ability, Estimate, Job, Spec, Stepper};
use crate::BigUint;
use crate::cubes::Pattern;
use crate::cubes::model::bounds::volume;

pub(super) static SPEC: Spec = Spec {
    name: "sparse",
    summary: "the live cells, as sorted keys",
    reason: "the pattern is nearly empty",
    abilities: &[Ability::Cells],
    estimate: |job| Ok(estimate(job)),
    start: |start, job| Ok(Box::new(Keyed::new(start, job, with_narrowest_keys))),
};

/// The time of a cycle, for each entry of its longest list.
const ENTRY_NS: f64 = 5.5;
/// Summing along an axis makes the list this many times longer. It is less than 3, because the
/// neighbourhoods of nearby cells overlap.
const GROWTH_PER_AXIS: f64 = 2.5;
/// Most patterns spread along each axis beyond y and x, by about this many live cells in a cycle.
const SPREAD: f64 = 0.8;

fn estimate(job: &Job) -> Estimate {
    let entries_after = |cycles: u64| {
        let spread = (1.0 + SPREAD * cycles as f64).powi(job.dims as i32 - 2);
        let reached =
            volume([job.population, spread, GROWTH_PER_AXIS.powi(job.dims as i32)].into_iter());
        reached.min(job.grown_volume(cycles + 1))
    };
    let entry = entry_bytes(&fields(job));
    // Before the last sum, even a lone cell has an entry for each of 3^(D − 1) neighbours.
    let is_summed = job.cycles > 0 && job.population > 0.0;
    let reached = if is_summed { 3f64.powi(job.dims as i32 - 1) } else { 0.0 };
    let least_bytes = (job.population + job.dims as f64).max(reached) * entry;
    Estimate {
        cycle_ns: ENTRY_NS * entries_after(0),
        spreading_ns: ENTRY_NS * job.mean_over_cycles(entries_after),
        least_bytes,
        likely_bytes: least_bytes + 2.0 * entry * entries_after(job.cycles.saturating_sub(1)),
        is_suitable: true,
    }
}

fn with_narrowest_keys(start: &Pattern, fields: Vec<Field>, job: &Job) -> Box<dyn Stepper> {
    match key_bits(&fields) {
        ..=64 => Box::new(Set::<u64>::new(start, fields, job)),
        65..=128 => Box::new(Set::<u128>::new(start, fields, job)),
        _ => Box::new(Set::<BigUint>::new(start, fields, job)),
    }
}
