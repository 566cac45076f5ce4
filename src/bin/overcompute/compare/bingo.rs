//! The race on bingo.

use std::hint::black_box;

use overcompute::bingo::{self, Engine, Game, Outcome, Play, Setup};

use super::entrant::{Asked, line_up};
use super::measure::Runner;
use super::results::Facts;
use super::sweep::{Parameter, Values};
use super::watch::{OutOfTime, Watch};
use super::{Bench, Budget, Disagreement, Entrant, Point, Role, Row, Stop};
use crate::allocator;

/// Dealing a number costs about as much as this many cells of a soup.
const DEALING: f64 = 5.0;

fn describe(engine: Engine) -> Entrant {
    let role = match engine {
        Engine::Scan => Role::Array,
        Engine::Sparse => Role::Rival,
        _ => Role::Tuned,
    };
    Entrant::plain(role, engine.name(), engine.summary())
}

pub enum Source {
    Game(Game),
    Generated { seed: u64 },
}

pub struct Race {
    pub source: Source,
    /// Whether the answer is the last win's score, and not the first's.
    pub wants_last: bool,
    pub engines: Option<Vec<Asked<Engine>>>,
}

impl Race {
    /// Measures the input that `values` define. They gain what they leave open.
    pub fn point(&self, mut values: Values, bench: &Bench<'_>) -> Result<Point, Disagreement> {
        let engines = line_up(self.engines.as_deref(), Engine::ALL, describe);
        let measure = |game: &Game| {
            let run = |&(engine, entrant)| {
                let mut setup = Setup::new();
                (setup.engine, setup.max_memory) = (engine, bench.budget.memory());
                Run { entrant, game, setup, wants_last: self.wants_last, budget: bench.budget }
            };
            bench.measure(&engines.iter().map(run).collect::<Vec<_>>())
        };
        let rows = match self.source {
            Source::Game(ref game) => {
                values.settle(Parameter::Boards, game.boards().dim().0 as f64);
                values.settle(Parameter::Draws, game.draws().len() as f64);
                measure(game)?
            }
            Source::Generated { seed } => match generate(&mut values, seed, &bench.budget) {
                Ok(game) => measure(&game)?,
                Err(reason) => {
                    let result = Err(Stop::NoInput(reason));
                    let row = |&(_, entrant)| Row { entrant, result: result.clone() };
                    engines.iter().map(row).collect()
                }
            },
        };
        Ok(Point { values, rows, is_huddled: false })
    }
}

/// A game in the puzzle's proportions, except where `values` say otherwise.
fn generate(values: &mut Values, seed: u64, budget: &Budget) -> Result<Game, String> {
    let (boards, size) =
        (values.settle(Parameter::Boards, 100.0), values.settle(Parameter::Size, 5.0));
    let draws = values.settle(Parameter::Draws, 4.0 * size * size);
    budget.check_input(DEALING * (boards * size * size + draws))?;
    let shape = (boards as usize, size as usize, size as usize);
    bingo::generate::game(shape, draws as usize, seed, budget.max_memory)
        .map_err(|error| error.message().into())
}

struct Run<'a> {
    entrant: Entrant,
    game: &'a Game,
    setup: Setup,
    wants_last: bool,
    budget: Budget,
}

impl Run<'_> {
    /// Plays to the end. A game that no board wins has no outcome, but takes the same work.
    fn follow(&self, watch: &mut Watch<'_>) -> Result<(Play<'_>, Option<Outcome>), Stop> {
        let (boards, timeout) = (self.game.boards().dim().0, self.budget.timeout);
        let mut play = Play::new(self.game, &self.setup)
            .map_err(|error| Stop::Skipped(self.budget.explain(&error)))?;
        let too_slow = |played| {
            format!("it played {played} of {boards} boards in the --timeout of {timeout:?}")
        };
        while watch
            .step(|| play.step())
            .map_err(|OutOfTime| Stop::CutOff(too_slow(play.boards_played())))?
        {}
        let outcome = watch.count(|| play.run().ok());
        Ok((play, outcome))
    }
}

impl Runner for Run<'_> {
    type State = Option<Outcome>;

    fn entrant(&self) -> Entrant {
        self.entrant
    }

    fn uses_threads(&self) -> bool {
        false
    }

    fn trial(&self, watch: &mut Watch<'_>) -> Result<(Facts, Option<Self::State>), Stop> {
        let (end, peak_bytes) = allocator::peak(|| self.follow(watch));
        let (play, outcome) = end?;
        let win =
            outcome.as_ref().map(if self.wants_last { Outcome::last } else { Outcome::first });
        let facts = Facts {
            engine: play.engine().name(),
            answer: win.map(|win| win.score().to_string()),
            peak_bytes,
            cells_touched: play.cells_touched(),
            ..Facts::default()
        };
        Ok((facts, Some(outcome)))
    }

    fn run(&self) {
        drop(black_box(bingo::solve(black_box(self.game), &self.setup)));
    }
}
