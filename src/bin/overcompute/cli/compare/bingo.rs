//! `overcompute compare bingo`.

use std::hint::black_box;
use std::path::PathBuf;

use overcompute::bingo::{self, Engine};

use super::report::Subject;
use super::{Method, Plan, check_sweeps, lists};
use crate::cli::files::Input;
use crate::cli::values::{self, Choice};
use crate::cli::{Common, Result};
use crate::compare::bingo::{Race, Source};
use crate::compare::sweep::Parameter::{Boards, Draws, Size};
use crate::compare::sweep::{Sweep, Values};

const AFTER_HELP: &str = "\
Examples:
  overcompute compare bingo inputs/bingo-example.txt
  overcompute compare bingo --sweep boards=1,10,100,1000 --export boards.svg
  overcompute compare bingo --sweep draws=10,100,1000 --size 3";

/// Race the bingo engines: the scan of every state against the loop that stops
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The drawn numbers and the boards, or - for stdin [default: a built-in game]
    #[arg(conflicts_with_all = ["boards", "size", "draws", "seed"])]
    file: Option<PathBuf>,
    /// Which score to show: 1 is the first board to win, and 2 the last. Engines always find both
    #[arg(long, default_value = "1", value_parser = values::part())]
    part: usize,
    /// The rows and columns of a board in FILE, as in 3x9 [default: square]
    #[arg(long, value_name = "RxC", requires = "file", conflicts_with_all = ["boards", "size", "draws", "seed"], value_parser = values::board)]
    board: Option<(usize, usize)>,
    /// The engines to race [default: all but auto]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::engine(Engine::ALL))]
    engines: Option<Vec<Choice<Engine>>>,
    /// Vary boards, size or draws, as in size=2-8 or boards=10,1000. Two make a map
    #[arg(long, value_name = "NAME=LIST", value_parser = |text: &str| lists::sweep(text, &[Boards, Size, Draws]))]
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
    #[arg(long, value_name = "N", value_parser = lists::count)]
    boards: Option<f64>,
    /// A board's side [default: 5]
    #[arg(long, value_name = "N", value_parser = lists::count)]
    size: Option<f64>,
    /// The number of draws [default: four for each cell of a board]
    #[arg(long, value_name = "N", value_parser = lists::count)]
    draws: Option<f64>,
    /// The seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let Generated { boards, size, draws, seed } = self.generated;
        let fixed = Values::default().with(Boards, boards).with(Size, size).with(Draws, draws);
        check_sweeps(&self.sweep, &fixed, self.file.is_some())?;
        let text = self.text()?;
        let (source, input, seed) = match &text {
            Some(text) => (Source::Game(text.game(self.board, common)?), text.name.clone(), None),
            None => {
                let seed = seed.unwrap_or(1);
                (Source::Generated { seed }, "generated game".into(), Some(seed))
            }
        };
        let engines =
            self.engines.as_ref().map(|list| list.iter().map(|choice| choice.0).collect());
        let race = Race { source, wants_last: self.part == 2, engines };
        let options = common.game_options(self.board);
        let parse = text.map(|text| move || drop(black_box(bingo::read(&text.bytes, &options))));
        let plan = Plan {
            subject: Subject { puzzle: "bingo", input, seed, rule: None },
            file: self.file.as_deref(),
            fixed: vec![fixed],
            sweeps: &self.sweep,
            measure: &|values, bench| race.point(values, bench),
            parse: parse.as_ref().map(|parse| parse as _),
        };
        self.method.run(plan, common)
    }

    /// The input, unless it is to be generated.
    fn text(&self) -> Result<Option<Input>> {
        if self.file.is_none() && self.sweep.is_empty() && self.generated == Generated::default() {
            let bytes = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/bingo.txt"));
            return Ok(Some(Input { name: "the built-in game".into(), bytes: bytes.into() }));
        }
        self.file.as_deref().map(Input::open).transpose()
    }
}
