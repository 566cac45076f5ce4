//! Helpers for slices of the input. Parsers keep slices and not offsets, since a slice's address is
//! enough to find its line and column for an error.

use crate::error::count_line_ends;

/// All of `text` up to where `part`, a slice of it, starts.
pub(crate) fn before<'a>(text: &'a str, part: &str) -> &'a str {
    &text[..part.as_ptr() as usize - text.as_ptr() as usize]
}

/// All of `text` from where `part`, a slice of it, starts.
pub(crate) fn onward<'a>(text: &'a str, part: &str) -> &'a str {
    &text[before(text, part).len()..]
}

/// The line of `text` on which `part`, a slice of it, starts, counted from 1.
pub(crate) fn line_number(text: &str, part: &str) -> usize {
    count_line_ends(before(text, part)) + 1
}

/// At most the first `bytes` bytes of `text`, ending at a character boundary.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// The first line of `text` and the rest, without the whitespace between them.
#[inline]
pub(crate) fn split_line(text: &str) -> (&str, &str) {
    // `find` is fast on a long line but slow to start, so a plain loop checks the first few bytes.
    let nearby = text.bytes().take(16).position(|byte| byte == b'\n');
    let (line, below) = text.split_at(nearby.or_else(|| text.find('\n')).unwrap_or(text.len()));
    (line.trim_ascii_end(), below.trim_ascii_start())
}

/// Each line that is not blank, trimmed.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text.trim_ascii_start();
    std::iter::from_fn(move || {
        let line;
        (line, rest) = split_line(rest);
        (!line.is_empty()).then_some(line)
    })
}

/// The line with this index, counted from 0, or an empty slice at the end of `text`.
pub(crate) fn nth_line(text: &str, index: usize) -> &str {
    text.lines().nth(index).unwrap_or(&text[text.len()..])
}
