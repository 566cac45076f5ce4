//! Prints a winning board with its marks, line and score. Brackets make it readable without colour.

use std::io::{self, Write};

use overcompute::array::all;
use overcompute::bingo::{Game, Win};
use overcompute::ndarray::Axis;
use rustc_hash::FxHashSet;

use crate::cli::terminal::{self, BOLD, NOTE};
use crate::cli::{Result, prose};

const KEY: &str = "[n] is in the winning line, (n) is marked, and the rest are unmarked.";

/// Prints each win. Its label is "first" or "last".
pub fn print<'a>(game: &Game, mut wins: impl Iterator<Item = (&'a str, Win)>) -> Result {
    terminal::print(|out| {
        writeln!(out, "{KEY}\n")?;
        Ok(wins.try_for_each(|(which, win)| write(out, game, which, win))?)
    })
}

fn write(out: &mut dyn Write, game: &Game, which: &str, win: Win) -> io::Result<()> {
    let board = game.boards().index_axis_move(Axis(0), win.board);
    let drawn: FxHashSet<u32> = game.draws().iter().take(win.draw + 1).copied().collect();
    let marked = board.mapv(|number| drawn.contains(&number));
    let (full_rows, full_columns) = (all(&marked, Axis(1)), all(&marked, Axis(0)));

    let lines = [("row", &full_rows), ("column", &full_columns)].map(|(noun, is_full)| {
        let full = (0..is_full.len()).filter(|&line| is_full[line]);
        Vec::from_iter(full.map(|line| format!("{noun} {}", line + 1)))
    });
    let lines = lines.concat().join(" and ");
    let (place, draw, number) = (win.board + 1, win.draw + 1, win.number);
    let title =
        format!("Board {place} wins {which}, on draw {draw}: number {number} completes {lines}.");
    prose::write(out, "", &title)?;
    writeln!(out)?;

    let digits = board.fold(0, |most, &number| number.max(most)).to_string().len();
    for (y, row) in board.outer_iter().enumerate() {
        let cells = row.indexed_iter().map(|(x, number)| match marked[[y, x]] {
            _ if full_rows[y] || full_columns[x] => format!(" {NOTE}[{number:digits$}]{NOTE:#}"),
            true => format!(" {BOLD}({number:digits$}){BOLD:#}"),
            false => format!("  {number:digits$} "),
        });
        writeln!(out, "{}", String::from_iter(cells).trim_end())?;
    }

    let left = board.iter().zip(&marked).filter(|&(_, &marked)| !marked);
    let terms = prose::join(left.map(|(number, _)| number), " + ");
    let terms = if terms.is_empty() { "none" } else { &terms };
    writeln!(out)?;
    prose::write(out, "unmarked  ", &format!("{terms} = {}", win.unmarked))?;
    writeln!(out, "score     {} x {number} = {}\n", win.unmarked, win.score())
}
