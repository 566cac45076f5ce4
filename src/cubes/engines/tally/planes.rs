//! Stores each distinct plane once, so that the table can hold small ids in place of planes.
//!
//! The sum of each pair of planes is also remembered, so most additions are a single look-up.

use indexmap::IndexSet;
use ndarray::{Array2, Zip};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The index of a plane in a [`Planes`].
pub type Id = u32;

/// The plane of zeros.
pub const EMPTY: Id = 0;

/// The error for planes that need more memory than they were allowed.
pub struct Full;

/// Planes of one shape, with a cache of their sums.
pub struct Planes {
    all: IndexSet<Array2<u8>, FxBuildHasher>,
    sums: FxHashMap<(Id, Id), Id>,
    /// The value at which sums saturate.
    cap: u8,
    /// The most bytes that the planes may take.
    room: f64,
}

impl Planes {
    pub fn new(shape: (usize, usize), cap: u8, room: f64) -> Self {
        let all = IndexSet::from_iter([Array2::zeros(shape)]);
        Self { all, sums: FxHashMap::default(), cap, room }
    }

    /// The id of `plane`, which is stored if it is new.
    pub fn id_of(&mut self, plane: Array2<u8>) -> Result<Id, Full> {
        let (index, _) = self.all.insert_full(plane);
        if self.bytes() > self.room { Err(Full) } else { Ok(index as Id) }
    }

    pub fn get(&self, id: Id) -> &Array2<u8> {
        &self.all[id as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Array2<u8>> {
        self.all.iter()
    }

    /// Adds each plane in `more` to the plane at the same index in `sums`, with saturation.
    pub fn add_to(&mut self, sums: &mut [Id], more: &[Id]) -> Result<(), Full> {
        // Most of a table is empty, and one vector instruction finds that out for a whole chunk.
        for (sums, more) in sums.chunks_mut(16).zip(more.chunks(16)) {
            if more.iter().fold(EMPTY, |any, id| any | id) != EMPTY {
                for (sum, &id) in sums.iter_mut().zip(more) {
                    *sum = self.add(*sum, id)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, a: Id, b: Id) -> Result<Id, Full> {
        let (low, high) = (a.min(b), a.max(b));
        if low == EMPTY {
            return Ok(high);
        }
        match self.sums.get(&(low, high)) {
            Some(&known) => Ok(known),
            None => self.compute_sum(low, high),
        }
    }

    #[inline(never)]
    fn compute_sum(&mut self, a: Id, b: Id) -> Result<Id, Full> {
        let cap = self.cap;
        let sum = Zip::from(self.get(a))
            .and(self.get(b))
            .map_collect(|a, &b| a.saturating_add(b).min(cap));
        let id = self.id_of(sum)?;
        self.sums.insert((a, b), id);
        Ok(id)
    }

    /// The memory in use, with an allowance for the two hash tables as they grow.
    pub fn bytes(&self) -> f64 {
        (self.all.len() * (self.get(EMPTY).len() + 160) + self.sums.len() * 40) as f64
    }
}
