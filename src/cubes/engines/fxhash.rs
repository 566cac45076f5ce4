//! The `fxhash` engine: the method of [`hash`](super::hash), after ten minutes of care.
//!
//! - The hasher is fast. The standard one resists keys that are chosen to collide, and is slower.
//! - A point is packed into one integer, so a neighbour is found with one addition.
//! - A live cell adds 1 to its own entry and 2 to each neighbour's. An entry then holds both the
//!   state and the count, so the live cells need no set of their own.
//! - The one map is drained and reused, so it does not have to grow again in every cycle.

use rustc_hash::FxHashMap;

use super::hash::{look_ups, table_bytes};
use super::keys::{self, Field, Key, Keyed, fields, key_bytes};
use super::{Ability, Advance, Estimate, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::{BigUint, Result};

pub(super) static SPEC: Spec = Spec {
    name: "fxhash",
    summary: "a reused hash map of packed points, with a fast hasher",
    reason: "it was asked for",
    abilities: &[Ability::Cells, Ability::Baseline],
    estimate: |job| {
        let cycle_ns = LOOK_UP_NS * look_ups(job)?;
        Ok(Estimate::steady(cycle_ns, job.population * key_bytes(&fields(job)) as f64))
    },
    start: |cells, job| Keyed::start(cells, job, [start::<u64>, start::<u128>, start::<BigUint>]),
};

/// The time to add to one entry of the map.
const LOOK_UP_NS: f64 = 7.0;

struct FxHash<K> {
    live: Vec<K>,
    /// Twice a cell's live neighbours, plus 1 if it is alive itself. It is empty between cycles.
    entries: FxHashMap<K, u16>,
    /// What to add to a key to reach each cell of its 3 × 3 × … box, and the weight of that cell.
    offsets: Vec<(K, u16)>,
    fields: Vec<Field>,
    job: Job,
}

fn start<K: Key>(start: &Pattern, fields: Vec<Field>, job: &Job) -> Box<dyn Stepper> {
    // Keys are unsigned, so the steps along an axis are 0, 1 and 2, and each cycle moves the
    // origin back by one.
    let mut offsets = vec![(K::zero(), 2)];
    for field in &fields {
        let steps = [0, 1, 2].map(|step| K::from(step) << field.shift);
        let box_so_far = std::mem::take(&mut offsets);
        for step in steps {
            offsets.extend(box_so_far.iter().map(|(offset, _)| (step.clone() + offset, 2)));
        }
    }
    let middle = offsets.len() / 2;
    offsets[middle].1 = 1;
    let mut live = Vec::with_capacity(start.population() as usize);
    keys::for_each(start, &fields, |key| live.push(key));
    Box::new(FxHash { live, entries: FxHashMap::default(), offsets, fields, job: job.clone() })
}

impl<K: Key> FxHash<K> {
    /// The memory with this many `entries`, if all of them become live cells. The allocator may keep
    /// the smaller tables that the map has outgrown, which together are as large again.
    fn bytes_with(&self, entries: usize) -> f64 {
        let key = key_bytes(&self.fields);
        table_bytes(entries as f64, 2 * size_of::<(K, u16)>() + key)
            + (self.live.len() * key) as f64
    }
}

impl<K: Key> Stepper for FxHash<K> {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        for cell in &self.live {
            let most = self.entries.len() + self.offsets.len();
            if most > self.entries.capacity() && !self.job.fits(self.bytes_with(most)) {
                self.entries.clear();
                return Err(OutOfMemory::Part(self.bytes_with(most)));
            }
            for (offset, weight) in &self.offsets {
                *self.entries.entry(cell.clone() + offset).or_default() += weight;
            }
        }
        let (rule, touched) = (self.job.rule(), self.entries.len());
        let lives = |entry: u16| rule.next(entry % 2 == 1, (entry / 2).min(255) as u8);
        self.live.clear();
        self.live.extend(self.entries.drain().filter(|it| lives(it.1)).map(|(cell, _)| cell));
        self.fields.iter_mut().for_each(|field| field.origin -= 1);
        Ok(Advance::one_cycle(touched as u64))
    }

    fn population(&self) -> BigUint {
        self.live.len().into()
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        keys::unpack(self.live.iter(), &self.fields, cells)
    }

    fn bounds(&self) -> Option<Bounds> {
        keys::bounds(self.live.iter(), &self.fields)
    }
}
