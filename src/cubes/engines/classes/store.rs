//! Stores each distinct plane once under an id, and counts the memory that a cycle takes.
//!
//! Most planes repeat: in 10-D after 14 cycles, 319,770 classes share 17,646 distinct non-empty planes.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::frame::{Frame, Plane};
use super::kernel;
use super::kernel::Kernel;
use crate::cubes::engines::adders::{Words, total_bits};
use crate::cubes::engines::{Job, OutOfMemory};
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

/// The planes of the next cycle. Equal ones are kept once, and the first is empty.
pub type States = IndexSet<Plane, FxBuildHasher>;

/// The id of `plane` among the `states`, to which it is added if it is new.
pub fn id_of(
    plane: &[u64],
    states: &mut States,
    memory: &mut MemoryUse,
) -> Result<Id, OutOfMemory> {
    if plane.iter().all(|&word| word == 0) {
        return Ok(EMPTY);
    }
    if let Some(known) = states.get_index_of(plane) {
        return Ok(known as Id);
    }
    memory.take(size_of_val(plane) as f64 + STATE_BYTES)?;
    memory.id(states.insert_full(plane.into()).0)
}

/// The planes of totals. They lie on a stack, so those of a finished branch are all freed at once.
pub struct TotalsStack {
    kernel: Box<dyn Kernel>,
    bits: usize,
    /// The planes, one after another. It never shrinks, because fresh memory costs more than a sum does.
    vectors: Vec<Words>,
    /// The number of vectors in one plane of totals.
    stride: usize,
    /// The number of planes in use. Lowering it frees the most recent ones.
    pub len: usize,
}

impl TotalsStack {
    pub fn new(job: &Job) -> Self {
        let (kernel, bits) = (kernel::for_job(job), total_bits(job.rule(), job.dims));
        Self { kernel, bits, vectors: Vec::new(), stride: 0, len: 0 }
    }

    /// Begins a cycle by pushing the 3 × 3 totals of each of the `planes`, which get that plane's id.
    pub fn begin(
        &mut self,
        planes: &[Plane],
        frame: &Frame,
        memory: &mut MemoryUse,
    ) -> Result<(), OutOfMemory> {
        (self.stride, self.len) = (self.bits * frame.vectors(), 0);
        memory.take(size_of_val(&self.vectors[..]) as f64)?;
        for plane in planes {
            let at = self.push(memory)? as usize * self.stride;
            self.kernel.own_totals(plane, frame.width(), &mut self.vectors[at..][..self.stride]);
        }
        Ok(())
    }

    /// The id of the sum of three planes. If two are empty, that is the id of the third, with no work.
    #[inline]
    pub fn add(&mut self, terms: [Id; 3], memory: &mut MemoryUse) -> Result<Id, OutOfMemory> {
        if let [only, EMPTY, EMPTY] | [EMPTY, only, EMPTY] | [EMPTY, EMPTY, only] = terms {
            return Ok(only);
        }
        let (sum, stride) = (self.push(memory)?, self.stride);
        let (earlier, rest) = self.vectors.split_at_mut(sum as usize * stride);
        let plane = |term: usize| &earlier[terms[term] as usize * stride..][..stride];
        self.kernel.add([plane(0), plane(1), plane(2)], &mut rest[..stride]);
        Ok(sum)
    }

    /// Writes the `next` state of a `plane` that has these `totals`.
    pub fn apply(&self, totals: Id, plane: &[u64], next: &mut [u64]) {
        let totals = &self.vectors[totals as usize * self.stride..][..self.stride];
        self.kernel.apply(plane, totals, next);
    }

    /// Adds one more plane to the stack, and returns its id.
    #[inline]
    fn push(&mut self, memory: &mut MemoryUse) -> Result<Id, OutOfMemory> {
        if self.vectors.len() < (self.len + 1) * self.stride {
            self.grow(memory)?;
        }
        self.len += 1;
        memory.id(self.len - 1)
    }

    /// Grows the stack by a sixteenth, since doubling would waste too much of the memory limit.
    #[cold]
    fn grow(&mut self, memory: &mut MemoryUse) -> Result<(), OutOfMemory> {
        let more = self.stride + self.vectors.len() / 16;
        memory.take((more * size_of::<Words>()) as f64)?;
        self.vectors.reserve_exact(more);
        self.vectors.resize(self.vectors.len() + more, Words::default());
        Ok(())
    }
}
