//! Plans a cycle of `packed`: it chooses the kernel for the rule, and splits the work among threads.
//!
//! A *layer* here is everything at one index of the first outer axis, so it may hold many planes.

use fearless_simd::{Level, dispatch};
use ndarray::{ArrayViewMut2, Axis};

use super::frame::{LANES, OuterAxis};
use super::grid::BitGrid;
use super::kernel::{self, Task};
use crate::cubes::engines::Job;
use crate::cubes::engines::adders::{Circuit, Stored, with_circuit};
use crate::threads;

/// The number of words that is worth waking a thread for: about 20 µs of work in 2-D.
const WORDS_PER_THREAD: usize = 24 * 1024;

type Kernel = Box<dyn Fn(&BitGrid, &[Option<usize>], &mut Vec<Stored>, Task<'_>) + Send + Sync>;

pub struct CyclePlan {
    kernel: Kernel,
    /// For each plane of a new layer, the plane at the same coordinates in an old layer, if there is one.
    sources: Vec<Option<usize>>,
    /// The memory for each thread's sliding windows.
    scratch: Vec<Vec<Stored>>,
}

impl CyclePlan {
    pub fn new(job: &Job, level: Level) -> Self {
        let kernel = match job.dims {
            2 => with_circuit!(job.rule(), circuit => one_plane(level, circuit)),
            dims => with_circuit!(job.rule(), dims, circuit, P => many_planes::<P>(level, circuit)),
        };
        let sources = Vec::with_capacity(16);
        Self { kernel, sources, scratch: vec![Vec::new()] }
    }

    /// Writes the next state of `old` into `new`. The borders of `old` must already be filled.
    pub fn step(&mut self, old: &BitGrid, threads: usize, new: &mut BitGrid) {
        new.reshape(old.outer.iter().map(|axis| axis.grown(1)), old.plane);
        find_sources(old.outer.get(1..).unwrap_or_default(), &mut self.sources);
        let (layers, vectors) =
            (new.outer.first().map_or(1, |axis| axis.len), old.plane.words() / LANES);
        let whole = Task { out: new.view_mut(), layers: 0..layers, vectors: 0..vectors };
        if threads == 1 {
            return (self.kernel)(old, &self.sources, &mut self.scratch[0], whole);
        }
        let tasks = split(whole.out, layers, threads);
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

fn one_plane(level: Level, rule: impl Circuit) -> Kernel {
    Box::new(
        move |old, _, _, task| dispatch!(level, simd => kernel::one_plane(simd, old, &rule, task)),
    )
}

fn many_planes<const P: usize>(level: Level, rule: impl Circuit) -> Kernel {
    Box::new(move |old, sources, scratch, task| {
        dispatch!(level, simd => kernel::many_planes::<_, P>(simd, old, &rule, sources, scratch, task));
    })
}

/// Lists the planes of a layer with these `axes` after a cycle's growth, each with its old index.
fn find_sources(axes: &[OuterAxis], sources: &mut Vec<Option<usize>>) {
    sources.clear();
    sources.push(Some(0));
    for &axis in axes {
        // Each entry becomes a row of entries. Going backwards overwrites only those that are done.
        let (rows, len) = (sources.len(), axis.grown(1).len);
        sources.resize(rows * len, None);
        for row in (0..rows).rev() {
            let outer = sources[row];
            for (index, source) in sources[row * len..][..len].iter_mut().enumerate() {
                *source = outer
                    .zip(axis.source(index + 1))
                    .map(|(outer, index)| outer * axis.len + index);
            }
        }
    }
}

/// Splits the new array into one task for each thread. Splitting by layers makes neighbouring tasks
/// repeat some sums, so each plane is split instead if the planes are large enough.
fn split(out: ArrayViewMut2<'_, u64>, layers: usize, threads: usize) -> Vec<Task<'_>> {
    let (planes, vectors) = (out.nrows(), out.ncols() / LANES);
    let by_vectors = vectors >= 16 * threads || layers == 1;
    let (axis, len, unit) =
        if by_vectors { (Axis(1), vectors, LANES) } else { (Axis(0), layers, planes / layers) };
    let share = len.div_ceil(threads);
    let parts = out.into_axis_chunks_iter_mut(axis, share * unit).zip((0..).step_by(share));
    parts
        .map(|(out, start)| match start..len.min(start + share) {
            part if by_vectors => Task { out, layers: 0..layers, vectors: part },
            part => Task { out, layers: part, vectors: 0..vectors },
        })
        .collect()
}
