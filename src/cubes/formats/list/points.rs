//! A list of the live cells' coordinates, with x first unless a header says otherwise.
//!
//! ```text
//! 1 0        x,y,z        [(1, 0, 0), (2, 1, 0)]
//! 2 1        1,0,0
//! ```

use std::collections::HashSet;

use ndarray::{Array2, Axis, s};

use super::nest::Lists;
use super::number;
use crate::cubes::formats::{Format, Reader, Spec};
use crate::cubes::{Pattern, check_dims};
use crate::error::{expected, quoted};
use crate::limits::{self, MAX_DIMS};
use crate::{Error, Note, Remedy, Result, Skipped, text};

pub static SPEC: Spec = Spec {
    name: "points",
    dims: 2..=MAX_DIMS,
    // Without a header, only their values tell points from a grid, so the reader of lists decides.
    read: Some((has_header, read_table)),
    ..Spec::DEFAULT
};

const ONLY_AXES: &str = "only the axes `x`, `y`, `z` and `w` as columns, each once";
const UNDER_A_HEADER: &str = "if these are points, put each on its own line, under `x,y`";

/// The axis that a column's name, such as `y` or `cell_y`, stands for. Axes are counted from x.
fn axis(name: &str) -> Option<usize> {
    let names: [&[&str]; 4] = [&["x", "col", "column"], &["y", "row"], &["z"], &["w"]];
    let has = |known: &&str| name.split(['_', ' ']).any(|word| word.eq_ignore_ascii_case(known));
    names.iter().position(|names| names.iter().any(has))
}

/// The names in a header, which may be quoted, or follow the `#` that NumPy's `savetxt` writes.
fn column_names(header: &str) -> Vec<&str> {
    let header = header.trim_start_matches(['#', ' ']).trim_end_matches([',', ';']);
    let names = match header.contains([',', ';']) {
        true => Vec::from_iter(header.split([',', ';'])),
        false => Vec::from_iter(header.split_ascii_whitespace()),
    };
    names.into_iter().map(|name| name.trim_matches(['"', ' '])).collect()
}

/// Whether `body` starts with a line that names the columns x and y, and so is no title.
pub(super) fn has_header(body: &str) -> bool {
    let (line, below) = text::split_line(text::head(body, 1000));
    let has = |wanted| column_names(line).iter().any(|name| axis(name) == Some(wanted));
    let columns = |line| column_names(line).len();
    line.contains(char::is_alphabetic)
        && has(0)
        && has(1)
        && (line.contains(',') || columns(line) <= columns(text::split_line(below).0) + 1)
}

fn read_table(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (header, rows) = text::split_line(body);
    // A spreadsheet writes only separators for its empty rows.
    let rows = rows.trim_end_matches([',', ';', ' ', '\n']);
    let table = coordinates(reader, &Lists::new(reader.text, rows))?;
    // pandas and R write an index in an unnamed first column. When they print a table, they indent
    // the header over that column.
    let mut names = column_names(header);
    let is_indented = text::before(reader.text, header).ends_with(' ') && !header.contains(',');
    let is_unnamed = ["", "Unnamed: 0"].contains(&names[0]);
    names.drain(..usize::from(is_unnamed));
    let first = usize::from(is_unnamed || (is_indented && table.ncols() == names.len() + 1));

    let mut columns = vec![None; names.len()];
    for (column, &name) in (first..).zip(&names) {
        let free = axis(name).and_then(|axis| columns.get_mut(axis)).filter(|it| it.is_none());
        *free.ok_or_else(|| reader.expected(ONLY_AXES, name))? = Some(column);
    }
    if table.ncols() != first + names.len() {
        let what = format!("one number for each column of {}", quoted(header));
        return Err(reader.expected(&what, text::split_line(rows).0));
    }
    to_pattern(reader, &table, columns.into_iter().flatten().collect())
}

/// Whether the innermost lists are tuples, and any list around them is not.
pub(super) fn has_tuples(lists: &Lists) -> bool {
    matches!(&*lists.first_row.brackets, "(" | "[(" | "{(") && lists.is_matrix()
}

/// Whether the rows are points whatever their values: a set, or a list of pairs.
pub(super) fn are_certain(lists: &Lists) -> bool {
    let row = &lists.first_row;
    row.is_set || row.brackets == "{(" || (has_tuples(lists) && row.width == 2)
}

/// Whether the rows are points if their values are not all 0 and 1: two columns, short tuples, or as
/// many columns as the run has dimensions.
pub(super) fn are_possible(reader: &Reader, lists: &Lists) -> bool {
    let (width, dims) = (lists.first_row.width, reader.options.dims);
    lists.is_matrix() && (width == 2 || (has_tuples(lists) && width <= 4) || dims == Some(width))
}

/// Reads a matrix as points, after reading it as a grid gave the error `as_grid`.
pub(super) fn read_if_meant(reader: &mut Reader, lists: &Lists, as_grid: Error) -> Result<Pattern> {
    let dims = lists.first_row.width;
    if dims > 2 && !(has_tuples(lists) && are_possible(reader, lists)) {
        let Ok(table) = coordinates(reader, lists) else { return Err(as_grid) };
        // A grid of -1 and 1 has two different values, and a grid with a typo has three.
        let values = HashSet::<_>::from_iter(table.iter().take(1 << 16));
        if reader.options.dims != Some(dims) || values.len() <= 2 {
            return Err(as_grid.with_remedies(match table.nrows() {
                _ if has_tuples(lists) && values.len() > 2 => Some(Remedy::ReadAsPoints(dims)),
                _ if values.len() < 4 => None,
                1 => Some(Remedy::Edit(UNDER_A_HEADER.into())),
                _ => (dims <= 4).then_some(Remedy::ReadAsPoints(dims)),
            }));
        }
        if table.iter().all(|value| (0..reader.states() as i64).contains(value)) {
            return Err(ambiguous(reader, lists, "a row of the rule's states"));
        }
    }
    read(reader, lists, Some(as_grid))
}

/// Reads rows that have no header as points. If they could have been a grid, `as_grid` is the error
/// that reading them as one gave.
pub(super) fn read(reader: &mut Reader, lists: &Lists, as_grid: Option<Error>) -> Result<Pattern> {
    let table = coordinates(reader, lists)?;
    let others = Vec::from_iter(table.iter().copied().filter(|it| !(0..=1).contains(it)).take(2));
    let has_one_typo = others.len() == 1 && others[0] >= 10;
    if let Some(error) = as_grid.as_ref().filter(|_| has_one_typo || table.ncols() < 2) {
        return Err(error.clone().with_help(UNDER_A_HEADER));
    }
    check_dims(table.ncols()).map_err(|error| error.at(reader.text, lists.body))?;
    // A title with a name for each column is a header, whose names are not those of axes.
    let above = text::before(reader.text, lists.body).trim_ascii_end().lines().next_back();
    if let Some(line) = above.filter(|line| !line.contains([':', '=']))
        && column_names(line).len() == table.ncols()
        && (line.contains([',', ';']) || table.ncols() > 2)
        && lists.depth == 0
    {
        return Err(reader.expected(ONLY_AXES, column_names(line)[0]));
    }
    let (first, rest) = (table.row(0), table.slice(s![1.., ..]));
    let largest = rest.fold_axis(Axis(0), 0, |most, &value| value.max(*most));
    // A size may give the sides in either order, or give one side and the number of points.
    let is_size = first.iter().zip(&largest).all(|(side, most)| side >= most)
        || first.iter().rev().zip(&largest).all(|(side, most)| side > most)
        || (first[1] == rest.nrows() as i64 && largest.iter().all(|&most| most <= first[0]));
    let is_bare = lists.depth == 0 || (lists.depth == 1 && rest.is_empty());
    let is_size_line = |note: &Note| matches!(note, Note::Skipped { what: Skipped::Size, .. });
    if is_bare && !reader.file.notes.iter().any(is_size_line) {
        if first.iter().copied().eq(0..first.len() as i64) {
            return Err(ambiguous(reader, lists, "the header that pandas writes"));
        } else if is_size && first.iter().all(|&side| side > 0) {
            return Err(ambiguous(reader, lists, "a size"));
        }
    }
    let pattern = to_pattern(reader, &table, (0..table.ncols()).collect())?;
    match as_grid.filter(|_| pattern.population() < table.nrows() as u64) {
        Some(error) => Err(error.with_help("if each row is a point, delete those given twice")),
        None => Ok(pattern),
    }
}

/// The error for a first row that could be a point or have this other `meaning`.
fn ambiguous(reader: &Reader, lists: &Lists, meaning: &str) -> Error {
    let line = text::split_line(lists.body).0;
    let header = ["x", "y", "z", "w"][..lists.first_row.width.min(4)].join(",");
    Error::input(format!("cannot tell whether {} is a point or {meaning}", quoted(line)))
        .with_help(format!("for points, put `{header}` above them in place of any size or header"))
        .at(reader.text, line)
}

/// The whole numbers in `lists`, with one row for each point.
fn coordinates(reader: &Reader, lists: &Lists) -> Result<Array2<i64>> {
    /// Beyond this, floats skip whole numbers.
    const EXACT: f64 = (1u64 << 53) as f64;
    // At worst, every two bytes of text become a number of eight.
    let bytes = 4.0 * lists.body.len() as f64;
    limits::check_memory("reading these points", bytes, reader.options.max_memory)?;
    if !lists.is_matrix() || lists.body.contains("bool") {
        return Err(reader.expected("points, each a list of whole numbers", lists.body));
    }
    let table = lists.to_array(|item| {
        // `savetxt` writes whole numbers as floats.
        let whole = || number(item).filter(|value| value.fract() == 0.0 && value.abs() < EXACT);
        let value = item.parse().ok().or_else(|| whole().map(|value| value as i64));
        value.ok_or_else(|| expected("a cell that is 0 or 1, or a whole coordinate", item))
    })?;
    Ok(table.into_dimensionality().expect("the lists are a matrix"))
}

/// The pattern of the points in `table`. `columns` gives the column of each axis, starting with x.
fn to_pattern(reader: &mut Reader, table: &Array2<i64>, columns: Vec<usize>) -> Result<Pattern> {
    let (mut cells, mut row) = (reader.builder(columns.len()), Vec::new());
    for point in table.rows() {
        // The axes of a pattern are in the order of an array's, with x last.
        row.splice(.., columns[1..].iter().rev().map(|&column| point[column]));
        cells.run(&row, point[columns[0]], 1)?;
    }
    (reader.file.format, reader.is_placed) = (Format::Points, true);
    Ok(cells.finish())
}
