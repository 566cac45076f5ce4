//! Plans a cycle: which kernel suits the rule, and how the work is shared among threads.

use fearless_simd::{Level, dispatch};
use ndarray::{ArrayViewMut2, Axis};

use super::frame::{LANES, Span};
use super::grid::BitGrid;
use super::kernel::{self, Task};
use crate::cubes::engines::Job;
use crate::cubes::engines::adders::{Circuit, Stored, with_circuit};
use crate::threads;

/// The words that make it worth waking a thread: about 20 µs of work in a plane.
const WORDS_PER_THREAD: usize = 24 * 1024;

type Kernel = Box<dyn Fn(&BitGrid, &[Option<usize>], &mut Vec<Stored>, Task<'_>) + Send + Sync>;

pub struct CyclePlan {
    kernel: Kernel,
    /// For each plane of a new slab, the plane of the old slab at the same place.
    sources: Vec<Option<usize>>,
    /// Each thread's windows.
    scratch: Vec<Vec<Stored>>,
}

impl CyclePlan {
    pub fn new(job: &Job, level: Level) -> Self {
        let kernel = match job.dims {
            2 => with_circuit!(job.rule(), circuit => flat(level, circuit)),
            dims => with_circuit!(job.rule(), dims, circuit, P => deep::<P>(level, circuit)),
        };
        let sources = Vec::with_capacity(16);
        Self { kernel, sources, scratch: vec![Vec::new()] }
    }

    /// Makes `new` the world a cycle after `old`, whose planes have their border ready.
    pub fn step(&mut self, old: &BitGrid, threads: usize, new: &mut BitGrid) {
        new.reshape(old.outer.iter().map(|span| span.grown(1)), old.plane);
        find_sources(old.outer.get(1..).unwrap_or_default(), &mut self.sources);
        let (slabs, vectors) =
            (new.outer.first().map_or(1, |span| span.len), old.plane.words() / LANES);
        let whole = Task { out: new.view_mut(), slabs: 0..slabs, vectors: 0..vectors };
        if threads == 1 {
            return (self.kernel)(old, &self.sources, &mut self.scratch[0], whole);
        }
        let tasks = split(whole.out, slabs, threads);
        self.scratch.resize_with(self.scratch.len().max(tasks.len()), Vec::new);
        threads::for_each(tasks.into_iter().zip(&mut self.scratch), |(task, scratch)| {
            (self.kernel)(old, &self.sources, scratch, task);
        });
    }
}

/// How many threads share `words` of work.
pub fn threads(job: &Job, words: f64) -> usize {
    job.threads_for(words as usize / WORDS_PER_THREAD)
}

fn flat(level: Level, rule: impl Circuit) -> Kernel {
    Box::new(move |old, _, _, task| dispatch!(level, simd => kernel::flat(simd, old, &rule, task)))
}

fn deep<const P: usize>(level: Level, rule: impl Circuit) -> Kernel {
    Box::new(move |old, sources, scratch, task| {
        dispatch!(level, simd => kernel::deep::<_, P>(simd, old, &rule, sources, scratch, task));
    })
}

/// Lists the planes of a grown slab of these axes, each with its number before it grew.
fn find_sources(axes: &[Span], sources: &mut Vec<Option<usize>>) {
    sources.clear();
    sources.push(Some(0));
    for &span in axes {
        let done = sources.len();
        for outer in 0..done {
            let source = sources[outer];
            sources.extend((0..span.grown(1).len).map(|index| {
                let index = index.checked_sub(span.lead()).filter(|&index| index < span.len)?;
                Some(source? * span.len + index)
            }));
        }
        sources.drain(..done);
    }
}

/// Cuts the new array into a task for each thread. A cut through the planes repeats no sums, so it
/// is preferred wherever the planes are large enough.
fn split(out: ArrayViewMut2<'_, u64>, slabs: usize, threads: usize) -> Vec<Task<'_>> {
    let (planes, vectors) = (out.nrows(), out.ncols() / LANES);
    let by_vectors = vectors >= 16 * threads || slabs == 1;
    let (axis, len, unit) =
        if by_vectors { (Axis(1), vectors, LANES) } else { (Axis(0), slabs, planes / slabs) };
    let share = len.div_ceil(threads);
    let parts = out.into_axis_chunks_iter_mut(axis, share * unit).zip((0..).step_by(share));
    parts
        .map(|(out, start)| match start..len.min(start + share) {
            part if by_vectors => Task { out, slabs: 0..slabs, vectors: part },
            part => Task { out, slabs: part, vectors: 0..vectors },
        })
        .collect()
}
