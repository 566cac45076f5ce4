//! The `tiles` engine: a 2-D world as a sparse set of small bit arrays, stepped only where it changes.
//!
//! The plane is divided into tiles, and only those near a live cell are stored (`pool`). A *visit*
//! advances one tile by four cycles, with the adders of `packed` (`tile`). If a tile and the cells
//! around it are the same as four cycles ago, a visit would give the cells that the tile already
//! has. So a tile is *due* for a visit only after a change in or near it, and a *round* visits the
//! due tiles (`round`). Still lifes, blinkers and empty space then cost nothing.
//!
//! A rule that is not Life-like uses a decision diagram in place of the adders (`diagram`).
//!
//! Skipping settled tiles is the idea of Tomas Rokicki's QuickLife, and running several cycles in a
//! visit is that of Adam Goucher's lifelib.

mod diagram;
mod pool;
mod round;
mod tile;

use std::cell::RefCell;

use fearless_simd::{Level, Simd, dispatch};

use self::pool::{Id, Pool, Position};
use self::round::{Kernel, Round};
use self::tile::{CYCLES, SIDE, Summary, Tile, WINDOW_CELLS, Window};
use super::{Ability, Advance, Estimate, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::bounds::set_bits;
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

/// The time of a cycle, for each tile that is due.
const TILE_NS: f64 = 21.0;
/// The time to create a tile.
const START_NS: f64 = 400.0;
/// The memory of a tile, with its links, its summaries and its entries in a round's lists. It
/// allows for all those lists to double.
const TILE_BYTES: f64 = 700.0;
/// The number of live cells in a tile, if the cells lie far apart.
const CELLS_PER_TILE: f64 = 2.0;
/// The number of live cells for each due tile, in a soup that is settling. Gliders have far fewer,
/// but an optimistic estimate does little harm: the running engine knows its true cost, and `auto`
/// can then move to another.
const CELLS_PER_DUE_TILE: f64 = 36.0;
/// The number of visits that is worth waking a thread for.
const VISITS_PER_THREAD: usize = 1024;
/// The number of visits after which an advance returns. They take about a millisecond.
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
    /// How many cycles the simulation is ahead of the stored tiles, from 0 to 3.
    ahead: usize,
    round: Round,
    /// A cache of each tile's summaries for the four cycles of a round. An entry stays valid until
    /// the tile's window changes, so counting in every cycle also costs little where nothing changes.
    summaries: RefCell<Vec<Option<[Summary; CYCLES]>>>,
    /// The number of tiles at which the empty ones are next freed.
    free_at: usize,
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
            summaries: RefCell::default(),
            free_at: 0,
            kernel: Kernel::new(job),
            level: crate::simd::level(),
            job: job.clone(),
        };
        tiles.draw(start)?;
        // At the start, every live cell counts as a change.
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
        tiles.plan_freeing();
        Ok(tiles)
    }

    /// Copies the start into tiles, splitting each strip where it crosses from one tile into the next.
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

    /// Advances the stored tiles by four cycles.
    fn run_round(&mut self) -> Result<(), OutOfMemory> {
        if self.pool.len() >= self.free_at || self.check_memory().is_err() {
            self.free_idle_tiles();
            self.check_memory()?;
        }
        let threads = self.job.threads_for(self.pool.due().len() / VISITS_PER_THREAD);
        self.round.run(&mut self.pool, self.level, &self.kernel, threads);
        for &id in self.pool.due() {
            self.summaries.get_mut().get_mut(id as usize).map(Option::take);
        }
        Ok(())
    }

    /// Frees each tile that has nothing in its window, and is not due.
    fn free_idle_tiles(&mut self) {
        let mut idle = Vec::new();
        dispatch!(self.level, simd => {
            for (_, id) in self.pool.tiles() {
                if !self.pool.is_due(id) && Window::gather(simd, self.pool.around(id)).is_empty() {
                    idle.push(id);
                }
            }
        });
        idle.iter().for_each(|&id| self.pool.remove(id));
        self.plan_freeing();
    }

    /// Freeing idle tiles takes a pass over all of them, so it waits until there are a quarter more.
    fn plan_freeing(&mut self) {
        self.free_at = self.pool.len() + self.pool.len() / 4 + 64;
    }

    /// Calls `read` with each tile's position and its summary at the current cycle.
    ///
    /// The pool holds only every fourth cycle. The three in between are computed from each tile's window
    /// when they are asked for. Their cells are not stored, so the next round starts from the same tiles.
    fn for_each_summary(&self, mut read: impl FnMut(Position, Summary)) {
        let mut known = self.summaries.borrow_mut();
        known.resize(self.pool.tiles.len(), None);
        dispatch!(self.level, simd => {
            for (position, id) in self.pool.tiles() {
                let summary = match &mut known[id as usize] {
                    Some(summaries) => summaries[self.ahead],
                    None if self.ahead == 0 => {
                        Window::load(simd, &self.pool.tiles[id as usize]).summary(simd)
                    }
                    unknown => unknown.insert(self.summaries_of(simd, id))[self.ahead],
                };
                read(position, summary);
            }
        });
    }

    #[inline(always)]
    fn summaries_of<S: Simd>(&self, simd: S, id: Id) -> [Summary; CYCLES] {
        let mut window = [Window::gather(simd, self.pool.around(id)).store()];
        let mut summaries = [Window::load(simd, &window[0]).summary(simd); CYCLES];
        for (cycle, summary) in summaries[1..].iter_mut().enumerate() {
            self.kernel.run(self.level, &mut window, cycle..cycle + 1);
            *summary = Window::load(simd, &window[0]).summary(simd);
        }
        summaries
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
                // The next call will report the error.
                Err(_) => break,
                Ok(()) => (self.ahead, cycles) = (0, cycles + to_round),
            }
            visits += self.round.visited.len();
        }
        Ok(Advance { cycles, touched: (visits * CYCLES) as u64 * WINDOW_CELLS })
    }

    fn is_empty(&self) -> bool {
        // A world that has died may keep some empty tiles. None is due, so it advances at no cost.
        self.pool.len() == 0
    }

    fn population(&self) -> BigUint {
        let mut population = 0u64;
        self.for_each_summary(|_, summary| population += u64::from(summary.population));
        population.into()
    }

    fn bounds(&self) -> Option<Bounds> {
        let mut bounds = Bounds::empty(2);
        self.for_each_summary(|[row, column], summary| {
            if summary.population > 0 {
                bounds.include_along(0, set_bits(row * SIDE as i64, summary.rows.into()));
                bounds.include_along(1, set_bits(column * SIDE as i64, summary.columns.into()));
            }
        });
        bounds.has_cells().then_some(bounds)
    }

    /// Adds every live cell to `cells` in sorted order, by going row by row through each row of tiles.
    fn cells(&self, cells: &mut Builder) -> Result<()> {
        let mut tiles: Vec<(Position, Id)> = self.pool.tiles().collect();
        tiles.sort_unstable();
        let mut windows = Vec::new();
        for tile_row in tiles.chunk_by(|a, b| a.0[0] == b.0[0]) {
            windows.clear();
            dispatch!(self.level, simd => for &(_, id) in tile_row {
                windows.push(Window::gather(simd, self.pool.around(id)).store());
            });
            self.kernel.run(self.level, &mut windows, 0..self.ahead);
            for y in 0..SIDE {
                for (([row, column], _), window) in tile_row.iter().zip(&windows) {
                    let (top, left) = (row * SIDE as i64, column * SIDE as i64);
                    if window.row(y) != 0 {
                        cells.word(&[top + y as i64], left, window.row(y).into())?;
                    }
                }
            }
        }
        Ok(())
    }

    fn cycle_ns(&self) -> Option<f64> {
        Some(TILE_NS * self.kernel.cost() * self.pool.due().len().max(1) as f64)
    }
}
