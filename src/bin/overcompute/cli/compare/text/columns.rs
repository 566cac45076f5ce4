//! Lays a table out in columns: the first to the left, and the others to the right.

use super::WIDTH;
use crate::cli::compare::tables::Table;
use crate::cli::terminal::BOLD;

const GAP: usize = 2;

/// The lines of `table`, with one space less between columns than [`folded`] leaves.
pub fn aligned(table: &Table) -> Vec<String> {
    let (widths, all) = (widths(table), Vec::from_iter(1..table[0].len()));
    table.iter().map(|row| line(row, &widths, &all, GAP - 1)).collect()
}

/// The lines of `table`. Columns that do not fit go on below, where the first is repeated.
pub fn folded(table: &Table) -> Vec<String> {
    let widths = widths(table);
    let fits = |columns: &[usize], gap| {
        widths[0] + columns.iter().map(|&column| gap + widths[column]).sum::<usize>() <= WIDTH
    };
    let all = Vec::from_iter(1..widths.len());
    let gap = if !fits(&all, GAP) && fits(&all, GAP - 1) { GAP - 1 } else { GAP };
    let (mut lines, mut rest) = (Vec::new(), &all[..]);
    while !rest.is_empty() {
        let count = (2..=rest.len()).take_while(|&count| fits(&rest[..count], gap)).count() + 1;
        let (columns, later) = rest.split_at(count);
        lines.push(format!("{BOLD}{}{BOLD:#}", line(&table[0], &widths, columns, gap)));
        lines.extend(table[1..].iter().map(|row| line(row, &widths, columns, gap)));
        lines.extend(later.first().map(|_| String::new()));
        rest = later;
    }
    lines
}

fn widths(table: &Table) -> Vec<usize> {
    let width = |column| {
        table
            .iter()
            .filter_map(|row| row.get(column))
            .map(|cell: &String| cell.chars().count())
            .max()
    };
    (0..table[0].len()).filter_map(width).collect()
}

fn line(row: &[String], widths: &[usize], columns: &[usize], gap: usize) -> String {
    let cell = |&column: &usize| Some(format!("{:>1$}", row.get(column)?, gap + widths[column]));
    format!("{:1$}", row[0], widths[0]) + &columns.iter().filter_map(cell).collect::<String>()
}
