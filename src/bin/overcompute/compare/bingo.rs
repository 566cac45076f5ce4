//! `overcompute compare bingo`.

use std::hint::black_box;
use std::path::PathBuf;

use overcompute::bingo::{self, Engine, Game};

use super::measure::{self, Bench, Budget, Halt, Race};
use super::sweep::Parameter::{Boards, Draws, Size};
use super::sweep::{self, Sweep, Values};
use super::{Comparison, Method, Subject};
use crate::cli::files::Input;
use crate::cli::values::{self, Choice};
use crate::cli::{Common, Result};

const BUILT_IN: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/bingo.txt"));
const AFTER_HELP: &str = "\
Examples:
  overcompute compare bingo inputs/bingo-example.txt
  overcompute compare bingo --sweep boards=1,10,100,1000 --export boards.svg
  overcompute compare bingo --sweep draws=10,100,1000 --size 3";

/// Race the bingo engines: array scans over every draw against loops that can stop early
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The drawn numbers and the boards, or - for stdin [default: a built-in game]
    #[arg(conflicts_with_all = ["boards", "size", "draws", "seed"])]
    file: Option<PathBuf>,
    /// Race for one part only: 1 is the first win, after which some engines stop, and 2 is the last [default: both]
    #[arg(long, value_parser = values::part())]
    part: Option<usize>,
    /// The rows and columns of a board in FILE, as in 3x9 [default: square]
    #[arg(long, value_name = "RxC", requires = "file", conflicts_with_all = ["boards", "size", "draws", "seed"], value_parser = values::board)]
    board: Option<(usize, usize)>,
    /// The engines to race [default: all but auto]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::engine(Engine::ALL))]
    engines: Vec<Choice<Engine>>,
    /// Vary boards, size or draws, as in size=2-8 or boards=10,1000. Give two sweeps for a map of the winners
    #[arg(long, value_name = "NAME=LIST", value_parser = |text: &str| sweep::parse(text, &[Boards, Size, Draws]))]
    sweep: Vec<Sweep>,
    #[command(flatten)]
    generated: Generated,
    #[command(flatten)]
    method: Method,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "A generated input")]
struct Generated {
    /// The number of boards [default: 100]
    #[arg(long, value_name = "N", value_parser = sweep::count)]
    boards: Option<f64>,
    /// The number of rows and columns of a board [default: 5]
    #[arg(long, value_name = "N", value_parser = sweep::count)]
    size: Option<f64>,
    /// The number of draws [default: four for each cell of a board]
    #[arg(long, value_name = "N", value_parser = sweep::count)]
    draws: Option<f64>,
    /// The seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let Generated { boards, size, draws, seed } = self.generated;
        let fixed = Values::default().with(Boards, boards).with(Size, size).with(Draws, draws);
        sweep::check(&self.sweep, fixed, self.file.is_some())?;
        let is_generated = !self.sweep.is_empty() || self.generated != Generated::default();
        let open = || Input::open_or(self.file.as_deref(), "the built-in game", BUILT_IN);
        let text = (self.file.is_some() || !is_generated).then(open).transpose()?;
        let seed = seed.unwrap_or(1);
        let game = text.as_ref().map(|text| text.game(self.board, common)).transpose()?;
        let run = |race: &mut Race, bench: &Bench<'_>| {
            let game = match &game {
                Some(game) => game,
                None => &generate(&mut race.values, seed, &bench.budget).map_err(Halt::NoInput)?,
            };
            race.values.or_set(Boards, game.boards().dim().0 as f64);
            race.values.or_set(Draws, game.draws().len() as f64);
            race.rows = measure::bingo::race(game, self.part, &self.engines, bench)?;
            Ok(())
        };
        let input = text.as_ref().map_or("generated game".into(), |text| text.name.clone());
        let seed = text.is_none().then_some(seed);
        let options = common.game_options(self.board);
        let parse = text.map(|text| move || drop(black_box(bingo::read(&text.bytes, &options))));
        let comparison = Comparison {
            subject: Subject { puzzle: "bingo", input, seed, rule: None },
            file: self.file.as_deref(),
            fixed: vec![fixed],
            sweeps: &self.sweep,
            run: &run,
            parse: parse.as_ref().map(|parse| parse as _),
        };
        self.method.run(comparison, common)
    }
}

/// Generates a game with the puzzle's proportions, except where `values` say otherwise.
fn generate(values: &mut Values, seed: u64, budget: &Budget) -> Result<Game, String> {
    /// Generating one number costs about as much as generating this many cells of a soup.
    const NUMBER_COST: f64 = 5.0;
    let (boards, size) = (values.or_set(Boards, 100.0), values.or_set(Size, 5.0));
    let draws = values.or_set(Draws, 4.0 * size * size);
    budget.check_input(NUMBER_COST * (boards * size * size + draws))?;
    let shape = (boards as usize, size as usize, size as usize);
    bingo::generate::game(shape, draws as usize, seed, budget.max_memory)
        .map_err(|error| error.message().into())
}
