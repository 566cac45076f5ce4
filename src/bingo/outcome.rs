//! Who won, when, and with what score.

use crate::error::counted;
use crate::{Error, ErrorKind, Result};

/// One board's win. Indices count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Win {
    /// The index of the board.
    pub board: usize,
    /// The index of the draw that completes a line.
    pub draw: usize,
    /// The number of that draw.
    pub number: u32,
    /// The sum of the board's numbers that have not been drawn by then.
    pub unmarked: u64,
}

impl Win {
    /// The unmarked sum times the winning number.
    pub fn score(&self) -> u128 {
        u128::from(self.unmarked) * u128::from(self.number)
    }
}

/// The result of a game that at least one board wins. It is the same on every engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The wins, ordered by board.
    wins: Vec<Win>,
    never_win: Vec<usize>,
    first: Win,
    last: Win,
}

impl Outcome {
    /// Takes each board's number of draws before its win, and its unmarked sum at the win.
    pub(super) fn new(draws: &[u32], waits: &[u32], unmarked: &[u64]) -> Result<Self> {
        let win = |board: usize| {
            let draw = waits[board] as usize;
            Some(Win { board, draw, number: *draws.get(draw)?, unmarked: unmarked[board] })
        };
        let earliest_with = |wait: u32| win(waits.iter().position(|&own| own == wait)?);
        let if_won = |&wait: &u32| if wait < draws.len() as u32 { wait } else { 0 };
        let first = waits.iter().copied().min().and_then(earliest_with);
        let last = waits.iter().map(if_won).max().and_then(earliest_with);
        let Some((first, last)) = first.zip(last) else {
            let draws = counted(draws.len(), "draw");
            return Err(Error::new(ErrorKind::NoWinner, format!("no board wins in the {draws}")));
        };
        let (mut wins, mut never_win) = (Vec::with_capacity(waits.len()), Vec::new());
        for board in 0..waits.len() {
            match win(board) {
                Some(win) => wins.push(win),
                None => never_win.push(board),
            }
        }
        Ok(Self { wins, never_win, first, last })
    }

    /// The first win: the puzzle's part 1. Of boards that tie, the earliest counts.
    pub fn first(&self) -> Win {
        self.first
    }

    /// The last win: the puzzle's part 2. Of boards that tie, the earliest counts.
    pub fn last(&self) -> Win {
        self.last
    }

    /// Every win, by draw and then by board.
    pub fn ranking(&self) -> Vec<Win> {
        let mut ranking = self.wins.clone();
        ranking.sort_by_key(|win| win.draw);
        ranking
    }

    /// The other boards that win on the same draw as `win`.
    pub fn tied_with(&self, win: Win) -> impl Iterator<Item = Win> {
        let is_tied = move |other: &Win| other.draw == win.draw && other.board != win.board;
        self.wins.iter().copied().filter(is_tied)
    }

    /// The indices of the boards that never win.
    pub fn never_win(&self) -> &[usize] {
        &self.never_win
    }
}
