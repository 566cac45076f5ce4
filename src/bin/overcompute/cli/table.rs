//! Formats tables of text in aligned columns for the terminal.

use std::io::{self, Write};
use std::iter::once;
use std::ops::Range;

use super::prose::WIDTH;
use super::terminal::BOLD;

/// Rows of cells. The first is the header, and later rows may have fewer cells than it.
pub type Table = Vec<Vec<String>>;

/// The spaces between columns: the usual number, and the number used to make a wide table fit.
const GAP: usize = 2;
const NARROW_GAP: usize = 1;

/// Writes `rows` of numbers under `header`, and then a blank line.
///
/// It iterates twice, to measure and then to print, so that a long table is never held in memory.
pub fn write(
    out: &mut dyn Write,
    header: &[impl AsRef<str>],
    rows: impl Iterator<Item = Vec<String>> + Clone,
) -> io::Result<()> {
    let header: Vec<String> = header.iter().map(|title| title.as_ref().into()).collect();
    let widths = widths(once(header.clone()).chain(rows.clone()));
    let layout = Layout { widths, gap: GAP, first_is_name: false };
    writeln!(out, "{BOLD}{}{BOLD:#}", layout.line(&header, layout.others()))?;
    for row in rows {
        writeln!(out, "{}", layout.line(&row, layout.others()))?;
    }
    writeln!(out)
}

/// Formats `table`, whose first column holds names, within [`WIDTH`]. Columns that do not fit
/// continue below, where the names are repeated.
pub fn within_width(table: &Table) -> Vec<String> {
    let usual = Layout { widths: widths(table), gap: GAP, first_is_name: true };
    let narrow = Layout { gap: NARROW_GAP, ..usual.clone() };
    let all = usual.others();
    let layout = if !usual.fits(all.clone()) && narrow.fits(all.clone()) { narrow } else { usual };

    let (mut lines, mut start) = (Vec::new(), all.start);
    while start < all.end {
        let mut end = start + 1;
        while end < all.end && layout.fits(start..end + 1) {
            end += 1;
        }
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.push(format!("{BOLD}{}{BOLD:#}", layout.line(&table[0], start..end)));
        lines.extend(table[1..].iter().map(|row| layout.line(row, start..end)));
        start = end;
    }
    lines
}

/// The characters in the longest cell of each column.
fn widths(rows: impl IntoIterator<Item = impl AsRef<[String]>>) -> Vec<usize> {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.as_ref().len()), 0);
        for (width, cell) in widths.iter_mut().zip(row.as_ref()) {
            *width = cell.chars().count().max(*width);
        }
    }
    widths
}

#[derive(Clone)]
struct Layout {
    widths: Vec<usize>,
    gap: usize,
    /// Whether the first column is left-aligned. All others are right-aligned.
    first_is_name: bool,
}

impl Layout {
    /// The columns after the first.
    fn others(&self) -> Range<usize> {
        1..self.widths.len()
    }

    /// Whether the first column and these fit in [`WIDTH`].
    fn fits(&self, columns: Range<usize>) -> bool {
        let others: usize = self.widths[columns].iter().map(|width| self.gap + width).sum();
        self.widths[0] + others <= WIDTH
    }

    /// Formats the first cell of `row`, followed by its cells in `columns`.
    fn line(&self, row: &[String], columns: Range<usize>) -> String {
        // Pad by hand, because `format!` limits a width to 65,535 and a population can be longer.
        let padding = |column: usize, gap: usize| {
            " ".repeat(gap + self.widths[column] - row[column].chars().count())
        };
        let mut line = match self.first_is_name {
            true => row[0].clone() + &padding(0, 0),
            false => padding(0, 0) + &row[0],
        };
        for (column, cell) in columns.clone().zip(row.iter().skip(columns.start)) {
            line += &padding(column, self.gap);
            line += cell;
        }
        line.trim_end().into()
    }
}
