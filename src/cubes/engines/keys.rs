//! Packs a cell's coordinates into one integer key, with a bit field for each axis. The engines
//! `sparse` and `fxhash` hold their cells like this.

use std::hash::Hash;
use std::ops::{BitAnd, Range, Shl, Shr};

use num_traits::{NumRef, ToPrimitive};

use super::spec::Started;
use super::{Advance, Job, OutOfMemory, Stepper};
use crate::cubes::model::bounds::length;
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::{BigUint, Result};

/// The position of one coordinate in a key.
pub struct Field {
    /// The coordinate that 0 stands for.
    pub origin: i64,
    pub shift: usize,
    bits: usize,
}

/// The number of cycles that new keys have room for. It is small enough for eight short axes to fit
/// in 64 bits.
fn key_cycles(job: &Job) -> u64 {
    job.cycles.clamp(1, if job.dims <= 4 { 1024 } else { 32 })
}

/// The fields for the job's cells, with room for [`key_cycles`] of growth. x is the lowest.
pub fn fields(job: &Job) -> Vec<Field> {
    let field = |bound: Range<i64>| {
        let bits = (length(&bound) + 2 * key_cycles(job)).next_power_of_two().ilog2() as usize;
        Field { origin: bound.start, shift: 0, bits }
    };
    let mut fields: Vec<Field> = job.bounds.lifted(job.dims).map(field).collect();
    let mut shift = 0;
    for field in fields.iter_mut().rev() {
        field.shift = shift;
        shift += field.bits;
    }
    fields
}

/// The bits in a key: those of the fields, and two more for the sentinel and its shifted copies.
pub fn key_bits(fields: &[Field]) -> usize {
    fields[0].shift + fields[0].bits + 2
}

/// The memory of one key of the narrowest type that holds these fields.
pub fn key_bytes(fields: &[Field]) -> usize {
    match key_bits(fields) {
        ..=64 => size_of::<u64>(),
        65..=128 => size_of::<u128>(),
        bits => size_of::<BigUint>() + 32 + bits / 8,
    }
}

/// An unsigned integer of any width.
pub trait Key:
    NumRef
    + Ord
    + Hash
    + Clone
    + Send
    + From<u64>
    + ToPrimitive
    + 'static
    + BitAnd<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    fn field(&self, field: &Field) -> i64 {
        let value = (self.clone() >> field.shift) & Self::from((1 << field.bits) - 1);
        field.origin + value.to_i64().expect("a field has at most 62 bits")
    }
}

impl Key for u64 {}
impl Key for u128 {}
impl Key for BigUint {}

/// Calls `take` with the key of each live cell, in rising order.
pub fn for_each<K: Key>(cells: &Pattern, fields: &[Field], mut take: impl FnMut(K)) {
    let own = &fields[fields.len() - cells.dims()..];
    let place = |at: i64, field: &Field| K::from(at.abs_diff(field.origin)) << field.shift;
    for strip in cells.strips() {
        let row = strip.row.iter().zip(own).fold(K::zero(), |key, (&at, f)| key + place(at, f));
        strip.columns().for_each(|x| take(place(x, &own[strip.row.len()]) + &row));
    }
}

/// Adds the cell of each key to `cells`.
pub fn unpack<'a>(
    mut keys: impl Iterator<Item = &'a impl Key>,
    fields: &[Field],
    cells: &mut Builder,
) -> Result<()> {
    let mut point = vec![0; fields.len()];
    keys.try_for_each(|key| {
        point.iter_mut().zip(fields).for_each(|(at, field)| *at = key.field(field));
        let (&x, row) = point.split_last().expect("there are at least two axes");
        cells.word(row, x, 1)
    })
}

/// The smallest box that holds the cells of these keys, if there are any.
pub fn bounds<'a>(keys: impl Iterator<Item = &'a impl Key>, fields: &[Field]) -> Option<Bounds> {
    let mut bounds = Bounds::empty(fields.len());
    for key in keys {
        bounds.include(fields.iter().map(|field| key.field(field)).map(|at| at..at + 1));
    }
    bounds.has_cells().then_some(bounds)
}

/// The functions that start an engine on keys of type `u64`, `u128` and `BigUint`.
type Starts = [fn(&Pattern, Vec<Field>, &Job) -> Box<dyn Stepper>; 3];

/// An engine that holds its cells as keys. The keys' fields have room for only `cycles_left` more
/// cycles of growth, and then the engine is started again with new keys.
pub struct Keyed {
    engine: Box<dyn Stepper>,
    starts: Starts,
    job: Job,
    cycles_left: u64,
}

impl Keyed {
    pub fn start(cells: &Pattern, job: &Job, starts: Starts) -> Started {
        Ok(Box::new(Self::new(cells, job, starts)))
    }

    fn new(cells: &Pattern, job: &Job, starts: Starts) -> Self {
        let fields = fields(job);
        let narrowest = [64, 128].partition_point(|&bits| bits < key_bits(&fields));
        let engine = starts[narrowest](cells, fields, job);
        Self { engine, starts, job: job.clone(), cycles_left: key_cycles(job) }
    }

    fn renew_keys(&mut self) {
        // The copy is about as large as the keys, and so within what a cycle needs.
        let mut cells = Builder::new(self.job.dims, u64::MAX);
        self.engine.cells(&mut cells).expect("there is no limit");
        let cells = cells.finish();
        let job = Job { cycles: u64::MAX, bounds: cells.bounds().clone(), ..self.job.clone() };
        *self = Self::new(&cells, &job, self.starts);
    }
}

impl Stepper for Keyed {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        if self.cycles_left == 0 {
            self.renew_keys();
        }
        // Count the cycle first, since one that fails may also have shifted the keys.
        self.cycles_left -= 1;
        self.engine.advance(1)
    }

    fn population(&self) -> BigUint {
        self.engine.population()
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        self.engine.cells(cells)
    }

    fn bounds(&self) -> Option<Bounds> {
        self.engine.bounds()
    }
}
