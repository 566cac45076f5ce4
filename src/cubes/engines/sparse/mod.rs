//! Conway Cubes on the live cells alone: the honest rival of the arrays.
//!
//! Each cell is one integer key, with a bit field for each axis, and the keys are kept sorted. A step
//! along an axis then adds a constant to every key, and leaves them sorted. So the sums of `dense`
//! carry over: along each axis, merge the list with two shifted copies of itself. That takes no
//! hashing, reads memory in order, and meets each cell a few times where a scatter takes 3^D.

mod key;
mod merge;

use std::ops::Range;

use self::key::{Field, Key, fields, key_bits};
use self::merge::Entry;
use super::{Pattern, Setup};
use super::{Spec, World};
use crate::cubes::builder::Builder;
use crate::cubes::growth::volume;
use crate::{BigUint, Result};

pub(super) const SPEC: Spec = Spec {
    name: "sparse",
    has_cells: true,
    memory: |start, setup| {
        let fields = fields(start, setup.dims, slack(setup));
        (start.population() as usize + setup.dims) as f64 * entry_bytes(&fields)
    },
    start: |start, setup| Ok(Box::new(Sparse::new(start, setup))),
};

/// The set in the narrowest keys that hold it. Keys have room for a number of cycles, after which
/// the cells are given new ones.
struct Sparse {
    set: Box<dyn World>,
    setup: Setup,
    slack: u64,
}

impl Sparse {
    fn new(start: &Pattern, setup: &Setup) -> Self {
        let fields = fields(start, setup.dims, slack(setup));
        let set: Box<dyn World> = match key_bits(&fields) {
            ..=64 => Box::new(Set::<u64>::new(start, fields, setup)),
            65..=128 => Box::new(Set::<u128>::new(start, fields, setup)),
            _ => Box::new(Set::<BigUint>::new(start, fields, setup)),
        };
        Self { set, setup: setup.clone(), slack: slack(setup) }
    }
}

impl World for Sparse {
    fn step(&mut self) -> Result<u64> {
        if self.slack == 0 {
            let mut cells = Builder::new(self.setup.dims, self.setup.max_memory);
            self.set.cells(&mut cells)?;
            *self = Self::new(&cells.finish(), &Setup { cycles: u64::MAX, ..self.setup.clone() });
        }
        self.slack -= 1;
        self.set.step()
    }

    fn population(&self) -> BigUint {
        self.set.population()
    }

    fn memory(&self, cycles: u64) -> f64 {
        self.set.memory(cycles)
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        self.set.cells(cells)
    }

    fn bounds(&self) -> Option<Vec<Range<i64>>> {
        self.set.bounds()
    }
}

/// The cycles that keys have room for: few enough that up to eight small axes share 64 bits.
fn slack(setup: &Setup) -> u64 {
    setup.cycles.clamp(1, if setup.dims <= 4 { 1024 } else { 32 })
}

fn entry_bytes(fields: &[Field]) -> f64 {
    match key_bits(fields) {
        ..=64 => size_of::<Entry<u64>>() as f64,
        65..=128 => size_of::<Entry<u128>>() as f64,
        bits => (size_of::<Entry<BigUint>>() + 32 + bits / 8) as f64,
    }
}

struct Set<K> {
    live: Vec<Entry<K>>,
    spare: Vec<Entry<K>>,
    fields: Vec<Field>,
    /// The next state, by the state now and the total.
    rule: [[u8; 256]; 2],
}

impl<K: Key> Set<K> {
    fn new(start: &Pattern, fields: Vec<Field>, setup: &Setup) -> Self {
        let mut live = Vec::with_capacity(start.population() as usize + 1);
        let own = &fields[fields.len() - start.dims()..];
        let place = |at: i64, field: &Field| K::from(at.abs_diff(field.origin)) << field.shift;
        for strip in start.strips() {
            let row = strip.row.iter().zip(own).fold(K::zero(), |key, (&at, f)| key + place(at, f));
            let keys = strip.columns().map(|x| place(x, &own[strip.row.len()]) + &row);
            live.extend(keys.map(|key| Entry { key, total: 1, alive: true }));
        }
        Self { live, spare: Vec::new(), fields, rule: setup.rule.table() }
    }
}

impl<K: Key> World for Set<K> {
    fn step(&mut self) -> Result<u64> {
        let end = Entry { key: K::one() << (key_bits(&self.fields) - 2), total: 0, alive: false };
        let mut touched = 0;
        for (axis, field) in self.fields.iter_mut().enumerate().rev() {
            let (stride, out) = (K::one() << field.shift, std::mem::take(&mut self.spare));
            if field.shift > 0 {
                self.live.push(end.clone());
            }
            let next;
            (next, touched) = match axis {
                _ if field.shift == 0 => (merge::along_rows(&self.live, out), 0),
                0 => merge::along(&self.live, &stride, out, Some(&self.rule)),
                _ => merge::along(&self.live, &stride, out, None),
            };
            self.spare = std::mem::replace(&mut self.live, next);
            (field.origin, field.len) = (field.origin - 1, field.len + 2);
        }
        Ok(touched)
    }

    fn population(&self) -> BigUint {
        self.live.len().into()
    }

    fn memory(&self, _: u64) -> f64 {
        // Each cell reaches 3^D others at most, and all of them lie in the grown box.
        let apart = volume(self.fields.iter().map(|_| 3.0).chain([self.live.len() as f64]));
        let in_box = volume(self.fields.iter().map(|field| field.len as f64 + 2.0));
        2.0 * apart.min(in_box) * entry_bytes(&self.fields)
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        let mut point = vec![0; self.fields.len()];
        self.live.iter().try_for_each(|entry| {
            point.iter_mut().zip(&self.fields).for_each(|(at, field)| *at = entry.key.field(field));
            let (&x, row) = point.split_last().expect("there are at least two axes");
            cells.word(row, x, 1)
        })
    }

    fn bounds(&self) -> Option<Vec<Range<i64>>> {
        let bound = |field| {
            let values = self.live.iter().map(|entry| entry.key.field(field));
            values.map(|at| at..at + 1).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        };
        self.fields.iter().map(bound).collect()
    }
}
