//! Stores each distinct plane once under an id, and counts the memory that a cycle takes.
//!
//! Most planes repeat: in 10-D after 14 cycles, 319,770 classes share 17,646 distinct non-empty planes.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::frame::{Frame, Plane};
use crate::cubes::engines::OutOfMemory;
use crate::limits;

/// The index of a stored plane.
pub type Id = u32;

/// The id of the plane of zeros, both among states and among totals.
pub const EMPTY: Id = 0;

/// The memory of a stored plane apart from its cells: its pointer, and its entry in a hash table
/// that may be about to double.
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

    /// The id for a plane that has `earlier` ones before it. It is an error if the ids have run out.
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

    /// The id of `plane`, which is stored if it is new.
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
