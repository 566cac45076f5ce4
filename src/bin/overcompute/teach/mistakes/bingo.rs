//! Wrong ways to play bingo.

use std::cmp::Reverse;

use overcompute::array::{all, any, shift};
use overcompute::bingo::{self, Game, Outcome, Setup, Win, scan};
use overcompute::ndarray::{Array2, Array3, ArrayRef2, ArrayRef3, Axis, s};

use super::{Answers, Mistake, check_size};

pub const ALL: &[Mistake<Puzzle>] = &[
    Mistake {
        name: "only rows are checked",
        confirm: "Draw the numbers of one board's first column, and no others. That board must win.",
        answers: |puzzle| one_direction(puzzle, 0),
    },
    Mistake {
        name: "only columns are checked",
        confirm: "Draw the numbers of one board's first row, and no others. That board must win.",
        answers: |puzzle| one_direction(puzzle, 1),
    },
    Mistake {
        name: "diagonals count as lines",
        confirm: "Draw the numbers on one board's diagonal, and no others. That board must not win: \
                  only rows and columns count.",
        answers: diagonals,
    },
    Mistake {
        name: "only one winner is removed per draw",
        confirm: "Several boards can win on one draw, which never happens in the puzzle's example. \
                  After each draw, assert that no board still in play has a full line.",
        answers: |puzzle| skipping(puzzle, usize::MAX, false),
    },
    Mistake {
        name: "removing a winner skips the next board",
        confirm: "Count the boards that your loop visits in a draw: it must be all that were in \
                  play. Removing from a list while you walk it moves the next board into the place \
                  that you have just left. Walk a copy.",
        answers: |puzzle| Some([skipping(puzzle, 1, false)?, skipping(puzzle, 1, true)?].concat()),
    },
    Mistake {
        name: "a board can win twice",
        confirm: "Print the board's index at each win. None may come twice: a board that has won \
                  is out of the game.",
        answers: wins_twice,
    },
    Mistake {
        name: "the last board of the file is dropped",
        confirm: "Print how many boards you read, and the last of them. A parser that stores a \
                  board when it meets a blank line misses the one that ends the file.",
        answers: last_board_dropped,
    },
    Mistake {
        name: "a zero on a board is taken as marked",
        confirm: "If you mark a cell by setting it to zero, or test a line by its sum, a real zero \
                  looks drawn from the start. Assert that no cell is marked before the first draw.",
        answers: zero_marked,
    },
    Mistake {
        name: "the marked numbers are summed",
        confirm: "Print the numbers that go into your sum. None of them may have been drawn.",
        answers: marked_summed,
    },
    Mistake {
        name: "the board is scored before the winning number is marked",
        confirm: "Print the numbers that go into your sum. The winning number must not be among \
                  them: mark it first, and then score.",
        answers: |puzzle| Some(vec![puzzle.win().score() + u128::from(puzzle.win().number).pow(2)]),
    },
    Mistake {
        name: "the last board is scored before it wins",
        confirm: "Assert that the board you score has a full line. When one board is left, the \
                  draws go on until it wins too.",
        answers: scored_early,
    },
    Mistake {
        name: "another board of a tie is scored",
        confirm: "Print every board that wins on the deciding draw. There are several, and the \
                  earliest in the file counts here. The puzzle leaves ties open, so your program \
                  may be sound.",
        answers: |puzzle| {
            Some(puzzle.outcome.tied_with(puzzle.win()).map(|win| win.score()).collect())
        },
    },
    Mistake {
        name: "it is the other part's answer",
        confirm: "The first part scores the first board to win, and the second part the last. Check \
                  it again with the other --part.",
        answers: |Puzzle { outcome, part, .. }| {
            Some(vec![if *part == 1 { outcome.last() } else { outcome.first() }.score()])
        },
    },
];

/// The program checks only the rows (`direction` 0), or only the columns (1).
fn one_direction(puzzle: &Puzzle, direction: usize) -> Answers {
    let marked = puzzle.marked()?;
    let lines = <[_; 2]>::from(scan::full_lines(&marked, puzzle.game.board_shape()));
    Some(puzzle.answer(&marked, &any(&lines[direction], Axis(2))))
}

fn diagonals(puzzle: &Puzzle) -> Answers {
    let (side, columns) = puzzle.game.board_shape();
    if side != columns {
        return Some(Vec::new());
    }
    let marked = puzzle.marked()?;
    let is_full = |cells: Vec<usize>| all(&marked.select(Axis(2), &cells), Axis(2));
    let falling = is_full((0..side).map(|row| row * side + row).collect());
    let rising = is_full((0..side).map(|row| row * side + side - 1 - row).collect());
    Some(puzzle.answer(&marked, &(puzzle.has_won(&marked) | falling | rising)))
}

/// The program removes a winner from its list, and then skips the next `skips` boards. Those are
/// checked a draw late, and if `misses_number` is set they never get that draw's mark.
fn skipping(puzzle: &Puzzle, skips: usize, misses_number: bool) -> Answers {
    if puzzle.part == 1 {
        return Some(Vec::new());
    }
    let (mut marked, boards) = (puzzle.marked()?, puzzle.game.flat_boards());
    let (mut in_play, mut last_score) = (Vec::from_iter(0..boards.nrows()), None);
    for (draw, &number) in puzzle.game.draws().iter().enumerate() {
        let has_won = puzzle.has_won(&marked.slice(s![.., draw..=draw, ..]));
        let mut to_skip = 0;
        in_play.retain(|&board| {
            let wins = to_skip == 0 && has_won[[board, 0]];
            if wins {
                last_score = Some(puzzle.score(&marked, board, draw));
            } else if to_skip > 0 && misses_number {
                let mut later = marked.slice_mut(s![board, draw.., ..]);
                later &= &boards.row(board).mapv(|cell| cell != number);
            }
            to_skip = if wins { skips } else { to_skip.saturating_sub(1) };
            !wins
        });
    }
    Some(Vec::from_iter(last_score))
}

/// The program stops when it has counted as many wins as there are boards. It counts a board again
/// in every draw after its win or, in a second variant, whenever it completes another line.
fn wins_twice(puzzle: &Puzzle) -> Answers {
    if puzzle.part == 1 {
        return Some(Vec::new());
    }
    let marked = puzzle.marked()?;
    let (rows, columns) = scan::full_lines(&marked, puzzle.game.board_shape());
    let count = |full: Array3<bool>| full.mapv(u32::from).sum_axis(Axis(2));
    let lines = (count(rows) + count(columns)).reversed_axes(); // [draws, boards]
    let final_score = |lines_before: Array2<u32>| {
        let mut wins = lines.indexed_iter().filter(|&(at, &lines)| lines > lines_before[at]);
        let ((draw, board), _) = wins.nth(lines.ncols() - 1)?;
        Some(puzzle.score(&marked, board, draw))
    };
    let variants = [Array2::zeros(lines.dim()), shift(&lines, Axis(0), 1, 0)];
    Some(variants.into_iter().filter_map(final_score).collect())
}

fn last_board_dropped(puzzle: &Puzzle) -> Answers {
    let dropped = puzzle.game.flat_boards().nrows() - 1;
    let mut wins = puzzle.outcome.ranking().into_iter().filter(|win| win.board != dropped);
    let win = if puzzle.part == 1 { wins.next() } else { wins.min_by_key(|win| Reverse(win.draw)) };
    Some(Vec::from_iter(win.map(|win| win.score())))
}

fn zero_marked(puzzle: &Puzzle) -> Answers {
    let zeros = puzzle.game.flat_boards().mapv(|number| number == 0).insert_axis(Axis(1));
    let marked = puzzle.marked()? | zeros;
    Some(puzzle.answer(&marked, &puzzle.has_won(&marked)))
}

fn marked_summed(puzzle: &Puzzle) -> Answers {
    let win = puzzle.win();
    let whole =
        puzzle.game.flat_boards().row(win.board).fold(0, |sum, &number| sum + u64::from(number));
    Some(vec![u128::from(whole - win.unmarked) * u128::from(win.number)])
}

fn scored_early(puzzle: &Puzzle) -> Answers {
    if puzzle.part == 1 {
        return Some(Vec::new());
    }
    let marked = puzzle.marked()?;
    let waits = scan::waits(&puzzle.has_won(&marked));
    let mut boards = Vec::from_iter(0..waits.len());
    boards.sort_by_key(|&board| waits[board]);
    let [.., last_but_one, last] = boards[..] else { return Some(Vec::new()) };
    let alone_from = Some(waits[last_but_one]).filter(|&draw| draw != waits[last]);
    Some(Vec::from_iter(alone_from.map(|draw| puzzle.score(&marked, last, draw as usize))))
}

/// One part of one game, with its right outcome.
#[derive(Clone)]
pub struct Puzzle {
    pub game: Game,
    pub outcome: Outcome,
    pub part: usize,
    pub max_memory: u64,
}

impl Puzzle {
    pub fn new(game: Game, part: usize, setup: &Setup) -> overcompute::Result<Self> {
        Ok(Self { outcome: bingo::solve(&game, setup)?, game, part, max_memory: setup.max_memory })
    }

    /// The win that the part asks for.
    pub fn win(&self) -> Win {
        if self.part == 1 { self.outcome.first() } else { self.outcome.last() }
    }

    /// The right marks: `[boards, draws, cells]`.
    fn marked(&self) -> Option<Array3<bool>> {
        let cells = self.game.boards().len() as f64 * self.game.draws().len() as f64;
        // On a tiny board, the arrays of lines and wins take several times as much as the marks.
        let (rows, columns) = self.game.board_shape();
        let per_cell = 2.0 + 10.0 / rows.min(columns) as f64;
        check_size(cells, per_cell * cells, self.max_memory)?;
        Some(scan::marked(scan::hits(&self.game.draws(), &self.game.flat_boards())))
    }

    /// Whether a row or a column is full: `[boards, draws]`.
    fn has_won(&self, marked: &ArrayRef3<bool>) -> Array2<bool> {
        let (rows, columns) = scan::full_lines(marked, self.game.board_shape());
        scan::has_won(&rows, &columns)
    }

    /// The part's answer if boards win as `has_won` says. A tie gives one for each of its boards.
    fn answer(&self, marked: &ArrayRef3<bool>, has_won: &ArrayRef2<bool>) -> Vec<u128> {
        let waits = scan::waits(has_won);
        let winners = scan::winners(&waits, self.game.draws().len());
        let wait = winners.map(|(first, last)| waits[if self.part == 1 { first } else { last }]);
        let tied = (0..waits.len()).filter(|&board| Some(waits[board]) == wait);
        tied.map(|board| self.score(marked, board, waits[board] as usize)).collect()
    }

    /// The score of `board` after `draw`, whether or not it has won by then.
    fn score(&self, marked: &ArrayRef3<bool>, board: usize, draw: usize) -> u128 {
        let is_left = marked.slice(s![board, draw, ..]).mapv(|mark| u128::from(!mark));
        self.game.flat_boards().row(board).mapv(u128::from).dot(&is_left)
            * u128::from(self.game.draws()[draw])
    }
}
