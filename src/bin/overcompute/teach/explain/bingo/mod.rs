//! The walks through `scan`, `packed` and `turns`, and what they share.

mod packed;
mod scan;
mod turns;

use std::collections::BTreeSet;
use std::path::PathBuf;

use overcompute::bingo::{self, Engine, Game};
use overcompute::ndarray::{Array1, Array2, ArrayView1, Axis};

use super::snippets::snippet;
use super::step::{Page, ROOM, Step, flags, line, numbers};
use crate::cli::files::Input;
use crate::cli::prose::counted;
use crate::cli::values::Choice;
use crate::cli::{Common, Result, values};

const AFTER_HELP: &str = "\
Examples:
  overcompute explain bingo
  overcompute explain bingo inputs/bingo.txt
  overcompute explain bingo --engine packed";

/// Walk through an engine: compare, scan, reduce, search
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
    /// The engine. auto is scan
    #[arg(long, default_value = "auto", value_parser = values::engine(&[Engine::Scan, Engine::Packed, Engine::Turns]))]
    engine: Choice<Engine>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let example =
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/bingo-example.txt"));
        let input = Input::open_or(self.file.as_deref(), "the example", example)?;
        let game = input.game(self.board, common)?;
        let (engine, draws) = (self.engine.unwrap_or(Engine::Scan), game.draws().len());
        // `cell_bytes` is the memory for one cell over all the draws.
        let (introduction, walk_through, cell_bytes): (_, fn(&_, &mut _), _) = match engine {
            Engine::Packed => (packed::INTRODUCTION, Walk::through_packed, 8 * draws.div_ceil(64)),
            Engine::Turns => (turns::INTRODUCTION, Walk::through_turns, 4),
            _ => (scan::INTRODUCTION, Walk::through_scan, draws),
        };
        let walk = Walk::new(&game, self.part, cell_bytes as f64, common)?;
        let mut page = Page::new(&format!(
            "Bingo as the {engine} engine plays it: {introduction} Indices count from 0, as in the code."
        ));
        let (held, all) = (walk.places.len(), game.boards().dim().0);
        if held < all {
            page.paragraph(&format!(
                "This game is too large to walk through whole, so the arrays hold {held} of its \
                 {all} boards. The first and the last to win are among them."
            ));
        }
        walk_through(&walk, &mut page);
        page.print()
    }
}

/// The input arrays, and the choice of which values to show.
struct Walk<'a> {
    draws: ArrayView1<'a, u32>,
    /// `[boards, cells]`
    boards: Array2<u32>,
    shape: (usize, usize),
    /// Where each of `boards` is in the file.
    places: Vec<usize>,
    part: Option<usize>,
    /// The board whose values are shown, and the draw on which it wins.
    focus: (usize, usize),
    /// The boards shown in steps that print a line per board: the first few, and the two winners.
    listed: BTreeSet<usize>,
}

impl<'a> Walk<'a> {
    fn new(game: &'a Game, part: Option<usize>, cell_bytes: f64, common: &Common) -> Result<Self> {
        let outcome = bingo::solve(game, &common.bingo_setup())?;
        let (count, rows, columns) = game.boards().dim();
        let elements = 2 * rows * columns + rows + columns + 8;
        let each = (cell_bytes + 4.0) * elements as f64 + 100.0;
        let winners = [outcome.first().board, outcome.last().board];
        let mut places = BTreeSet::from(winners);
        super::check_room("the tensor of the winning boards", each * places.len() as f64, common)?;
        let room = (super::budget(common) / each) as usize;
        let others = (0..count).filter(|board| !winners.contains(board));
        places.extend(others.take(room.saturating_sub(places.len())));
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

    fn followed(&self) -> String {
        let when = if self.part == Some(2) { "last" } else { "first" };
        format!("The values shown are for boards[{}], which will win {when}.", self.focus.0)
    }

    /// The draws and the followed board, for the top of the first step's values.
    fn inputs(&self) -> Vec<String> {
        let board = self.focus.0;
        let label = format!("boards[{board}]");
        let draws = numbers(&format!("{:1$}", "draws", label.len()), self.draws, 1);
        vec![draws, numbers(&label, self.boards.row(board), 1), String::new()]
    }

    /// A line with a flag for each draw. If the win would not fit, the line starts shortly before
    /// it.
    fn along_draws(&self, label: &str, flag: &dyn Fn(usize) -> bool) -> String {
        let (win, shown) = (self.focus.1, ROOM - 30);
        let from = if win < shown { 0 } else { win - 10 };
        let label =
            if from == 0 { format!("{label} ") } else { format!("{label} from draw {from}: ") };
        flags(&label, &Vec::from_iter((from..self.draws.len()).take(ROOM).map(flag)), usize::MAX)
    }

    /// A line for each listed board, showing whether it `has_won` after each draw.
    fn wins_by_draw(&self, has_won: &dyn Fn(usize, usize) -> bool) -> Vec<String> {
        let digits = (self.places.len() - 1).to_string().len();
        let row = |&board: &usize| {
            self.along_draws(&format!("has_won[{board:digits$}]"), &|draw| has_won(board, draw))
        };
        let more = (self.listed.len() < self.places.len()).then(|| "...".to_owned());
        self.listed.iter().map(row).chain(more).collect()
    }

    /// The last two steps of every walk: find the winners, and score them.
    /// `score` describes how the engine computed `unmarked`. `is_marked` takes
    /// `[board, draw, cell]`.
    fn finish(
        &self,
        page: &mut Page,
        waits: &Array1<u32>,
        unmarked: &Array1<u64>,
        score: Step<'_>,
        is_marked: &dyn Fn([usize; 3]) -> bool,
    ) {
        let (first, last) =
            bingo::scan::winners(waits, self.draws.len()).expect("the winners are kept");
        let both = [(1, "first", first), (2, "last", last)];
        let found =
            |(_, name, board)| format!("{name:5} = {board}, as waits[{board}] = {}", waits[board]);
        page.step(Step {
            title: "Search for the winners",
            sentence: "The board with the smallest wait wins first. Among those that win, the one \
                       with the largest wait wins last. In a tie, the earliest board counts.",
            shape: format!("{:?} -> two indices", waits.shape()),
            call: "scan::winners(&waits, draws.len())",
            ndarray: &snippet("search"),
            numpy: "first = waits.argmin()\nlast = np.where(waits < len(draws), waits, -1).argmax()",
            q: if score.q.is_empty() { "" } else { "winners: waits ? (min waits; max waits where waits < count draws)" },
            values: both.map(found).into(),
            ..Step::default()
});

        let (mut values, mut answers) = (Vec::new(), Vec::new());
        for (part, name, board) in both {
            if self.part.is_some_and(|asked| asked != part) {
                continue;
            }
            let (wait, sum) = (waits[board] as usize, unmarked[board]);
            let left = self.boards.row(board).into_iter().enumerate();
            let left = left.filter(|&(cell, _)| !is_marked([board, wait, cell]));
            let (number, score) =
                (self.draws[wait], u128::from(sum) * u128::from(self.draws[wait]));
            values.push(line(&format!("{name:5}  unmarked"), left.map(|it| format!(" {}", it.1))));
            values.push(format!("       {sum} x {number} = {score}"));
            let (place, draws) = (self.places[board] + 1, counted(wait + 1, "draw"));
            answers
                .push(format!("Part {part} is {score}: board {place} of the file, after {draws}."));
        }
        let Step { sentence, numpy, .. } = score;
        page.step(Step {
            title: "Score",
            sentence: &format!("{sentence} The score is that sum times the number just drawn."),
            numpy: &format!(
                "{numpy}\nscores = [unmarked(b) * draws[waits[b]] for b in (first, last)]"
            ),
            values,
            ..score
        });
        page.paragraph(&answers.join(" "));
    }
}
