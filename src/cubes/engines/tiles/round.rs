//! Runs a round, which advances every due tile by four cycles.
//! It steps their windows by adders if the rule is Life-like, and otherwise by a decision diagram.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::diagram::Diagram;
use super::pool::{Id, Pool};
use super::tile::{CYCLES, Seen, Tile, Window};
use crate::cubes::engines::Job;
use crate::cubes::engines::adders::{Circuit, with_circuit};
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

/// The cost of a cycle by a diagram, relative to one by the adders: a fixed part, and a part for
/// each choice.
const DIAGRAM_COST: f64 = 1.5;
const CHOICE_COST: f64 = 0.12;

type RunAdders = Box<dyn Fn(Level, &mut [Tile], Range<usize>) + Send + Sync>;

pub enum Kernel {
    /// A Life-like rule.
    Adders(RunAdders),
    /// Any other rule, with one diagram for even cycles and one for odd. They differ under birth on 0.
    Tables(Box<[Diagram; 2]>),
}

impl Kernel {
    pub fn new(job: &Job) -> Self {
        let diagram = |cycle: u64| {
            let table = job.automaton.transition(2, (job.first_cycle + cycle) % 2 == 1).table();
            Diagram::new(&table.expect("the engine takes only two states and range 1"))
        };
        match &job.life_like {
            Some(rule) => Self::Adders(with_circuit!(rule, circuit => by_adders(circuit))),
            None => Self::Tables(Box::new([diagram(0), diagram(1)])),
        }
    }

    /// How many times as long a cycle takes as with the adders.
    pub fn cost(&self) -> f64 {
        let Self::Tables(diagrams) = self else { return 1.0 };
        let choices: usize = diagrams.iter().map(Diagram::choice_count).sum();
        DIAGRAM_COST + CHOICE_COST * choices as f64 / 2.0
    }

    /// Steps each of the `windows` through these `cycles` of a round.
    pub fn run(&self, level: Level, windows: &mut [Tile], cycles: Range<usize>) {
        match self {
            Self::Adders(run) => run(level, windows, cycles),
            Self::Tables(diagrams) => {
                dispatch!(level, simd => by_diagrams(simd, diagrams, windows, cycles))
            }
        }
    }
}

fn by_adders(rule: impl Circuit) -> RunAdders {
    Box::new(move |level, windows, cycles| {
        dispatch!(level, simd => for _ in cycles {
            for window in windows.iter_mut() {
                *window = Window::load(simd, window).next(simd, &rule).store();
            }
        });
    })
}

#[inline(always)]
fn by_diagrams<S: Simd>(
    simd: S,
    diagrams: &[Diagram; 2],
    windows: &mut [Tile],
    cycles: Range<usize>,
) {
    let mut values = Diagram::scratch(diagrams[0].choice_count().max(diagrams[1].choice_count()));
    for cycle in cycles {
        for window in windows.iter_mut() {
            *window =
                diagrams[cycle % 2].next(simd, Window::load(simd, window), &mut values).store();
        }
    }
}
