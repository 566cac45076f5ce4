//! Life in a plane as a sparse set of small dense arrays, which pays only for what changes.
//!
//! The plane is cut into tiles, and only those near a live cell exist (`pool`). A visit takes a tile
//! four cycles on, with the adders of `packed` (`tile`). If a tile and the cells around it are what
//! they were four cycles ago, the visit would give what it gave then: the cells that the tile already
//! has. So a `round` visits only the tiles that have seen a change, and still lifes, blinkers and
//! empty space cost nothing.
//!
//! A rule that is not Life-like has a table in place of the adders (`kernel`, `diagram`).
//!
//! Skipping settled tiles is the idea of Tomas Rokicki's QuickLife, and several cycles in a visit that
//! of Adam Goucher's lifelib.

mod diagram;
mod kernel;
mod pool;
mod reading;
mod round;
mod tile;

use std::cell::RefCell;

use fearless_simd::{Level, dispatch};

use self::kernel::Kernel;
use self::pool::{Id, Pool};
use self::round::Round;
use self::tile::{CYCLES, Outline, SIDE, Tile, WINDOW_CELLS, Window};
use super::{Ability, Advance, Estimate, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::{BigUint, Error, Remedy, Result};

pub(super) static SPEC: Spec = Spec {
    name: "tiles",
    summary: "small bit arrays, only where cells change",
    reason: "much of the plane is empty or has settled",
    abilities: &[Ability::Cells, Ability::Threads, Ability::Tables],
    estimate,
    start: |start, job| Ok(Box::new(Tiles::new(start, job)?)),
};

/// A cycle, for each tile that is due.
const TILE_NS: f64 = 21.0;
/// Setting a tile up.
const START_NS: f64 = 400.0;
/// A tile with its links, its share of a round's lists, its outlines, and room for those to double.
const TILE_BYTES: f64 = 700.0;
/// The live cells for each tile, where they lie far apart.
const CELLS_PER_TILE: f64 = 2.0;
/// The live cells for each tile that is due, in a soup that is settling. Gliders have far fewer, but
/// hope costs little: once the engine runs, it knows, and `auto` can move on.
const CELLS_PER_DUE_TILE: f64 = 36.0;
/// The visits that make it worth waking a thread.
const VISITS_PER_THREAD: usize = 1024;
/// The visits after which a stride ends: about a millisecond.
const VISITS_PER_ADVANCE: usize = 16 * 1024;

fn estimate(job: &Job) -> Result<Estimate> {
    if job.dims != 2 {
        let message =
            format!("the tiles engine runs in 2 dimensions, and this run has {}", job.dims);
        return Err(Error::setup(message).with_remedies([Remedy::UseEngine("auto")]));
    }
    let in_box = job.bounds.grown_area(SIDE as u64 / 2) / (SIDE * SIDE) as f64;
    let most_in_tile: u64 = job.bounds.sides().map(|side| side.clamp(1, SIDE as u64)).product();
    let made = in_box.min(job.population / CELLS_PER_TILE);
    let due = in_box.min(1.0 + job.population / CELLS_PER_DUE_TILE);
    let cycle_ns =
        due * TILE_NS * Kernel::new(job).cost() + made * START_NS / job.cycles.max(1) as f64;
    let likely_bytes = TILE_BYTES * 4.0 * in_box.min(job.population);
    let least_bytes = TILE_BYTES * job.population / most_in_tile as f64;
    Ok(Estimate { likely_bytes, ..Estimate::steady(cycle_ns, least_bytes) })
}

struct Tiles {
    pool: Pool,
    /// The cycles, up to three, by which the world is ahead of the pool.
    ahead: usize,
    round: Round,
    /// Each tile's outlines at the four cycles of a round, once they have been asked for. They hold
    /// until its window changes, so a history too pays mostly for what changes.
    outlines: RefCell<Vec<Option<[Outline; CYCLES]>>>,
    /// The number of tiles at which the empty ones are next freed.
    sweep_at: usize,
    kernel: Kernel,
    level: Level,
    job: Job,
}

impl Tiles {
    fn new(start: &Pattern, job: &Job) -> Result<Self, OutOfMemory> {
        let mut tiles = Self {
            pool: Pool::new(),
            ahead: 0,
            round: Round::default(),
            outlines: RefCell::default(),
            sweep_at: 0,
            kernel: Kernel::new(job),
            level: crate::simd::level(),
            job: job.clone(),
        };
        tiles.draw(start)?;
        // To begin with, every live cell is a change.
        let drawn: Vec<Id> = tiles.pool.tiles().map(|(_, id)| id).collect();
        for id in drawn {
            let tile = &mut tiles.pool.tiles[id as usize];
            let seen = dispatch!(tiles.level, simd => {
                let wrapped = Window::load(simd, tile).wrapped(simd);
                *tile = wrapped.store();
                wrapped.seen_changing_from(Window::load(simd, &Tile::default()))
            });
            tiles.pool.wake(id, seen);
            tiles.check_memory()?;
        }
        tiles.plan_sweep();
        Ok(tiles)
    }

    /// Cuts each strip of the start where it crosses from one tile into the next.
    fn draw(&mut self, start: &Pattern) -> Result<(), OutOfMemory> {
        let split = |at: i64| (at.div_euclid(SIDE as i64), at.rem_euclid(SIDE as i64) as usize);
        for strip in start.strips() {
            let ((row, y), (mut column, x)) = (split(strip.row[0]), split(strip.x));
            let mut rest = u128::from(strip.bits) << x;
            while rest != 0 {
                let cells = rest as u32 & ((1 << SIDE) - 1);
                if cells != 0 {
                    let id = self.pool.find_or_add([row, column]);
                    self.pool.tiles[id as usize].add_to_row(y, cells);
                }
                (rest, column) = (rest >> SIDE, column + 1);
            }
            self.check_memory()?;
        }
        Ok(())
    }

    fn check_memory(&self) -> Result<(), OutOfMemory> {
        // A round adds at most eight tiles for each, and all must have an `Id`.
        let has_ids = self.pool.len() < (Id::MAX / 9) as usize;
        let bytes = TILE_BYTES * self.pool.len() as f64;
        if has_ids && self.job.fits(bytes) { Ok(()) } else { Err(OutOfMemory::Part(bytes)) }
    }

    /// Takes the pool four cycles on.
    fn run_round(&mut self) -> Result<(), OutOfMemory> {
        if self.pool.len() >= self.sweep_at || self.check_memory().is_err() {
            self.sweep();
            self.check_memory()?;
        }
        let threads = self.job.threads_for(self.pool.due().len() / VISITS_PER_THREAD);
        self.round.run(&mut self.pool, self.level, &self.kernel, threads);
        for &id in self.pool.due() {
            self.outlines.get_mut().get_mut(id as usize).map(Option::take);
        }
        Ok(())
    }

    /// Frees each tile that has nothing in its window, and is not due.
    fn sweep(&mut self) {
        let mut idle = Vec::new();
        dispatch!(self.level, simd => {
            for (_, id) in self.pool.tiles() {
                if !self.pool.is_due(id) && Window::gather(simd, self.pool.around(id)).is_empty() {
                    idle.push(id);
                }
            }
        });
        idle.iter().for_each(|&id| self.pool.remove(id));
        self.plan_sweep();
    }

    /// A sweep looks at every tile, so it waits until there are a good many more.
    fn plan_sweep(&mut self) {
        self.sweep_at = self.pool.len() + self.pool.len() / 4 + 64;
    }
}

impl Stepper for Tiles {
    fn advance(&mut self, most: u64) -> Result<Advance, OutOfMemory> {
        let (mut cycles, mut visits) = (0, 0);
        while cycles < most && visits < VISITS_PER_ADVANCE {
            let (left, to_round) = (most - cycles, (CYCLES - self.ahead) as u64);
            if left < to_round || self.pool.due().is_empty() {
                // No round is needed, or none would change anything.
                self.ahead = ((self.ahead as u64 + left) % CYCLES as u64) as usize;
                cycles = most;
                break;
            }
            match self.run_round() {
                Err(need) if cycles == 0 => return Err(need),
                // The next stride reports it.
                Err(_) => break,
                Ok(()) => (self.ahead, cycles) = (0, cycles + to_round),
            }
            visits += self.round.visited.len();
        }
        Ok(Advance { cycles, touched: (visits * CYCLES) as u64 * WINDOW_CELLS })
    }

    fn population(&self) -> BigUint {
        self.count().into()
    }

    fn is_empty(&self) -> bool {
        // A world that has died has no tile due, and so already takes any stride at once.
        self.pool.len() == 0
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        self.unpack(cells)
    }

    fn bounds(&self) -> Option<Bounds> {
        self.live_box()
    }

    fn cycle_ns(&self) -> Option<f64> {
        Some(TILE_NS * self.kernel.cost() * self.pool.due().len().max(1) as f64)
    }
}
