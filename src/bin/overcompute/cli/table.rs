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
    let aligned = |row: &[String]| cells(row, &widths, 0..widths.len(), GAP).split_off(GAP);
    writeln!(out, "{BOLD}{}{BOLD:#}", aligned(&header))?;
    rows.into_iter().try_for_each(|row| writeln!(out, "{}", aligned(&row)))?;
    writeln!(out)
}

/// Formats `table`, whose first column holds names, within [`WIDTH`]. Columns that do not fit
/// continue below, where the names are repeated.
pub fn within_width(table: &Table) -> Vec<String> {
    let widths = widths(table);
    let fits = |columns: Range<usize>, gap: usize| {
        widths[0] + widths[columns].iter().map(|width| gap + width).sum::<usize>() <= WIDTH
    };
    let count = widths.len();
    let gap = if !fits(1..count, GAP) && fits(1..count, NARROW_GAP) { NARROW_GAP } else { GAP };

    let (mut lines, mut start) = (Vec::new(), 1);
    while start < count {
        let end = (start + 1..count).find(|&end| !fits(start..end + 1, gap)).unwrap_or(count);
        let line = |row: &Vec<String>| {
            let line = format!("{:2$}{}", row[0], cells(row, &widths, start..end, gap), widths[0]);
            line.trim_end().to_owned()
        };
        lines.extend((start > 1).then(String::new));
        lines.push(format!("{BOLD}{}{BOLD:#}", line(&table[0])));
        lines.extend(table[1..].iter().map(line));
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

/// The cells of `row` in these `columns`, each aligned to the right after a `gap`.
fn cells(row: &[String], widths: &[usize], columns: Range<usize>, gap: usize) -> String {
    // Pad by hand, because `format!` limits a width to 65,535 and a population can be longer.
    let padded =
        |(cell, width): (&String, _)| " ".repeat(gap + width - cell.chars().count()) + cell;
    row.iter().zip(widths).take(columns.end).skip(columns.start).map(padded).collect()
}
