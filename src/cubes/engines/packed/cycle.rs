//! A cycle of `packed`: it chooses the kernel for the rule, and splits the work among threads.
//!
//! A *layer* here is everything at one index of the first outer axis, so it may hold many planes.
//!
//! A kernel takes the totals from `plane` and `window`, and applies the rule while they are still in
//! registers. So no array of totals is ever stored.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*};
use ndarray::{ArrayViewMut2, Axis};

use super::frame::{LANES, OuterAxis};
use super::grid::BitGrid;
use super::plane::{for_each_total, vectors};
use super::window::{Chunk, Subarray, chunk_len, window_planes};
use crate::cubes::Edge;
use crate::cubes::engines::Job;
use crate::cubes::engines::adders::{Bits, Circuit, Stored, with_circuit};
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
        move |old, _, _, task| dispatch!(level, simd => step_one_plane(simd, old, &rule, task)),
    )
}

fn many_planes<const P: usize>(level: Level, rule: impl Circuit) -> Kernel {
    Box::new(move |old, sources, scratch, task| {
        dispatch!(level, simd => step_many_planes::<_, P>(simd, old, &rule, sources, scratch, task));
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

/// The part of the new array of planes × words that one thread writes.
struct Task<'a> {
    out: ArrayViewMut2<'a, u64>,
    /// The indices along the first outer axis that `out` covers.
    layers: Range<usize>,
    /// The vectors of each plane that `out` covers.
    vectors: Range<usize>,
}

/// A cycle in two dimensions, which computes the totals and applies the rule in a single pass.
#[inline(always)]
fn step_one_plane<S: Simd>(simd: S, old: &BitGrid, rule: &impl Circuit, mut task: Task<'_>) {
    /// A total in a plane is at most 9.
    const P: usize = 4;
    let (at, count) = (old.body.start + task.vectors.start * LANES, task.vectors.len());
    let alive = vectors(&old.buffer, at, count);
    let out = &mut vectors_from_row(&mut task.out, 0)[..count];
    for_each_total(
        simd,
        old,
        at,
        count,
        #[inline(always)]
        |i, total: [_; P]| {
            rule.next(simd, total, Bits::load_array_ref(simd, &alive[i])).store_array(&mut out[i]);
        },
    );
}

/// The vectors of a `row` of `out`, followed by those of all later rows if there are no gaps between them.
#[inline(always)]
fn vectors_from_row<'a>(out: &'a mut ArrayViewMut2<'_, u64>, row: usize) -> &'a mut [[u64; LANES]] {
    let start = row * out.ncols();
    let words = match out.is_standard_layout() {
        true => out.as_slice_mut().map(|all| &mut all[start..]),
        false => out.row_mut(row).into_slice(),
    };
    words.expect("rows are contiguous").as_chunks_mut().0
}

/// A cycle of a world with outer axes, with totals of `P` bits.
///
/// `sources` has, for each plane of a new layer, the plane at the same coordinates in an old layer.
#[inline(always)]
fn step_many_planes<S: Simd, const P: usize>(
    simd: S,
    old: &BitGrid,
    rule: &impl Circuit,
    sources: &[Option<usize>],
    scratch: &mut Vec<Stored>,
    mut task: Task<'_>,
) {
    let width = chunk_len(sources.len() as f64, P).min(task.vectors.len());
    let needed = P * width * window_planes(&old.outer) as usize;
    if scratch.len() < needed {
        *scratch = Vec::new();
        // A small world gets enough for its next few cycles too.
        scratch.resize(needed.max(if old.outer.len() == 1 { 64 } else { 192 }), Stored::default());
    }
    let (axis, words) = (old.outer[0], old.plane.words());
    let layer_words = old.body.len() / axis.len;

    for start in task.vectors.clone().step_by(width) {
        let count = width.min(task.vectors.end - start);
        let chunk = Chunk::<S, P> { simd, old, count };
        let at = old.body.start + start * LANES;
        let part = Subarray { axes: &old.outer, at, words: old.body.len() };
        let window = (sources.len() * count, scratch.as_chunks_mut().0);
        // Whole planes lie end to end along the last outer axis, so one loop takes a row of them.
        // Otherwise a row is one plane, like an axis of length 1 that cannot grow.
        let row = match old.outer[1..].last() {
            Some(&last) if count * LANES == words => last,
            _ => OuterAxis { start: 0, len: 1, folded: false, edge: Some(Edge::Dead) },
        };
        let (row_planes, added) = (row.grown(1).len, row.front_growth());
        let row_len = row_planes * count;
        chunk.slide(
            part,
            task.layers.clone(),
            window,
            #[inline(always)]
            |indices, [a, b, c]| {
                let first_plane = (indices.start - task.layers.start) * sources.len();
                let mut done = 0;
                for index in indices {
                    for planes in sources.chunks(row_planes) {
                        let out = vectors_from_row(&mut task.out, first_plane + done);
                        let out = &mut out[start - task.vectors.start..][..row_len];
                        let (a, b, c) =
                            (&a[done * count..], &b[done * count..], &c[done * count..]);
                        let (a, b, c) = (&a[..row_len], &b[..row_len], &c[..row_len]);
                        let was = axis.source(index + 1).zip(planes[added]);
                        let was =
                            was.map(|(layer, plane)| at + layer * layer_words + plane * words);
                        let alive =
                            was.map_or(&[][..], |was| vectors(&old.buffer, was, row.len * count));
                        for i in 0..row_len {
                            // A plane that is new has no live cells.
                            let alive =
                                alive.get(i.wrapping_sub(added * count)).unwrap_or(&[0; LANES]);
                            let total = chunk.add(&a[i], &b[i], &c[i]);
                            rule.next(simd, total, Bits::load_array_ref(simd, alive))
                                .store_array(&mut out[i]);
                        }
                        done += row_planes;
                    }
                }
            },
        );
    }
}
