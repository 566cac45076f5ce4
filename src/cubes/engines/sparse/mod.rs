//! The `sparse` engine, which stores only the live cells. It is the strongest rival of the arrays.
//!
//! Each cell is one integer key, with a bit field for each axis, and the keys are kept sorted. Moving
//! along an axis then adds a constant to every key, and leaves them sorted. So the sums of `dense`
//! carry over: along each axis, merge the list with two shifted copies of itself. That needs no hashing
//! and reads memory in order. It handles each cell a few times, where a hash set makes 3^D look-ups.

mod merge;

use self::merge::Entry;
use super::keys::{self, Field, Key, Keyed, fields, key_bits, key_bytes};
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
    start: |cells, job| Keyed::start(cells, job, [start::<u64>, start::<u128>, start::<BigUint>]),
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

/// The memory of one entry whose key has these fields.
fn entry_bytes(fields: &[Field]) -> f64 {
    // The total and the flag are padded to the key's alignment.
    let key = key_bytes(fields);
    (key + if key == size_of::<u128>() { 16 } else { 8 }) as f64
}

struct Set<K> {
    live: Vec<Entry<K>>,
    spare: Vec<Entry<K>>,
    fields: Vec<Field>,
    /// The next state, indexed by the current state and then by the total.
    rule: [[u8; 256]; 2],
    /// The number of entries that fit in memory, in both lists together.
    room: usize,
}

fn start<K: Key>(start: &Pattern, fields: Vec<Field>, job: &Job) -> Box<dyn Stepper> {
    let mut live = Vec::with_capacity(start.population() as usize + 1);
    keys::for_each(start, &fields, |key| live.push(Entry { key, total: 1, alive: true }));
    let room = (job.max_memory as f64 / entry_bytes(&fields)) as usize;
    Box::new(Set::<K> { live, spare: Vec::new(), fields, rule: job.rule().table(), room })
}

impl<K: Key> Set<K> {
    /// Replaces the list by its sums along `axis`, and returns how many were computed. Axis 0 is summed
    /// last, and also applies the rule. The error is a number of entries that does not fit in memory.
    fn sum_along(&mut self, axis: usize) -> Result<u64, usize> {
        let (held, mut out) = (self.live.len() + 1, std::mem::take(&mut self.spare));
        self.live.reserve_exact(1);
        // The sums have up to three times as many entries, and a list grows by doubling.
        let is_tight = self.live.capacity() + out.capacity().max(6 * held) > self.room;
        if is_tight {
            self.live.shrink_to(held);
            out = Vec::new();
        }
        let room = self.room.saturating_sub(self.live.capacity());
        let (next, sums) = if axis == self.fields.len() - 1 {
            if is_tight {
                if 3 * held > room {
                    return Err(4 * held);
                }
                out.reserve_exact(3 * held);
            }
            (merge::along_rows(&self.live, out), 0)
        } else {
            let end = K::one() << (key_bits(&self.fields) - 2);
            self.live.push(Entry { key: end, total: 0, alive: false });
            let stride = K::one() << self.fields[axis].shift;
            let merged = match axis {
                0 => merge::along(&self.live, &stride, out, Some(&self.rule), room),
                _ => merge::along(&self.live, &stride, out, None, room),
            };
            merged.map_err(|entries| held + entries)?
        };
        self.spare = std::mem::replace(&mut self.live, next);
        self.fields[axis].origin -= 1;
        Ok(sums)
    }
}

impl<K: Key> Stepper for Set<K> {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        let mut touched = 0;
        for axis in (0..self.fields.len()).rev() {
            touched = self.sum_along(axis).map_err(|entries| {
                // Restore the live cells, which are still marked among the partial sums.
                self.live.retain(|entry| entry.alive);
                self.live.iter_mut().for_each(|entry| entry.total = 1);
                self.live.shrink_to_fit();
                OutOfMemory::Part(entries as f64 * entry_bytes(&self.fields))
            })?;
        }
        Ok(Advance::one_cycle(touched))
    }

    fn population(&self) -> BigUint {
        self.live.len().into()
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        keys::unpack(self.live.iter().map(|entry| &entry.key), &self.fields, cells)
    }

    fn bounds(&self) -> Option<Bounds> {
        keys::bounds(self.live.iter().map(|entry| &entry.key), &self.fields)
    }
}
