//! Chooses an engine, and runs it one chunk of boards at a time, within the memory limit.

use ndarray::s;

use super::engines::{Chunk, Memory, Size};
use super::{Engine, Game, Outcome, Win};
use crate::{Remedy, Result, Setting, limits};

/// The settings for playing a game. Start from [`Setup::new`] and set any field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The engine. The default, `None`, is `auto`: `scan` for a small game, or else the fastest.
    pub engine: Option<Engine>,
    /// The most bytes that the engine may need. The default is [`limits::default_max_memory`].
    pub max_memory: u64,
    /// Whether the game ends with the draw on which a board first wins, which is all that part 1
    /// needs. The boards that have not won by then never do. The default is false.
    pub stop_at_first_win: bool,
}

impl Setup {
    /// The defaults.
    pub fn new() -> Self {
        Self { engine: None, max_memory: limits::default_max_memory(), stop_at_first_win: false }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new()
    }
}

/// Plays a game to its end.
///
/// # Errors
/// No board wins, or the engine does not fit in memory.
pub fn solve(game: &Game, setup: &Setup) -> Result<Outcome> {
    Play::new(game, setup)?.run()
}

/// A game under way, for a caller that wants to show progress or to stop early.
#[derive(Debug)]
pub struct Play<'a> {
    game: &'a Game,
    stop_at_first_win: bool,
    engine: Engine,
    reason: &'static str,
    /// The boards in a chunk.
    chunk: usize,
    waits: Vec<u32>,
    unmarked: Vec<u64>,
    /// The draws that still matter: all, or else those up to the earliest win so far.
    draws: usize,
    cells_touched: u64,
}

impl<'a> Play<'a> {
    /// Chooses the engine and the size of a chunk.
    ///
    /// # Errors
    /// Not even one board at a time fits in memory.
    pub fn new(game: &'a Game, setup: &Setup) -> Result<Self> {
        let ((boards, rows, columns), draws) = (game.boards().dim(), game.draws().len());
        let (cells, lines) = ((rows * columns) as f64, (rows + columns) as f64);
        let size = Size { draws: draws as f64, boards: boards as f64, cells, lines };
        let planner = Planner { size, max_memory: setup.max_memory };
        let (engine, reason) =
            setup.engine.map_or_else(|| planner.auto(), |it| (it, "it was asked for"));
        planner.check(engine)?;
        Ok(Self {
            game,
            stop_at_first_win: setup.stop_at_first_win,
            engine,
            reason,
            chunk: planner.chunk(engine),
            waits: Vec::with_capacity(boards),
            unmarked: Vec::with_capacity(boards),
            draws,
            cells_touched: 0,
        })
    }

    /// Plays the next chunk of boards, if there is one. Returns whether more are left.
    ///
    /// An engine that needs no memory for each board takes them all as one chunk.
    pub fn step(&mut self) -> bool {
        let (boards, done) = (self.game.boards(), self.boards_played());
        let end = boards.dim().0.min(done + self.chunk);
        if done < end {
            let spec = self.engine.spec();
            let draws = if spec.can_stop_early { self.draws } else { self.game.draws().len() };
            let played = (spec.play)(Chunk {
                draws: self.game.draws().slice_move(s![..draws]),
                boards: boards.slice_move(s![done..end, .., ..]),
                stop_at_first_win: self.stop_at_first_win,
            });
            if self.stop_at_first_win {
                self.draws =
                    played.waits.fold(self.draws, |draws, &wait| draws.min(wait as usize + 1));
            }
            self.waits.extend(played.waits.as_slice().expect("a new array"));
            self.unmarked.extend(played.unmarked.as_slice().expect("a new array"));
            self.cells_touched += played.cells_touched;
        }
        end < boards.dim().0
    }

    /// Plays the boards that are left, and ranks them all.
    ///
    /// # Errors
    /// No board wins.
    pub fn run(&mut self) -> Result<Outcome> {
        while self.step() {}
        let draws = self.game.draws().to_slice().expect("a game is in standard layout");
        Outcome::new(&draws[..self.draws], &self.waits, &self.unmarked)
    }

    /// The number of boards played so far.
    pub fn boards_played(&self) -> usize {
        self.waits.len()
    }

    /// The engine that is running.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Why that engine runs, as a clause for a person to read.
    pub fn reason(&self) -> &str {
        self.reason
    }

    /// The work so far: how many times a cell was compared, looked up or marked.
    pub fn cells_touched(&self) -> u64 {
        self.cells_touched
    }
}

/// The simplest engine, which `auto` prefers as long as the wait would be too short to notice.
const PLAIN: Engine = Engine::Scan;
const UNNOTICED_NANOSECONDS: f64 = 3e6;

/// The bytes per board for its results: the engine's, the copy in `Play`, and its `Win`.
const RESULT_BYTES: f64 = (24 + size_of::<Win>()) as f64;

/// Chooses the engine and the number of boards in a chunk, from each engine's own estimates.
struct Planner {
    size: Size,
    max_memory: u64,
}

impl Planner {
    /// Fails if not even one board at a time fits in memory.
    fn check(&self, engine: Engine) -> Result<()> {
        if self.fits(engine) {
            return Ok(());
        }
        let what = format!("this game on the {engine} engine");
        let other = self.fastest_that_fits().map(|other| Remedy::UseEngine(other.name()));
        let error = limits::refusal(&what, self.least_bytes(engine), true, self.max_memory);
        Err(error.with_remedies(other.into_iter().chain([Remedy::Raise(Setting::MaxMemory)])))
    }

    fn auto(&self) -> (Engine, &'static str) {
        if self.cost(PLAIN) <= UNNOTICED_NANOSECONDS && self.fits(PLAIN) {
            return (PLAIN, "the job is small");
        }
        match self.fastest_that_fits() {
            Some(PLAIN) => (PLAIN, "no faster engine fits in memory"),
            Some(engine) => (engine, "the tensor of every board after every draw would be large"),
            // No engine fits. Choose the smallest, so that the error names the least memory needed.
            None => {
                let smallest = least(Engine::ALL.iter().copied(), |it| self.least_bytes(it));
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
