//! Games that expose common bugs in solvers of bingo.

use std::cmp::Reverse;
use std::ops::Range;

use overcompute::bingo::{Game, Setup, Win, generate};
use overcompute::ndarray::Axis;

use super::Items;
use crate::cli::Result;
use crate::cli::table::Table;
use crate::teach::mistakes::Mistake;
use crate::teach::mistakes::bingo::{ALL, Puzzle};

const BOARDS: usize = 100;

/// Seeds of games like the puzzle's. For the first winner and for the last, some game has one that:
/// - wins by any given row or column, or by two lines at once;
/// - is the first board of the file, or the last;
/// - needs the first draw, the 0 or the 99, or has a score that overflows an `i16`;
/// - would be a different board if either diagonal counted, or if 0 were marked from the start.
///
/// One game is won on its fifth draw. In three games, two boards tie just before the last win, and
/// the last winner comes before, between and after them in the file.
const SEEDS: [u64; 12] =
    [159759, 44811, 64660, 47679, 30611, 0, 201188, 61786, 205543, 195861, 123205, 27935];

impl super::Puzzle for Puzzle {
    const MISTAKES: &[Mistake<Self>] = ALL;
    const SHOW: (&str, &str) = ("bingo", "--show");

    fn trials() -> Vec<Self> {
        let game = |seed| generate::game((BOARDS, 5, 5), 100, seed, u64::MAX).expect("it is small");
        SEEDS.map(|seed| fair(game(seed)).expect("the seeds give fair games")).into()
    }

    fn probe() -> Self {
        Self::trials().swap_remove(1)
    }

    fn for_part(&self, part: usize) -> Result<Self> {
        Ok(Self { part: part + 1, ..self.clone() })
    }

    fn text(&self) -> String {
        self.game.to_string()
    }

    fn answers(&self) -> Vec<u128> {
        let wins = [self.win()].into_iter().chain(self.outcome.tied_with(self.win()));
        wins.map(|win| win.score()).collect()
    }

    fn details(&self) -> Vec<(String, u128)> {
        let Win { unmarked, number, board, draw, .. } = self.win();
        let whole = self.game.boards().index_axis(Axis(0), board).mapv(u128::from).sum();
        let drawn = |at: usize| self.game.draws().get(at).map_or(0, |&number| u128::from(number));
        let (sum, number, index) = (u128::from(unmarked), u128::from(number), draw as u128);
        let factors = [
            ("the unmarked sum alone", sum),
            ("the winning number alone", number),
            ("the sum of the whole board", whole),
            ("the sum of the marked numbers", whole - sum),
            ("the sum of the whole board times the winning number", whole * number),
            ("the unmarked sum plus the winning number", sum + number),
            ("the unmarked sum times the index of the draw", sum * index),
            ("the unmarked sum times the number of draws", sum * (index + 1)),
            ("the unmarked sum times the number drawn before", sum * drawn(draw.wrapping_sub(1))),
            ("the unmarked sum times the number drawn next", sum * drawn(draw + 1)),
        ];
        let mut wins = self.outcome.ranking();
        wins.sort_by_key(|win| win.board);
        let scores =
            wins.iter().map(|win| (format!("the score of board {}", win.board + 1), win.score()));
        factors.into_iter().map(|(name, value)| (name.into(), value)).chain(scores).collect()
    }

    fn steps(&self) -> Table {
        let header = ["board", "wins on draw", "number", "unmarked", "score"].map(String::from);
        let row = |win: Win| {
            let (board, draw) = (win.board as u128 + 1, win.draw as u128 + 1);
            let cells = [board, draw, win.number.into(), win.unmarked.into(), win.score()];
            cells.map(|cell| cell.to_string())
        };
        let rows = self.outcome.ranking().into_iter().map(row);
        [header].into_iter().chain(rows).map(Vec::from).collect()
    }

    fn size(&self, items: Items) -> usize {
        if items == Items::Main { self.game.boards().dim().0 } else { self.game.draws().len() }
    }

    fn without(&self, items: Items, range: Range<usize>) -> Option<Self> {
        let (draws, boards) = (self.game.draws(), self.game.boards());
        let kept = |mut order: Vec<usize>| {
            order.drain(range.start.min(order.len())..range.end.min(order.len()));
            order.sort();
            order
        };
        if items == Items::Draws {
            let mut order = Vec::from_iter(0..draws.len());
            order.sort_by_key(|&at| (boards.iter().any(|&it| it == draws[at]), Reverse(at)));
            return fair(Game::new(draws.select(Axis(0), &kept(order)), boards.to_owned()).ok()?);
        }
        // In the order of their wins, but with the first winner moved to the end. So the two boards
        // that decide the answers are the last to be removed.
        let mut order = Vec::from_iter(self.outcome.ranking().iter().map(|win| win.board));
        order.rotate_left(1);
        with_boards(&self.game, &kept(order))
    }

    fn is_short(&self) -> bool {
        self.size(Items::Main) < BOARDS
    }

    /// Pads with copies of the second board to win, which changes no answer unless it wins last.
    fn filled(&self) -> Option<String> {
        let [_, second, _, ..] = self.outcome.ranking()[..] else { return None };
        let mut boards = Vec::from_iter(0..self.size(Items::Main));
        boards.resize(BOARDS.max(boards.len()), second.board);
        Some(with_boards(&self.game, &boards)?.game.to_string())
    }
}

fn with_boards(game: &Game, boards: &[usize]) -> Option<Puzzle> {
    fair(Game::new(game.draws().to_owned(), game.boards().select(Axis(0), boards)).ok()?)
}

/// The puzzle of `game`, if every board wins, and the first and the last winner are different
/// boards that are not tied with another and score more than 0.
fn fair(game: Game) -> Option<Puzzle> {
    let puzzle = Puzzle::new(game, 1, &Setup::new()).ok()?;
    let (outcome, first, last) = (&puzzle.outcome, puzzle.outcome.first(), puzzle.outcome.last());
    let is_clear = |win: Win| outcome.tied_with(win).count() == 0 && win.score() > 0;
    let all_win = outcome.never_win().is_empty();
    (all_win && first != last && is_clear(first) && is_clear(last)).then_some(puzzle)
}
