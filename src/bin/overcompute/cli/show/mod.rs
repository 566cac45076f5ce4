//! `--show`: states as text. It is cut for a terminal, and whole anywhere else.

pub mod bingo;
pub mod cubes;

use std::io::{self, IsTerminal};

use super::prose;

/// The most rows of a layer or a board that a terminal gets.
const ROWS: usize = 100;

/// The columns of stdout, if it is a terminal.
fn terminal_width() -> Option<usize> {
    let size = || terminal_size::terminal_size_of(io::stdout());
    io::stdout().is_terminal().then(|| size().map_or(prose::WIDTH, |(width, _)| width.0.into()))
}
