//! Reads what may surround a grid: titles, a line with its size, and `#` comments.

use super::{Comment, Format, Reader, fields, titles};
use crate::cubes::Pattern;
use crate::error::quoted;
use crate::{Error, Result, text};

/// Records any rule in a title, and that a save would lose the lines outside `body`.
pub(super) fn read(reader: &mut Reader, body: &str) {
    let above = text::before(reader.text, body);
    let below = text::onward(reader.text, body)[body.len()..].trim_ascii();
    for line in text::filled_lines(above).chain(text::filled_lines(below)) {
        reader.note_lost_on_save("this line", line);
        reader.read_rule_label(line);
    }
    if let Some(at) = reader.text.find(char::REPLACEMENT_CHARACTER) {
        let line = text::line_number(reader.text, &reader.text[at..]);
        let what = format!("a character on line {line}, which is not UTF-8");
        reader.file.lost_on_save.get_or_insert(super::file::would_lose(&what));
    }
}

/// Returns `body` without the header and footer that NumPy's `savetxt` writes, which are kept as
/// comments. Next to a grid drawn in `#`, such a line must have words, or it is a row.
pub(super) fn without_comments<'a>(reader: &mut Reader, body: &'a str) -> &'a str {
    if !body.contains(' ') {
        return body;
    }
    let is_row = |line: &str| {
        let is_drawn = line.contains(['.', '-'])
            && !line.contains(char::is_alphanumeric)
            && !line.starts_with("# --");
        is_drawn || (!line.starts_with("# ") && titles::has_missing_value(line))
    };
    let (header, below) = fields::split_comments(body);
    let below_size = if size(below).is_some() { text::split_line(below).1 } else { below };
    let has_numbers = text::starts_with_numbers(below_size) && !header.lines().any(is_row);
    let mut cells = if has_numbers { below } else { body };
    while let Some((above, last)) = cells.rsplit_once('\n') {
        let last = last.trim_ascii_start();
        let is_words = || text::is_title(last) && !titles::is_damaged_row(last, cells);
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

/// A line such as `7 6`, `6x7` or `7` above the cells, and the numbers in it.
type Size<'a> = (&'a str, Vec<u64>);

/// The first line of `body`, if it has up to three positive numbers and is not like the line below.
pub(super) fn size(body: &str) -> Option<Size<'_>> {
    let (line, below) = text::split_line(text::head(body, 1 << 16));
    let words = line.split([' ', ',', ';', 'x', '×', '(', ')']).filter(|word| !word.is_empty());
    // `010` is a row.
    let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with('0'));
    let sides: Vec<u64> = words.take(4).map(side).collect::<Option<_>>()?;
    let next = text::split_line(below).0;
    let is_binary = |row: &str| row.bytes().all(|digit| matches!(digit, b'0' | b'1'));
    let is_cell = |value| matches!(value, "0" | "1" | "");
    let values = titles::fields(next.split('#').next().unwrap_or_default());
    let has_numbers = next.contains(char::is_numeric) && !next.contains('[');
    // More than four pairs of 0 and 1 must repeat, so they are a grid and not points.
    let has_pairs = || below.lines().count() > 4 && below.split([' ', ',', '\n']).all(is_cell);
    let is_row = match sides.len() {
        1 => is_binary(line) && has_numbers && next.len() == line.len(),
        2 if sides.contains(&2) && has_pairs() => false,
        _ if line.starts_with('(') => next.starts_with('('),
        count => count > 3 || (has_numbers && values.len() == count && !line.contains(['x', '×'])),
    };
    (!is_row && !sides.is_empty() && !next.is_empty()).then_some((line, sides))
}

/// Checks that a size is the grid's shape in either order, its number of rows, or the number of points.
pub(super) fn check_size(reader: &Reader, (line, sides): Size, pattern: &Pattern) -> Result<()> {
    let shape: Vec<u64> = match reader.file.format {
        Format::Points => vec![pattern.population()],
        _ => reader.file.frame.sides().collect(),
    };
    if sides == shape || sides.iter().rev().eq(&shape) || shape.get(..1) == Some(&sides) {
        return Ok(());
    }
    let (found, shape) =
        (quoted(line), Vec::from_iter(shape.iter().map(u64::to_string)).join(" x "));
    let cause = format!("{found} is neither like the rows below nor their size, which is {shape}");
    Err(Error::input(cause).at(reader.text, line))
}
