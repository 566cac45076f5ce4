//! Runs an engine one chunk of boards at a time, within the memory limit.

use ndarray::s;

use super::engines::Chunk;
use super::plan::Plan;
use super::{Engine, Game, Outcome};
use crate::{Result, limits};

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
    plan: Plan,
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
        let boards = game.boards().dim().0;
        Ok(Self {
            game,
            stop_at_first_win: setup.stop_at_first_win,
            plan: Plan::new(game, setup.engine, setup.max_memory)?,
            waits: Vec::with_capacity(boards),
            unmarked: Vec::with_capacity(boards),
            draws: game.draws().len(),
            cells_touched: 0,
        })
    }

    /// Plays the next chunk of boards, if there is one. Returns whether more are left.
    ///
    /// An engine that needs no memory for each board takes them all as one chunk.
    pub fn step(&mut self) -> bool {
        let (boards, done) = (self.game.boards(), self.boards_played());
        let end = boards.dim().0.min(done + self.plan.chunk);
        if done < end {
            let spec = self.plan.engine.spec();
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
    #[expect(clippy::missing_panics_doc, reason = "the draws are in standard layout")]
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
        self.plan.engine
    }

    /// Why that engine runs, as a clause for a person to read.
    pub fn reason(&self) -> &str {
        self.plan.reason
    }

    /// The work so far: how many times a cell was compared, looked up or marked.
    pub fn cells_touched(&self) -> u64 {
        self.cells_touched
    }
}
