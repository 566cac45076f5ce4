//! Columns of numbers for the terminal.

use std::io::{self, Write};

use super::terminal::BOLD;

/// Writes `rows` under `header`, aligned to the right, and then a blank line.
///
/// The rows are made twice, to measure and to print, so that a long table is never held whole.
pub fn write(
    out: &mut dyn Write,
    header: &[impl AsRef<str>],
    rows: impl Iterator<Item = Vec<String>> + Clone,
) -> io::Result<()> {
    let header: Vec<String> = header.iter().map(|title| title.as_ref().into()).collect();
    let mut widths: Vec<usize> = header.iter().map(String::len).collect();
    for row in rows.clone() {
        widths.iter_mut().zip(&row).for_each(|(width, cell)| *width = cell.len().max(*width));
    }
    // Padded by hand, as a format's width stops at 65,535 and a population can be longer.
    let line = |row: &[String]| {
        let cells =
            row.iter().zip(&widths).map(|(cell, width)| " ".repeat(width - cell.len()) + cell);
        cells.collect::<Vec<_>>().join("  ")
    };
    writeln!(out, "{BOLD}{}{BOLD:#}", line(&header))?;
    for row in rows {
        writeln!(out, "{}", line(&row))?;
    }
    writeln!(out)
}
