//! The puzzle's grid: rows of `#` and `.`, or of `1` and `0`.

use super::rows::RowReader;
use super::writing::{Rectangle, check_size};
use super::{AutomatonFile, Reader, Spec};
use crate::cubes::Pattern;
use crate::cubes::model::builder::pack;
use crate::error::counted;
use crate::{Error, Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "grid",
    // This format is the fallback for text that no other recognises.
    read: Some((|_| false, read)),
    write: Some(write),
    ..Spec::DEFAULT
};

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (mut cells, mut rows) = (reader.builder(2), RowReader::for_grid(body));
    let size = read_rectangle(reader.text, body, |line, y| {
        rows.read_row(reader, line, &[y], 0, &mut cells)
    });
    // If rows differ in width, spaces written for dead cells are the more likely cause.
    if !rows.has_dead_cells || size.is_ok() {
        rows.check_spaces(reader)?;
    }
    let [height, width] = size?;
    if !rows.has_dead_cells && body.lines().count() as u64 > height {
        refuse_blank_lines(reader.text, body)?;
    }
    reader.set_frame(&[0, 0], &[height, width]);
    Ok(cells.finish())
}

/// Reads a grid that is nothing but equally long lines of `#` and `.`, with at least one `#`. No other
/// format looks like that, so none has to be ruled out. Anything else gives `None`.
pub(super) fn read_plain(reader: &mut Reader, bytes: &[u8]) -> Option<Pattern> {
    let is_cell = |&byte: &u8| (byte == b'#') | (byte == b'.');
    let width = bytes.iter().take_while(|byte| is_cell(byte)).count();
    let (mut cells, lines) = (reader.builder(2), bytes.chunks(width + 1));
    let height = lines.len();
    for (y, line) in (0..).zip(lines) {
        let (row, b"\n" | b"") = line.split_at_checked(width)? else { return None };
        if !row.iter().fold(width > 0, |all, byte| all & is_cell(byte)) {
            return None;
        }
        for (x, word) in (0..).step_by(64).zip(row.chunks(64)) {
            cells.word(&[y], x, pack(word.iter().map(|&byte| byte == b'#'))).ok()?;
        }
    }
    reader.set_frame(&[0, 0], &[height as u64, width as u64]);
    Some(cells.finish()).filter(|pattern| pattern.population() > 0)
}

/// The whole frame, with any dead rows and columns at its edges.
fn write(file: &AutomatonFile) -> Result<Vec<u8>> {
    let mut rectangle = Rectangle::of(&file.drawn_box());
    // An empty file would not be read back.
    (rectangle.width, rectangle.height) = (rectangle.width.max(1), rectangle.height.max(1));
    check_size(rectangle.bytes())?;
    let mut out = Vec::new();
    rectangle.draw(file.pattern.strips(), b'#', &mut out);
    Ok(out)
}

/// Calls `read_row` with each row of `body` and its y, and checks that the widths it returns are
/// equal. Returns the height and the width.
pub(super) fn read_rectangle<'a>(
    text: &str,
    body: &'a str,
    mut read_row: impl FnMut(&'a str, i64) -> Result<i64>,
) -> Result<[u64; 2]> {
    let (mut first, mut height, mut bytes) = (None, 0, 0);
    for line in text::filled_lines(body) {
        let width = read_row(line, height)?;
        let usual = *first.get_or_insert(width) as usize;
        if width as usize != usual {
            let end = &line[line.len()..];
            check_blank_lines(text, text::before(body, end))?;
            let usual = counted(usual, "cell");
            let cause = format!("expected {usual} as in the first row, found {width}");
            return Err(Error::input(cause).at(text, end));
        }
        (height, bytes) = (height + 1, bytes + line.len() + 1);
    }
    if bytes <= body.len() {
        check_blank_lines(text, body)?;
    }
    Ok([height as u64, first.unwrap_or(0) as u64])
}

/// Refuses blank lines within `body`, unless the same number follow every row.
pub(super) fn check_blank_lines(text: &str, body: &str) -> Result<()> {
    let (mut narrowest, mut widest, mut gap) = (usize::MAX, (0, body), (0, body));
    for line in body.lines().skip(1) {
        if line.trim_ascii().is_empty() {
            gap = (gap.0 + 1, if gap.0 == 0 { line } else { gap.1 });
        } else {
            narrowest = narrowest.min(gap.0);
            widest = if gap.0 > widest.0 { gap } else { widest };
            gap.0 = 0;
        }
    }
    if narrowest < widest.0 {
        refuse_blank_lines(text, text::onward(body, widest.1))?;
    }
    Ok(())
}

/// Refuses the first blank line in `body`, if there is one.
pub(super) fn refuse_blank_lines(text: &str, body: &str) -> Result<()> {
    let Some(blank) = body.lines().find(|it| it.trim_ascii().is_empty()) else { return Ok(()) };
    let cause =
        "cannot tell whether this blank line is a dead row, spacing, or the start of a second grid";
    let advice = "write a dead row as cells, delete the line, or keep one grid";
    Err(Error::input(cause).with_help(advice).at(text, blank))
}

/// The error for the start of a second grid.
pub(super) fn second_grid() -> Error {
    Error::input("a second grid starts here, and a file holds one").with_help("keep one of them")
}
