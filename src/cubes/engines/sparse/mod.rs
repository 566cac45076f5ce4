//! Conway Cubes on the live cells alone: the honest rival of the arrays.
//!
//! Each cell is one integer key, with a bit field for each axis, and the keys are kept sorted. A step
//! along an axis then adds a constant to every key, and leaves them sorted. So the sums of `dense`
//! carry over: along each axis, merge the list with two shifted copies of itself. That takes no
//! hashing, reads memory in order, and meets each cell a few times where a scatter takes 3^D.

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

/// A cycle, for each entry of its longest list.
const ENTRY_NS: f64 = 5.5;
/// Each axis multiplies the list by this. It is less than 3, because the boxes of cells that live
/// together overlap.
const REACH: f64 = 2.5;
/// Off a plane most patterns spread, by about this many live cells a cycle along each further axis.
const SPREAD: f64 = 0.8;

fn estimate(job: &Job) -> Estimate {
    let entries_after = |cycles: u64| {
        let spread = (1.0 + SPREAD * cycles as f64).powi(job.dims as i32 - 2);
        let reached = volume([job.population, spread, REACH.powi(job.dims as i32)].into_iter());
        reached.min(job.grown_volume(cycles + 1))
    };
    let entry = entry_bytes(&fields(job, slack(job)));
    // Before its last axis is summed, even a lone cell has reached the whole box around it.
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

/// The set in the narrowest keys that hold it. Keys have room for a number of cycles, after which
/// the cells are given new ones.
struct Sparse {
    set: Box<dyn Stepper>,
    job: Job,
    slack: u64,
}

impl Sparse {
    fn new(start: &Pattern, job: &Job) -> Self {
        let fields: Vec<Field> = fields(job, slack(job));
        let set: Box<dyn Stepper> = match key_bits(&fields) {
            ..=64 => Box::new(Set::<u64>::new(start, fields, job)),
            65..=128 => Box::new(Set::<u128>::new(start, fields, job)),
            _ => Box::new(Set::<BigUint>::new(start, fields, job)),
        };
        Self { set, job: job.clone(), slack: slack(job) }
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
        if self.slack == 0 {
            self.renew_keys();
        }
        // A cycle that fails may have moved the keys too.
        self.slack -= 1;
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

/// The cycles that keys have room for: few enough that up to eight small axes share 64 bits.
fn slack(job: &Job) -> u64 {
    job.cycles.clamp(1, if job.dims <= 4 { 1024 } else { 32 })
}
