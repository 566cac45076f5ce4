//! The puzzle's grid: rows of `#` and `.`, or of `1` and `0`.

use super::{Read, Reader, Spec, picture};
use crate::Remedy;
use crate::cubes::Pattern;
use crate::cubes::builder::Builder;
use crate::error::{counted, quoted};
use crate::{Error, Result, text};

pub(super) const SPEC: Spec = Spec {
    name: "grid",
    extension: None,
    dims: 2..=2,
    keeps_rule: false,
    // It gets what no other format claims.
    read: Read::Text { claims: |_| false, read },
    write: None,
};

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let mut cells = reader.builder(2);
    match read_rows(reader.text, body, &mut [0], 0, &mut cells) {
        Ok(_) => Ok(cells.finish()),
        Err(_) if text::looks_like_bingo(body) => {
            Err(Error::input("this looks like a bingo game, not a grid of cubes")
                .with_remedies([Remedy::ReadAsBingo]))
        }
        Err(error) => Err(error),
    }
}

/// A line of the grid, and the number of cells in it.
#[derive(Clone, Copy)]
struct Row<'a> {
    line: &'a str,
    width: usize,
}

/// Reads the rectangle in `body`, whose first cell lies in `row` at `left`. The last of `row` is y.
/// Returns the rectangle's width and height.
pub(super) fn read_rows(
    text: &str,
    body: &str,
    row: &mut [i64],
    left: i64,
    cells: &mut Builder,
) -> Result<(usize, usize)> {
    let symbols = if body.starts_with(['0', '1']) { ['1', '0'] } else { ['#', '.'] };
    let (mut first, mut height) = (None, 0);
    let (mut first_gap, mut has_adjacent_rows, mut gap) = (None, false, None);
    let mut lines = body.split('\n').map(str::trim_ascii);
    while let Some(line) = lines.next() {
        if line.is_empty() {
            gap = gap.or(Some(line));
            continue;
        }
        let this = Row { line, width: read_row(text, line, symbols, row, left, cells)? };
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
    let (mut start, mut width, mut separated, mut bits) = (plain, plain, 0, 0);
    let rest = &line[plain..];
    for (at, symbol) in rest.char_indices() {
        if symbol == live || symbol == dead {
            bits |= u64::from(symbol == live) << (width - start);
            width += 1;
        } else if symbol == '…' && dead == '.' {
            width += 3;
        } else if matches!(symbol, ',' | ';') && width > separated {
            // A second one in a row would be a spreadsheet's empty cell.
            separated = width;
        } else if symbol != ' ' {
            let found = quoted(&symbol.to_string());
            return Err(Error::input(format!("expected `{live}` or `{dead}`, found {found}"))
                .at(text, &rest[at..]));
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
    /// Markdown has no deeper heading.
    const MOST_HASHES: usize = 6;
    let heading = line.trim_start_matches('#').strip_prefix(' ').filter(|rest| {
        line.len() - rest.len() <= MOST_HASHES + 1 && rest.starts_with(char::is_alphabetic)
    });
    let line = heading.unwrap_or(line);
    let symbols = if below.starts_with(['0', '1']) { "01" } else { "#.…" };
    let cells = line.chars().filter(|&c| symbols.contains(c)).count();
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    let packed = |line: &str| line.replace([' ', ',', ';'], "").replace('…', "...");
    let next = below.lines().next().unwrap_or_default().trim_end();
    let (width, is_as_long) =
        (packed(next).chars().count(), line.chars().count() == next.chars().count());
    let is_one_word = !line.contains(' ');
    // A row among words, as in `My input: .#.` or `.#. first row`. Five cells together are no prose.
    let holds_row =
        packed(line).split(|c| !symbols.contains(c)).any(|run| run.len() >= width.clamp(3, 5));
    cells > letters || holds_row || (cells > 0 && is_one_word && (cells == letters || is_as_long))
}
