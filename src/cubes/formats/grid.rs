//! The puzzle's grid: rows of `#` and `.`, or of `1` and `0`.

use super::writing::{Rectangle, check_size};
use super::{Read, Reader, Saving, Spec, picture};
use crate::cubes::Pattern;
use crate::cubes::model::builder::Builder;
use crate::error::{counted, expected};
use crate::{Error, Remedy, Result, text};

pub(super) const SPEC: Spec = Spec {
    name: "grid",
    extension: None,
    dims: 2..=2,
    keeps: &[],
    // It gets what no other format claims.
    read: Read::Text { claims: |_| false, read },
    write: Some(write),
    beyond_golly: |_| None,
};

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let mut cells = reader.builder(2);
    match read_rows(reader.text, body, &mut [0], 0, &mut cells, None) {
        Ok((width, height)) => {
            reader.set_frame(&[0, 0], &[height as u64, width as u64]);
            Ok(cells.finish())
        }
        Err(_) if text::looks_like_bingo(body) => {
            Err(Error::input("this looks like a bingo game, not a grid of cubes")
                .with_remedies([Remedy::ReadAsBingo]))
        }
        Err(error) => Err(error),
    }
}

/// The whole frame, with any dead rows and columns at its edges.
fn write(file: &Saving) -> Result<Vec<u8>> {
    let mut rectangle = Rectangle::of(&file.drawn_box());
    // An empty file would not be read back.
    (rectangle.width, rectangle.height) = (rectangle.width.max(1), rectangle.height.max(1));
    check_size(rectangle.bytes())?;
    let mut out = Vec::new();
    rectangle.draw(file.pattern.strips(), b'#', &mut out);
    Ok(out)
}

/// A line of the grid, and the number of cells in it.
#[derive(Clone, Copy)]
struct Row<'a> {
    line: &'a str,
    width: usize,
}

/// Adds the cells of a line of the text, which start in a row at some x, and returns how many they are.
pub(super) type ReadRow = fn(&str, &str, &[i64], i64, &mut Builder) -> Result<usize>;

/// Reads the rectangle in `body`, whose first cell lies in `row` at `left`. The last of `row` is y.
/// Returns the rectangle's width and height. `other` reads rows that are not of two states.
pub(super) fn read_rows(
    text: &str,
    body: &str,
    row: &mut [i64],
    left: i64,
    cells: &mut Builder,
    other: Option<ReadRow>,
) -> Result<(usize, usize)> {
    let symbols = if body.starts_with(['0', '1']) { ['1', '0'] } else { ['#', '.'] };
    let (mut first, mut height) = (None, 0);
    let (mut first_gap, mut has_adjacent_rows, mut gap) = (None, false, None);
    let mut lines = text::lines(body).map(str::trim_ascii);
    while let Some(line) = lines.next() {
        if line.is_empty() {
            gap = gap.or(Some(line));
            continue;
        }
        let width = match other {
            Some(read_row) => read_row(text, line, row, left, cells)?,
            None => read_row(text, line, symbols, row, left, cells)?,
        };
        let this = Row { line, width };
        let first = *first.get_or_insert(this);
        if this.width != first.width {
            // The first row is to blame if the second and third agree.
            let third = lines.find(|line| !line.is_empty()).filter(|_| height == 1);
            let is_outvoted = third.is_some_and(|third| third.len() == line.len());
            let (odd, usual) = if is_outvoted { (first, this) } else { (this, first) };
            return Err(uneven(text, odd, usual));
        }
        has_adjacent_rows |= height > 0 && gap.is_none();
        first_gap = first_gap.or(gap.take());
        *row.last_mut().expect("a row has a y") += 1;
        height += 1;
    }
    match first_gap {
        Some(gap) if has_adjacent_rows => {
            Err(Error::input("expected a row, found a blank line inside the grid").at(text, gap))
        }
        _ => Ok((first.map_or(0, |first| first.width), height)),
    }
}

/// Adds the live cells of one row, and returns its width.
fn read_row(
    text: &str,
    line: &str,
    [live, dead]: [char; 2],
    row: &[i64],
    left: i64,
    cells: &mut Builder,
) -> Result<usize> {
    let plain = picture::read_plain_start(line, [live as u8, dead as u8], row, left, cells)?;
    // The other cells gather in `bits`, whose lowest is the cell at `start`.
    let (mut start, mut width, mut bits) = (plain, plain, 0);
    let mut width_at_comma = 0;
    let rest = &line[plain..];
    for (at, symbol) in rest.char_indices() {
        if symbol == live || symbol == dead {
            bits |= u64::from(symbol == live) << (width - start);
            width += 1;
        } else if symbol == '…' && dead == '.' {
            width += 3;
        } else if matches!(symbol, ',' | ';') && width > width_at_comma {
            // A second one in a row would be a spreadsheet's empty cell.
            width_at_comma = width;
        } else if symbol != ' ' {
            let found = &rest[at..at + symbol.len_utf8()];
            return Err(expected(&format!("`{live}` or `{dead}`"), found).at(text, found));
        }
        if width - start >= 64 {
            cells.word(row, left + start as i64, std::mem::take(&mut bits))?;
            start = width;
        }
    }
    if width < line.len() {
        picture::check_separators(text, line)?;
    }
    cells.word(row, left + start as i64, bits)?;
    Ok(width)
}

fn uneven(text: &str, odd: Row, usual: Row) -> Error {
    let (expected, found) = (counted(usual.width, "cell"), odd.width);
    Error::input(format!("expected {expected} as in the other rows, found {found}"))
        .at(text, &odd.line[odd.line.len()..])
}

/// Whether `line`, which has a word in it, is still more like the row `below` than like a title.
pub(super) fn is_damaged_row(line: &str, below: &str) -> bool {
    let line = without_heading_marks(line);
    let next = text::split_line(text::head(below, 1 << 20)).0;
    let symbols = if next.starts_with(['0', '1']) { "01" } else { "#.…" };
    let cells = line.chars().filter(|&c| symbols.contains(c)).count();
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();

    // A row among words, as in `My input: .#.` or `.#. first row`. Five cells together are no prose.
    let width = without_separators(next).chars().count();
    let is_row = |run: &str| run.len() >= width.clamp(3, 5);
    let holds_row = without_separators(line).split(|c| !symbols.contains(c)).any(is_row);

    let is_as_long = line.chars().count() == next.chars().count();
    let is_spoilt_row = cells > 0 && !line.contains(' ') && (cells == letters || is_as_long);
    cells > letters || holds_row || is_spoilt_row
}

/// The words of a Markdown heading, or else all of `line`.
fn without_heading_marks(line: &str) -> &str {
    /// Markdown has no deeper heading.
    const MOST_HASHES: usize = 6;
    let after_hashes = line.trim_start_matches('#');
    let hashes = line.len() - after_hashes.len();
    match after_hashes.strip_prefix(' ') {
        Some(words) if hashes <= MOST_HASHES && words.starts_with(char::is_alphabetic) => words,
        _ => line,
    }
}

fn without_separators(line: &str) -> String {
    line.replace([' ', ',', ';'], "").replace('…', "...")
}
