//! A game: the draws and the boards.

use std::fmt;

use ndarray::{Array1, Array3, ArrayView1, ArrayView2, ArrayView3};

use crate::array::into_c_order;
use crate::{Error, Result};

/// The numbers in the order drawn, and boards that all have one shape.
///
/// [`str::parse`] reads the puzzle's text, and [`Display`](fmt::Display) writes it. The text does not
/// state a board's shape, so one that is not square needs [`ReadOptions::board`](super::ReadOptions::board).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    draws: Array1<u32>,
    boards: Array3<u32>,
}

impl Game {
    /// The game of these `draws` on `boards`, whose axes are boards × rows × columns.
    ///
    /// # Errors
    /// No draws or no cells, or 2^32 − 1 or more of either.
    pub fn new(draws: Array1<u32>, boards: Array3<u32>) -> Result<Self> {
        if draws.is_empty() || boards.is_empty() {
            return Err(Error::input("a game needs at least one draw and one board with a cell"));
        }
        if draws.len().max(boards.len()) >= u32::MAX as usize {
            return Err(Error::limit("a game must have fewer than 2^32 - 1 draws, and of cells"));
        }
        Ok(Self { draws: into_c_order(draws.into()), boards: into_c_order(boards.into()) })
    }

    /// The numbers in the order drawn.
    pub fn draws(&self) -> ArrayView1<'_, u32> {
        self.draws.view()
    }

    /// The boards × rows × columns, in standard layout.
    pub fn boards(&self) -> ArrayView3<'_, u32> {
        self.boards.view()
    }

    /// The boards × cells, as [`scan`](super::scan) takes them.
    ///
    /// ```
    /// use overcompute::bingo::{Game, scan};
    /// let game: Game = "8,9,1,2\n\n1 2\n3 4\n\n8 9\n5 6".parse()?;
    /// let marked = scan::marked(scan::hits(&game.draws(), &game.flat_boards()));
    /// let (rows, columns) = scan::full_lines(&marked, game.board_shape());
    /// assert_eq!(scan::waits(&scan::has_won(&rows, &columns)).to_vec(), [3, 1]);
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    pub fn flat_boards(&self) -> ArrayView2<'_, u32> {
        let (boards, rows, columns) = self.boards.dim();
        self.boards().into_shape_with_order((boards, rows * columns)).expect("standard layout")
    }

    /// The rows and the columns of one board.
    pub fn board_shape(&self) -> (usize, usize) {
        (self.boards.dim().1, self.boards.dim().2)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, number) in self.draws.iter().enumerate() {
            write!(f, "{}{number}", if index == 0 { "" } else { "," })?;
        }
        let width = self.boards.fold(0, |most, &number| number.max(most)).to_string().len();
        for board in self.boards.outer_iter() {
            f.write_str("\n")?;
            for ((_, column), number) in board.indexed_iter() {
                write!(f, "{}{number:width$}", if column == 0 { "\n" } else { " " })?;
            }
        }
        f.write_str("\n")
    }
}
