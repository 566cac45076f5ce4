//! Planes have numbers, so that a table holds only those. This file also counts their memory.
//!
//! Most planes repeat: in 10-D after 14 cycles, 319,770 classes have 17,646 distinct ones with live cells.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::frame::{Frame, Plane};
use crate::cubes::engines::OutOfMemory;
use crate::limits;

/// The number of a plane.
pub type Id = u32;

/// The plane of zeros, among states and among totals.
pub const EMPTY: Id = 0;

/// The memory of a state beyond its cells: its pointer, and its place in a hash table that may be
/// about to double.
pub const STATE_BYTES: f64 = 80.0;

/// The memory that a cycle has taken so far.
pub struct MemoryUse {
    pub used: f64,
    pub limit: u64,
}

impl MemoryUse {
    /// Takes `bytes` more, if they fit.
    pub fn take(&mut self, bytes: f64) -> Result<(), OutOfMemory> {
        self.used += bytes;
        if limits::fits(self.used, self.limit) { Ok(()) } else { Err(OutOfMemory::Part(self.used)) }
    }

    /// The number for a plane that has `earlier` ones before it, while the numbers last.
    pub fn id(&self, earlier: usize) -> Result<Id, OutOfMemory> {
        Id::try_from(earlier).map_err(|_| OutOfMemory::Part(self.used))
    }
}

/// The planes of the next cycle. Equal ones are kept once.
pub struct States(IndexSet<Plane, FxBuildHasher>);

impl States {
    pub fn new(frame: &Frame) -> Self {
        Self(IndexSet::from_iter([frame.empty_plane()]))
    }

    /// The number of `plane`, which is stored if it is new.
    pub fn id_of(&mut self, plane: &[u64], memory: &mut MemoryUse) -> Result<Id, OutOfMemory> {
        if plane.iter().all(|&word| word == 0) {
            return Ok(EMPTY);
        }
        if let Some(known) = self.0.get_index_of(plane) {
            return Ok(known as Id);
        }
        memory.take(size_of_val(plane) as f64 + STATE_BYTES)?;
        memory.id(self.0.insert_full(plane.into()).0)
    }

    pub fn into_planes(self) -> Vec<Plane> {
        self.0.into_iter().collect()
    }
}
