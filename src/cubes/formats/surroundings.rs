//! What people and programs put around a grid: titles, a line with its size, and `#` remarks.

use super::{AutomatonFile, Comment, Format, Reader, fields, grid};
use crate::error::quoted;
use crate::{Error, text};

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

/// A line such as `7 6`, `6x7` or `7`, which may give the size of what follows.
pub(super) struct Size<'a> {
    pub line: &'a str,
    /// In rising order, as people give rows first or columns first.
    sides: Vec<u64>,
}

/// The first line of `body` if it could be a size, and what follows it.
pub(super) fn split_size(body: &str) -> Option<(Size<'_>, &str)> {
    let (line, below) = text::split_line(body);
    let words = line.split([' ', ',', ';', 'x', '×', '(', ')']).filter(|word| !word.is_empty());
    // `010` is a row.
    let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with('0'));
    let mut sides: Vec<u64> = words.take(3).map(side).collect::<Option<_>>()?;
    sides.sort_unstable();
    (matches!(sides.len(), 1 | 2) && !below.is_empty()).then_some((Size { line, sides }, below))
}

impl Size<'_> {
    /// Whether it gives the rows and columns of `file`, its rows alone, or its number of points.
    pub fn fits(&self, file: &AutomatonFile) -> bool {
        match (&self.sides[..], &sides_of(file)[..]) {
            (sides, _) if file.format == Format::Points => sides == [file.pattern.population()],
            (&[side], &[rows, _]) => side == rows,
            (&[short, long], &[rows, columns]) => {
                (short, long) == (rows.min(columns), rows.max(columns))
            }
            _ => false,
        }
    }

    /// Whether it could also be a row of `0` and `1`.
    pub fn is_like_a_row(&self) -> bool {
        self.line.bytes().all(|byte| b"01 ,;".contains(&byte))
    }

    /// The error for a `file` that it does not fit.
    pub fn mismatch(&self, text: &str, file: &AutomatonFile) -> Error {
        let sides: Vec<String> = sides_of(file).iter().map(u64::to_string).collect();
        let (line, sides) = (quoted(self.line), sides.join(" x "));
        Error::input(format!(
            "{line} is neither a row of the grid below nor its size, which is {sides}"
        ))
        .at(text, self.line)
    }
}

fn sides_of(file: &AutomatonFile) -> Vec<u64> {
    file.frame.iter().map(|side| side.end.abs_diff(side.start)).collect()
}
