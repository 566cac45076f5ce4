//! Wrong ways to play bingo.

use overcompute::bingo::{Game, Outcome, Win, scan};
use overcompute::ndarray::{Array1, Array2, Array3, ArrayRef2, ArrayRef3, CowArray, Ix2, s};

use super::{TooLarge, afford};

type Mistake = super::Mistake<Case>;

register! {
    rows_only,
    columns_only,
    diagonals,
    one_winner_per_draw,
    last_board_dropped,
    zero_marked,
    marked_summed,
    scored_early,
    other_of_tie,
    other_part,
}

/// One part of one game, with its right outcome.
pub struct Case {
    pub game: Game,
    pub outcome: Outcome,
    pub part: usize,
    pub max_memory: u64,
}

impl Case {
    /// The win that the part asks for.
    pub fn win(&self) -> Win {
        if self.part == 1 { self.outcome.first() } else { self.outcome.last() }
    }

    /// A board's rows and columns.
    fn shape(&self) -> (usize, usize) {
        let (_, rows, columns) = self.game.boards().dim();
        (rows, columns)
    }

    /// `[boards, cells]`
    fn boards(&self) -> CowArray<'_, u32, Ix2> {
        let (boards, (rows, columns)) = (self.game.boards(), self.shape());
        let flat = boards.into_shape_with_order((boards.dim().0, rows * columns));
        flat.expect("a game is in standard layout").into()
    }

    /// The right marks: `[boards, draws, cells]`.
    fn marked(&self) -> Result<Array3<bool>, TooLarge> {
        let cells = self.game.boards().len() as f64 * self.game.draws().len() as f64;
        // On a board of one cell, the lines, flags and waits are several times the marks.
        let per_cell = 2.0 + 10.0 / self.shape().0.min(self.shape().1) as f64;
        afford(cells, per_cell * cells, self.max_memory)?;
        Ok(scan::marked(scan::hits(&self.game.draws(), &self.boards())))
    }

    /// Whether a row or a column is full: `[boards, draws]`.
    fn has_won(&self, marked: &ArrayRef3<bool>) -> Array2<bool> {
        let (rows, columns) = scan::full_lines(marked, self.shape());
        scan::has_won(&rows, &columns)
    }

    /// The part's answer if boards win as `has_won` says, and if any does.
    fn answer(&self, marked: &ArrayRef3<bool>, has_won: &ArrayRef2<bool>) -> Vec<u128> {
        let waits = scan::waits(has_won);
        let winners = scan::winners(&waits, self.game.draws().len());
        let board = winners.map(|(first, last)| if self.part == 1 { first } else { last });
        Vec::from_iter(board.map(|board| self.score(marked, board, waits[board] as usize)))
    }

    /// The score of `board` after `draw`, whether or not it has won by then.
    fn score(&self, marked: &ArrayRef3<bool>, board: usize, draw: usize) -> u128 {
        let unmarked = scan::unmarked(
            &self.boards().slice(s![board..=board, ..]),
            &marked.slice(s![board..=board, .., ..]),
            &Array1::from_elem(1, draw as u32),
        );
        u128::from(unmarked[0]) * u128::from(self.game.draws()[draw])
    }
}
