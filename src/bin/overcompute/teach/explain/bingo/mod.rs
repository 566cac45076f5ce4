//! The walk through `scan`.

mod steps;

use std::collections::BTreeSet;
use std::path::PathBuf;

use overcompute::bingo::{self, Game, Outcome};
use overcompute::ndarray::{Array2, Array3, ArrayView1, Axis, s};

use super::step::Page;
use super::values::flags;
use crate::cli::{Common, Result, values};

const AFTER_HELP: &str = "\
Examples:
  overcompute explain bingo
  overcompute explain bingo inputs/bingo.txt";

const INTRODUCTION: &str = "\
Bingo as the scan engine plays it: work out every board after every draw, then search for the wins. \
Indices count from 0, as in the code. In the values, 1 is true and a dot is false. The q \
lines follow \"Day 4: Giant Squid\" in qbists/studyq, and have not been run.";

/// Walk through the scan engine: compare, scan, reduce, search
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The drawn numbers, then the boards. Use - for stdin [default: the puzzle's example]
    file: Option<PathBuf>,
    /// Follow one part's board: 1 is the first to win, and 2 the last [default: follow 1, score both]
    #[arg(long, value_parser = values::part())]
    part: Option<usize>,
    /// A board's rows and columns, as in 3x9 [default: square, as wide as the first row]
    #[arg(long, value_name = "RxC", value_parser = values::board)]
    board: Option<(usize, usize)>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let example =
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/bingo-example.txt"));
        let game = super::input(self.file.as_deref(), example)?.game(self.board, common)?;
        let setup = common.bingo_setup();
        let walk = Walk::new(&game, &bingo::solve(&game, &setup)?, self.part, common)?;
        let mut page = Page::new(INTRODUCTION);
        if walk.places.len() < game.boards().dim().0 {
            page.paragraph(&format!(
                "This game is too large to walk through whole, so the arrays hold {} of its {} \
                 boards. The first and the last to win are among them.",
                walk.places.len(),
                game.boards().dim().0
            ));
        }
        let marked = walk.mark(&mut page);
        let has_won = walk.find_lines(&mut page, &marked);
        let waits = walk.count(&mut page, &has_won);
        walk.score(&mut page, &marked, &waits);
        page.print()
    }
}

/// The arrays that go in, and which of their values are worth showing.
struct Walk<'a> {
    draws: ArrayView1<'a, u32>,
    /// `[boards, cells]`
    boards: Array2<u32>,
    shape: (usize, usize),
    /// Where each of `boards` is in the file.
    places: Vec<usize>,
    part: Option<usize>,
    /// The board that is followed, and the draw on which it wins.
    focus: (usize, usize),
    /// The boards that get a line where each has one: the first few, and the two winners.
    listed: BTreeSet<usize>,
}

impl<'a> Walk<'a> {
    fn new(
        game: &'a Game,
        outcome: &Outcome,
        part: Option<usize>,
        common: &Common,
    ) -> Result<Self> {
        let (count, rows, columns) = game.boards().dim();
        let per_draw = 2 * rows * columns + rows + columns + 8;
        let each = (game.draws().len() as f64 + 4.0) * per_draw as f64 + 100.0;
        let winners = [outcome.first().board, outcome.last().board];
        let mut places = BTreeSet::from(winners);
        super::check_room("the tensor of the winning boards", each * places.len() as f64, common)?;
        let room = (super::budget(common) / each) as usize;
        for board in 0..count {
            if places.len() < room {
                places.insert(board);
            }
        }
        let places = Vec::from_iter(places);
        let index = |board: usize| places.partition_point(|&place| place < board);
        let boards = game.boards().select(Axis(0), &places);
        let boards = boards.to_shape((places.len(), rows * columns)).expect("the same cells");
        let win = if part == Some(2) { outcome.last() } else { outcome.first() };
        Ok(Self {
            draws: game.draws(),
            boards: boards.into_owned(),
            shape: (rows, columns),
            part,
            focus: (index(win.board), win.draw),
            listed: (0..places.len().min(3)).chain(winners.map(index)).collect(),
            places,
        })
    }

    /// A line for each draw up to the followed board's win, or for the first and last few of them.
    fn by_draw(&self, name: &str, row: impl Fn(&str, usize) -> String) -> Vec<String> {
        let (board, win) = self.focus;
        let shown: Vec<usize> =
            (0..=win).filter(|&draw| win < 12 || draw < 4 || draw + 6 >= win).collect();
        let highest = shown.iter().map(|&draw| self.draws[draw]).max().unwrap_or(0);
        let (draw_width, number_width) = (win.to_string().len(), highest.to_string().len());
        let mut lines = Vec::new();
        for (index, &draw) in shown.iter().enumerate() {
            let number = self.draws[draw];
            let label =
                format!("{name}[{board}, {draw:draw_width$}]  drew {number:number_width$} ");
            lines.push(row(&label, draw));
            let next_shown = shown.get(index + 1).copied().unwrap_or(self.draws.len());
            if next_shown > draw + 1 {
                lines.push("...".into());
            }
        }
        lines
    }

    /// The followed board's part of a tensor of `[boards, draws, cells]`.
    fn cells_by_draw(&self, name: &str, tensor: &Array3<bool>) -> Vec<String> {
        let (board, columns) = (self.focus.0, self.shape.1);
        self.by_draw(name, |label, draw| flags(label, tensor.slice(s![board, draw, ..]), columns))
    }
}
