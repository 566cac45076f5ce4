//! Chooses the entrants of a bingo race, and runs each of them.

use std::hint::black_box;

use overcompute::bingo::{self, Engine, Game, Outcome, Play, Setup};

use super::bench::{Runner, digest};
use super::entrant::line_up;
use super::race::Facts;
use super::stopwatch::Stopwatch;
use super::{Bench, Budget, Entrant, Halt, Role, Rows, Stop};
use crate::allocator;

fn describe(engine: Engine) -> Entrant {
    let role = match engine {
        Engine::Loop => Role::Loop,
        Engine::Scan => Role::Array,
        Engine::Sparse => Role::Sparse,
        _ => Role::Tuned,
    };
    Entrant::plain(role, engine.name(), engine.summary())
}

/// Races the engines that were `asked` for, or else all, for the answer to one `part` or to both.
pub fn race(
    game: &Game,
    part: Option<usize>,
    asked: &[Option<Engine>],
    bench: &Bench<'_>,
) -> Result<Rows, Halt> {
    let runners = line_up(asked, Engine::ALL, describe).into_iter().map(|(engine, entrant)| {
        let mut setup = Setup::new();
        (setup.engine, setup.max_memory) = (engine, bench.budget.memory());
        setup.stop_at_first_win = part == Some(1);
        (entrant, Box::new(BingoRunner { game, setup, part, budget: bench.budget }) as _)
    });
    bench.measure(&Vec::from_iter(runners))
}

struct BingoRunner<'a> {
    game: &'a Game,
    setup: Setup,
    part: Option<usize>,
    budget: Budget,
}

impl Runner for BingoRunner<'_> {
    fn trial(&self, watch: &mut Stopwatch<'_>) -> Result<Facts, Stop> {
        let (end, peak_bytes) = allocator::peak(|| self.play(watch));
        let (play, outcome, chunks) = end?;
        let wanted = if self.part == Some(2) { Outcome::last } else { Outcome::first };
        // The bytes of the whole boards × draws × cells tensor, for an engine that computes it.
        let (cells, draws) = (self.game.boards().len() as f64, self.game.draws().len());
        let tensor_bytes = match play.engine() {
            Engine::Scan => Some(cells * draws as f64),
            Engine::Packed => Some(cells * 8.0 * draws.div_ceil(64) as f64),
            _ => None,
        };
        Ok(Facts {
            engine: play.engine().name(),
            answer: outcome.as_ref().map(|outcome| wanted(outcome).score().to_string()),
            state: Some(digest(outcome.as_ref().map(Outcome::ranking))),
            peak_bytes,
            cells_touched: play.cells_touched(),
            whole_tensor: tensor_bytes.filter(|_| chunks > 1),
            stopped_early: self.setup.stop_at_first_win && play.engine().can_stop_early(),
            fullness: None,
        })
    }

    fn run(&self) {
        drop(black_box(bingo::solve(black_box(self.game), &self.setup)));
    }
}

impl BingoRunner<'_> {
    /// Plays to the end, and counts the chunks of boards. If no board wins, there is no outcome.
    fn play(&self, watch: &mut Stopwatch<'_>) -> Result<(Play<'_>, Option<Outcome>, u64), Stop> {
        let (boards, timeout) = (self.game.boards().dim().0, self.budget.timeout);
        let mut play = Play::new(self.game, &self.setup).map_err(|it| self.budget.refusal(&it))?;
        let mut chunks = 1;
        while let Some(has_more) = watch.step(|| play.step()) {
            if !has_more {
                let outcome = watch.time(|| play.run().ok());
                return Ok((play, outcome, chunks));
            }
            chunks += 1;
        }
        let played = play.boards_played();
        let reason =
            format!("it played {played} of {boards} boards in the --timeout of {timeout:?}");
        Err(watch.cut_off(reason))
    }
}
