//! Chooses the engine and the number of boards in a chunk, from each engine's own estimates.

use super::engines::{Memory, Size};
use super::{Engine, Game, Win};
use crate::{Remedy, Result, Setting, limits};

/// The simplest engine, which `auto` prefers as long as the wait would be too short to notice.
const PLAIN: Engine = Engine::Scan;
const UNNOTICED_NANOSECONDS: f64 = 3e6;

/// The bytes per board for its results: the engine's, the copy in `Play`, and its `Win`.
const RESULT_BYTES: f64 = (24 + size_of::<Win>()) as f64;

#[derive(Debug)]
pub(super) struct Plan {
    pub engine: Engine,
    pub reason: &'static str,
    /// The boards in a chunk.
    pub chunk: usize,
}

impl Plan {
    /// Fails if not even one board at a time fits in memory.
    pub fn new(game: &Game, asked: Option<Engine>, max_memory: u64) -> Result<Self> {
        let planner = Planner { size: Size::of(game), max_memory };
        let (engine, reason) = match asked {
            Some(engine) => (engine, "it was asked for"),
            None => planner.auto(),
        };
        if !planner.fits(engine) {
            let what = format!("this game on the {engine} engine");
            let other = planner.fastest_that_fits().map(|other| Remedy::UseEngine(other.name()));
            let remedies = other.into_iter().chain([Remedy::Raise(Setting::MaxMemory)]);
            let error = limits::too_large(&what, planner.least_bytes(engine), planner.max_memory);
            return Err(error.with_remedies(remedies));
        }
        Ok(Self { engine, reason, chunk: planner.chunk(engine) })
    }
}

struct Planner {
    size: Size,
    max_memory: u64,
}

impl Planner {
    fn auto(&self) -> (Engine, &'static str) {
        if self.cost(PLAIN) <= UNNOTICED_NANOSECONDS && self.fits(PLAIN) {
            return (PLAIN, "the job is small");
        }
        match self.fastest_that_fits() {
            Some(PLAIN) => (PLAIN, "no faster engine fits in memory"),
            Some(engine) => (engine, "the tensor of every board after every draw would be large"),
            // No engine fits. Choose the smallest, so that the error names the least memory needed.
            None => {
                let all = Engine::ALL.iter().copied();
                let smallest = least(all, |engine| self.least_bytes(engine));
                (smallest.unwrap_or(PLAIN), "it needs the least memory")
            }
        }
    }

    fn fastest_that_fits(&self) -> Option<Engine> {
        let fitting = Engine::ALL.iter().copied().filter(|&engine| self.fits(engine));
        least(fitting, |engine| self.cost(engine))
    }

    fn cost(&self, engine: Engine) -> f64 {
        (engine.spec().cost)(self.size)
    }

    fn fits(&self, engine: Engine) -> bool {
        limits::fits(self.least_bytes(engine), self.max_memory)
    }

    /// The memory for one board at a time.
    fn least_bytes(&self, engine: Engine) -> f64 {
        let Memory { shared, per_board } = (engine.spec().memory)(self.size);
        RESULT_BYTES * self.size.boards + shared + per_board
    }

    /// How many boards `engine` takes at a time.
    fn chunk(&self, engine: Engine) -> usize {
        let Memory { shared, per_board } = (engine.spec().memory)(self.size);
        let free = self.max_memory as f64 - RESULT_BYTES * self.size.boards - shared;
        // Each chunk rebuilds the shared data, so make it large enough to outweigh that work.
        let room = engine.spec().chunk_bytes.max(4.0 * shared).min(free);
        if per_board * self.size.boards <= room {
            return self.size.boards as usize;
        }
        (room / per_board).max(1.0) as usize
    }
}

fn least(engines: impl Iterator<Item = Engine>, measure: impl Fn(Engine) -> f64) -> Option<Engine> {
    engines.min_by(|&a, &b| measure(a).total_cmp(&measure(b)))
}
