//! Packs a cell's coordinates into one integer key, with a bit field for each axis.

use std::ops::{BitAnd, Range, Shl, Shr};

use num_traits::{NumRef, ToPrimitive};

use crate::BigUint;
use crate::cubes::engines::Job;
use crate::cubes::model::bounds::length;

/// The position of one coordinate in a key.
pub struct Field {
    /// The coordinate that 0 stands for.
    pub origin: i64,
    pub shift: usize,
    bits: usize,
}

/// The fields for the job's cells, with room for `cycles` cycles. x is the lowest.
pub fn fields(job: &Job, cycles: u64) -> Vec<Field> {
    let field = |bound: Range<i64>| {
        let bits = (length(&bound) + 2 * cycles).next_power_of_two().ilog2() as usize;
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

/// An unsigned integer of any width.
pub trait Key:
    NumRef
    + Ord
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
