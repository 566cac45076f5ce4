//! Seeded games. A seed gives the same game on every machine.

use ndarray::Array1;

use super::Game;
use crate::Remedy::{Lower, Raise};
use crate::Setting::{Boards, Draws, MaxMemory, Size};
use crate::random::Random;
use crate::{Error, Result, limits};

/// A game like the puzzle's, which is `game((100, 5, 5), 100, seed, max_memory)`.
///
/// `shape` is boards × rows × columns. The numbers are below `draws` or the number of cells on a
/// board, whichever is larger. None is drawn twice or appears twice on a board. So every board wins
/// if there are at least as many draws as cells on a board.
///
/// # Errors
/// A size of 0, or a game too large for `max_memory` bytes.
pub fn game(
    shape: (usize, usize, usize),
    draws: usize,
    seed: u64,
    max_memory: u64,
) -> Result<Game> {
    let (boards, rows, columns) = shape;
    if [boards, rows, columns, draws].contains(&0) {
        return Err(Error::setup("a game needs at least one board, row, column and draw"));
    }
    let cells = rows as f64 * columns as f64;
    let bytes = 8.0 * boards as f64 * cells + 48.0 * cells.max(draws as f64);
    limits::check_memory("this game", bytes, max_memory.min(1 << 34)).map_err(|error| {
        error.with_remedies([Lower(Boards), Lower(Size), Lower(Draws), Raise(MaxMemory)])
    })?;

    let (cells, mut random) = (rows * columns, Random::new(seed));
    let end = cells.max(draws) as u64;
    let draws: Array1<u32> = random.distinct(draws as u64, end).map(|n| n as u32).collect();
    let mut numbers = Vec::with_capacity(boards * cells);
    for _ in 0..boards {
        numbers.extend(random.distinct(cells as u64, end).map(|n| n as u32));
    }
    Game::new(draws, Array1::from(numbers).into_shape_with_order(shape).expect("a number a cell"))
}
