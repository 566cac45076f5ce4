//! Prints a winning board with its marks, line and score. Brackets make it readable without colour.

use std::io::{self, Write};

use overcompute::array::all;
use overcompute::bingo::{Game, Win};
use overcompute::ndarray::{Array2, ArrayView2, Axis};
use rustc_hash::FxHashSet;

use super::{ROWS, window};
use crate::cli::prose;
use crate::cli::terminal::{self, BOLD, NOTE};
use crate::cli::{Common, Result};

const KEY: &str = "[n] is in the winning line, (n) is marked, and the rest are unmarked.";

/// The most terms or lines that are listed on a terminal.
const LISTED: usize = 100;

/// Prints each win. Its label is "first" or "last".
pub fn print<'a>(
    game: &Game,
    wins: impl Iterator<Item = (&'a str, Win)>,
    common: &Common,
) -> Result {
    let mut is_cut = false;
    terminal::print(|out| {
        writeln!(out, "{KEY}\n")?;
        for (which, win) in wins {
            is_cut |= write(out, game, which, win)?;
        }
        Ok(())
    })?;
    if is_cut {
        common.note("cut to fit the terminal. Redirect the output to see all of it");
    }
    Ok(())
}

/// Writes the board that wins `which` (first or last). Returns whether the output was truncated.
fn write(out: &mut dyn Write, game: &Game, which: &str, win: Win) -> io::Result<bool> {
    let (board, screen) = (game.boards().index_axis_move(Axis(0), win.board), terminal::width());
    let drawn: FxHashSet<u32> = game.draws().iter().take(win.draw + 1).copied().collect();
    let marked = board.mapv(|number| drawn.contains(&number));
    let (rows, columns) = (full_lines(&marked, Axis(1)), full_lines(&marked, Axis(0)));
    let most = if screen.is_some() { LISTED } else { usize::MAX };

    let names = rows.iter().map(|row| format!("row {}", row + 1));
    let names = names.chain(columns.iter().map(|column| format!("column {}", column + 1)));
    let (lines, lines_cut) = list(names, " and ", most);
    let (place, draw, number) = (win.board + 1, win.draw + 1, win.number);
    let title =
        format!("Board {place} wins {which}, on draw {draw}: number {number} completes {lines}.");
    prose::write(out, "", &title)?;
    writeln!(out)?;
    let grid_cut = grid(out, board, &marked, (&rows, &columns), screen)?;

    let left = board.iter().zip(&marked).filter(|&(_, &marked)| !marked);
    let (terms, terms_cut) = list(left.map(|(number, _)| number.to_string()), " + ", most);
    let terms = if terms.is_empty() { "none" } else { &terms };
    writeln!(out)?;
    prose::write(out, "unmarked  ", &format!("{terms} = {}", win.unmarked))?;
    writeln!(out, "score     {} x {number} = {}\n", win.unmarked, win.score())?;
    Ok(lines_cut || grid_cut || terms_cut)
}

/// The indices of the lines that are marked all the way `along` an axis.
fn full_lines(marked: &Array2<bool>, along: Axis) -> Vec<usize> {
    let is_full = all(marked, along);
    (0..is_full.len()).filter(|&line| is_full[line]).collect()
}

/// Joins the first `most` items, and reports whether there were more.
fn list(mut items: impl Iterator<Item = String>, between: &str, most: usize) -> (String, bool) {
    let text = prose::join(items.by_ref().take(most), between);
    if items.next().is_some() { (format!("{text}{between}..."), true) } else { (text, false) }
}

/// Writes the board, cropped around its winning line on a terminal. Returns whether it cropped.
fn grid(
    out: &mut dyn Write,
    board: ArrayView2<'_, u32>,
    marked: &Array2<bool>,
    (full_rows, full_columns): (&[usize], &[usize]),
    screen: Option<usize>,
) -> io::Result<bool> {
    let digits = board.fold(0, |most, &number| number.max(most)).to_string().len();
    let (height, width) = screen.map_or(board.dim(), |screen| (ROWS, screen / (digits + 3)));
    let shown = |all: usize, room, full: &[usize]| {
        let part = window(&(0..all as i64), room, full.first().map_or(0, |&line| line as i64));
        part.start as usize..part.end as usize
    };
    let rows = shown(board.nrows(), height, full_rows);
    let columns = shown(board.ncols(), width, full_columns);
    for y in rows.clone() {
        for x in columns.clone() {
            let number = board[[y, x]];
            if full_rows.binary_search(&y).is_ok() || full_columns.binary_search(&x).is_ok() {
                write!(out, " {NOTE}[{number:digits$}]{NOTE:#}")?;
            } else if marked[[y, x]] {
                write!(out, " {BOLD}({number:digits$}){BOLD:#}")?;
            } else {
                write!(out, "  {number:digits$}{}", if x + 1 < columns.end { " " } else { "" })?;
            }
        }
        writeln!(out)?;
    }
    let is_cut = (rows.len(), columns.len()) != board.dim();
    if is_cut {
        let (top, bottom, left, right) = (rows.start + 1, rows.end, columns.start + 1, columns.end);
        writeln!(out, " ... rows {top} to {bottom} and columns {left} to {right} only")?;
    }
    Ok(is_cut)
}
