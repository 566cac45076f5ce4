//! Runs the cycles of `sparse` on keys of one integer type, within the memory limit.

use super::merge::{self, Entry};
use crate::cubes::engines::keys::{self, Field, Key, key_bits, key_bytes};
use crate::cubes::engines::{Advance, Job, OutOfMemory, Stepper};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::{BigUint, Result};

/// The memory of one entry whose key has these fields.
pub fn entry_bytes(fields: &[Field]) -> f64 {
    // The total and the flag are padded to the key's alignment.
    let key = key_bytes(fields);
    (key + if key == size_of::<u128>() { 16 } else { 8 }) as f64
}

pub struct Set<K> {
    live: Vec<Entry<K>>,
    spare: Vec<Entry<K>>,
    fields: Vec<Field>,
    /// The next state, indexed by the current state and then by the total.
    rule: [[u8; 256]; 2],
    /// The number of entries that fit in memory, in both lists together.
    room: usize,
}

impl<K: Key> Set<K> {
    pub fn new(start: &Pattern, fields: Vec<Field>, job: &Job) -> Self {
        let mut live = Vec::with_capacity(start.population() as usize + 1);
        keys::for_each(start, &fields, |key| live.push(Entry { key, total: 1, alive: true }));
        let room = (job.max_memory as f64 / entry_bytes(&fields)) as usize;
        Self { live, spare: Vec::new(), fields, rule: job.rule().table(), room }
    }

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

    /// Restores the live cells after a cycle has failed. They are still marked among the partial sums.
    fn drop_sums(&mut self) {
        self.live.retain(|entry| entry.alive);
        self.live.iter_mut().for_each(|entry| entry.total = 1);
        self.live.shrink_to_fit();
    }
}

impl<K: Key> Stepper for Set<K> {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        let mut touched = 0;
        for axis in (0..self.fields.len()).rev() {
            touched = self.sum_along(axis).map_err(|entries| {
                self.drop_sums();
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
