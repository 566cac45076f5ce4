//! The `sparse` engine, which stores only the live cells. It is the strongest rival of the arrays.
//!
//! Each cell is one integer key, with a bit field for each axis, and the keys are kept sorted. Moving
//! along an axis then adds a constant to every key, and leaves them sorted. So the sums of `dense`
//! carry over: along each axis, merge the list with two shifted copies of itself. That needs no hashing
//! and reads memory in order. It handles each cell a few times, where a hash set makes 3^D look-ups.

mod key;
mod merge;
mod set;

use self::key::{Field, fields, key_bits};
use self::set::{Set, entry_bytes};
use super::{Ability, Advance, Estimate, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::bounds::volume;
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::{BigUint, Result};

pub(super) static SPEC: Spec = Spec {
    name: "sparse",
    summary: "the live cells, as sorted keys",
    reason: "the pattern is nearly empty",
    abilities: &[Ability::Cells],
    estimate: |job| Ok(estimate(job)),
    start: |start, job| Ok(Box::new(Sparse::new(start, job))),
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
    let entry = entry_bytes(&fields(job, key_cycles(job)));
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

/// The live cells, in the narrowest type of key that holds them. The keys' fields have room for
/// only `cycles_left` more cycles of growth, and then all the cells get new keys.
struct Sparse {
    set: Box<dyn Stepper>,
    job: Job,
    cycles_left: u64,
}

impl Sparse {
    fn new(start: &Pattern, job: &Job) -> Self {
        let fields: Vec<Field> = fields(job, key_cycles(job));
        let set: Box<dyn Stepper> = match key_bits(&fields) {
            ..=64 => Box::new(Set::<u64>::new(start, fields, job)),
            65..=128 => Box::new(Set::<u128>::new(start, fields, job)),
            _ => Box::new(Set::<BigUint>::new(start, fields, job)),
        };
        Self { set, job: job.clone(), cycles_left: key_cycles(job) }
    }

    fn renew_keys(&mut self) {
        // The copy is about as large as the list, and so within what a cycle needs.
        let mut cells = Builder::new(self.job.dims, u64::MAX);
        self.set.cells(&mut cells).expect("there is no limit");
        let cells = cells.finish();
        let job = Job { cycles: u64::MAX, bounds: cells.bounds().clone(), ..self.job.clone() };
        *self = Self::new(&cells, &job);
    }
}

impl Stepper for Sparse {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        if self.cycles_left == 0 {
            self.renew_keys();
        }
        // Count the cycle first, since one that fails may also have shifted the keys.
        self.cycles_left -= 1;
        self.set.advance(1)
    }

    fn population(&self) -> BigUint {
        self.set.population()
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        self.set.cells(cells)
    }

    fn bounds(&self) -> Option<Bounds> {
        self.set.bounds()
    }
}

/// The number of cycles that new keys have room for. It is small enough for eight short axes to fit
/// in 64 bits.
fn key_cycles(job: &Job) -> u64 {
    job.cycles.clamp(1, if job.dims <= 4 { 1024 } else { 32 })
}
