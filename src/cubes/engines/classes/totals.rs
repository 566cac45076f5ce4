//! Stores the planes of totals on a stack, so those of a finished branch are all freed at once.

use super::frame::{Frame, Plane};
use super::kernel::{self, Kernel};
use super::store::{EMPTY, Id, MemoryUse};
use crate::cubes::engines::adders::{Words, total_bits};
use crate::cubes::engines::{Job, OutOfMemory};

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
