//! Runs a round, which advances every due tile by four cycles.

use fearless_simd::{Level, Simd, dispatch};

use super::kernel::Kernel;
use super::pool::{Id, Pool};
use super::tile::{CYCLES, Seen, Tile, Window};
use crate::threads;

/// The working lists of a round, whose memory is reused by the next.
#[derive(Default)]
pub struct Round {
    /// The tiles that were due.
    pub visited: Vec<Id>,
    /// For each of those tiles, its new cells, and which neighbours saw them change.
    tiles: Vec<Tile>,
    seen: Vec<Seen>,
}

impl Round {
    /// Computes every visit from the old cells before it stores any result, so threads share only
    /// data that does not change.
    pub fn run(&mut self, pool: &mut Pool, level: Level, kernel: &Kernel, threads: usize) {
        pool.take_due(&mut self.visited);
        let count = self.visited.len();
        if self.tiles.len() < count {
            self.tiles.resize(count, Tile::default());
            self.seen.resize(count, 0);
        }
        let (tiles, seen) = (&mut self.tiles[..count], &mut self.seen[..count]);
        let chunk = count.div_ceil(threads).max(1);
        let tasks = self.visited.chunks(chunk).zip(tiles.chunks_mut(chunk));
        threads::for_each(tasks.zip(seen.chunks_mut(chunk)), |((ids, tiles), seen)| {
            dispatch!(level, simd => visit_all(simd, pool, kernel, ids, tiles, seen));
        });
        dispatch!(level, _ => self.store(pool));
    }

    #[inline(always)]
    fn store(&self, pool: &mut Pool) {
        for ((&id, tile), &seen) in self.visited.iter().zip(&self.tiles).zip(&self.seen) {
            if seen != 0 {
                pool.tiles[id as usize] = *tile;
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
    tiles: &mut [Tile],
    seen: &mut [Seen],
) {
    // Each step of a tile depends on the one before. Taking a chunk of tiles through each step in
    // turn gives the processor independent work, and the chunk stays in the L1 cache.
    const CHUNK: usize = 32;
    let chunks = ids.chunks(CHUNK).zip(tiles.chunks_mut(CHUNK)).zip(seen.chunks_mut(CHUNK));
    for ((ids, tiles), seen) in chunks {
        for (&id, tile) in ids.iter().zip(tiles.iter_mut()) {
            *tile = Window::gather(simd, pool.around(id)).store();
        }
        kernel.run(simd.level(), tiles, 0..CYCLES);
        for ((&id, tile), seen) in ids.iter().zip(tiles).zip(seen) {
            let new = Window::load(simd, tile).wrapped(simd);
            *seen = new.seen_changing_from(Window::load(simd, &pool.tiles[id as usize]));
            *tile = new.store();
        }
    }
}
