//! A round: four cycles of every tile that is due.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::block::{Block, CYCLES, Seen, Window};
use super::kernel::Kernel;
use super::pool::{Id, Pool};

/// The lists of a round, which keep their memory for the next.
#[derive(Default)]
pub struct Round {
    /// The tiles that were due.
    pub visited: Vec<Id>,
    /// For each, its new cells, and who saw them change.
    blocks: Vec<Block>,
    seen: Vec<Seen>,
}

impl Round {
    /// Works out every visit from the old cells, and only then stores any. So threads share nothing
    /// that changes.
    pub fn run(&mut self, pool: &mut Pool, level: Level, kernel: &Kernel, threads: usize) {
        pool.take_due(&mut self.visited);
        let count = self.visited.len();
        if self.blocks.len() < count {
            self.blocks.resize(count, Block::default());
            self.seen.resize(count, 0);
        }
        let (blocks, seen) = (&mut self.blocks[..count], &mut self.seen[..count]);
        let visit = |((ids, blocks), seen): ((&[Id], &mut [Block]), &mut [Seen])| {
            dispatch!(level, simd => visit_all(simd, pool, kernel, ids, blocks, seen));
        };
        if threads == 1 {
            visit(((&self.visited, blocks), seen));
        } else {
            let share = count.div_ceil(threads);
            let tasks = self.visited.par_chunks(share).zip(blocks.par_chunks_mut(share));
            tasks.zip(seen.par_chunks_mut(share)).for_each(visit);
        }
        dispatch!(level, _ => self.store(pool));
    }

    #[inline(always)]
    fn store(&self, pool: &mut Pool) {
        for ((&id, block), &seen) in self.visited.iter().zip(&self.blocks).zip(&self.seen) {
            if seen != 0 {
                pool.blocks[id as usize] = *block;
                pool.wake(id, seen);
            }
        }
    }
}

#[inline(always)]
fn visit_all<S: Simd>(
    simd: S,
    pool: &Pool,
    kernel: &Kernel,
    ids: &[Id],
    blocks: &mut [Block],
    seen: &mut [Seen],
) {
    // The steps of one tile each wait for the last. Taking a batch of tiles through each step in
    // turn gives the processor other work meanwhile, and the batch stays in its nearest cache.
    const BATCH: usize = 32;
    let batches = ids.chunks(BATCH).zip(blocks.chunks_mut(BATCH)).zip(seen.chunks_mut(BATCH));
    for ((ids, blocks), seen) in batches {
        for (&id, block) in ids.iter().zip(blocks.iter_mut()) {
            *block = Window::gather(simd, pool.around(id)).store();
        }
        kernel.run(simd.level(), blocks, 0..CYCLES);
        for ((&id, block), seen) in ids.iter().zip(blocks).zip(seen) {
            let new = Window::load(simd, block).wrapped(simd);
            *seen = new.seen_changing_from(Window::load(simd, &pool.blocks[id as usize]));
            *block = new.store();
        }
    }
}
