//! What people and programs put around a grid: titles, a line with its size, and `#` remarks.

use super::{AutomatonFile, Comment, Format, Reader, fields, grid};
use crate::error::quoted;
use crate::{Error, Result, text};

/// Follows a rule that a title gives, and records what a save would lose of all but `body`.
pub(super) fn read(reader: &mut Reader, body: &str) {
    let above = text::before(reader.text, body);
    let below = text::onward(reader.text, body)[body.len()..].trim_ascii();
    for line in text::filled_lines(above).chain(text::filled_lines(below)) {
        reader.cannot_keep("this line", line);
        reader.rules.read_label(reader.text, line);
    }
    if let Some(at) = reader.text.find(char::REPLACEMENT_CHARACTER) {
        let line = text::line_number(reader.text, &reader.text[at..]);
        let cause = format!(
            "a save over this file would lose a character on line {line}, which is not UTF-8"
        );
        reader.unkept.get_or_insert(Error::setup(cause).with_help("save it under another name"));
    }
}

/// `body` without the header and the footer that NumPy's `savetxt` writes, which become comments.
/// Around a grid of `#`, only words tell such a line from a row.
pub(super) fn without_remarks<'a>(reader: &mut Reader, body: &'a str) -> &'a str {
    if !body.contains(' ') {
        return body;
    }
    let is_row = |line: &str| line.contains('.') && !line.contains(char::is_alphanumeric);
    let (header, below) = fields::split_comments(body);
    let has_numbers = text::starts_with_numbers(below) && !text::lines(header).any(is_row);
    let mut cells = if has_numbers { below } else { body };
    while let Some((above, last)) = cells.rsplit_once('\n') {
        let last = last.trim_ascii_start();
        let is_words = || text::is_title(last) && !grid::is_damaged_row(last, cells);
        if !last.starts_with('#') || is_row(last) || !(has_numbers || is_words()) {
            break;
        }
        cells = above.trim_ascii_end();
    }
    let footer = &text::onward(body, cells)[cells.len()..];
    for line in text::filled_lines(text::before(body, cells)).chain(text::filled_lines(footer)) {
        reader.keep_comment(&line[1..], Comment::from_labelled);
    }
    cells
}

/// The sides in a `line` such as `7 6`, `6x7` or `7`, which may give the size of what follows.
pub(super) fn size(line: &str) -> Option<Vec<u64>> {
    let words = line.split([' ', ',', ';', 'x', '×', '(', ')']).filter(|word| !word.is_empty());
    // `010` is a row.
    let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with('0'));
    let sides: Vec<u64> = words.take(3).map(side).collect::<Option<_>>()?;
    matches!(sides.len(), 1 | 2).then_some(sides)
}

/// Checks that the `size` in `line` gives the rows and columns of `file` in either order, its rows
/// alone, or its number of points.
pub(super) fn check_size(line: &str, size: &[u64], file: &AutomatonFile) -> Result<()> {
    let sides: Vec<u64> = file.frame.iter().map(|side| side.end.abs_diff(side.start)).collect();
    let fits = match sides[..] {
        _ if file.format == Format::Points => size == [file.pattern.population()],
        [rows, columns] => size == [rows, columns] || size == [columns, rows] || size == [rows],
        _ => false,
    };
    if fits {
        return Ok(());
    }
    let (line, sides) =
        (quoted(line), Vec::from_iter(sides.iter().map(u64::to_string)).join(" x "));
    Err(Error::input(format!(
        "{line} is neither a row of the grid below nor its size, which is {sides}"
    )))
}
