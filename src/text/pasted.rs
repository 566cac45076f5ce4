//! Recognises pasted source code, and extracts plain text from it, for both puzzles.

use super::grammar::{Token, parse};
use super::vocabulary::names_points;
use super::{before, head, is_number, nth_line, onward, split_line};
use crate::{Error, Result};

/// The start of pasted data, up to the end of its first row.
#[derive(Default)]
pub(crate) struct FirstRow<'a> {
    /// The kinds of the lists around the first value, as in [`Token::Open`].
    pub brackets: String,
    /// Whether a name or a type says that the data is a set of points.
    pub is_set: bool,
    /// The first value, and whether it is a word or a string.
    pub first: Option<(Token, &'a str)>,
    /// The number of values in the row.
    pub width: usize,
}

impl<'a> FirstRow<'a> {
    pub fn of(body: &'a str) -> Self {
        let mut row = Self::default();
        // The visitor's error only ends the parse. Real errors are found when the data is read.
        let _ = parse(body, body, |token, slice| {
            match token {
                Token::Open(kind) if row.first.is_none() => row.brackets.push(kind),
                Token::Word | Token::String if row.width <= crate::limits::MAX_DIMS => {
                    row.first.get_or_insert((token, slice));
                    row.width += 1;
                    if token == Token::String && !is_number(slice) {
                        return Err(Error::input("the row has ended"));
                    }
                }
                Token::LineEnd if row.first.is_none() => {}
                Token::Name | Token::Comma => {}
                _ => return Err(Error::input("the row has ended")),
            }
            Ok(())
        });
        row.is_set = row.first.is_some_and(|(_, first)| {
            let lines = before(body, first).lines().map(|line| line.split(['#', '/']).next());
            lines.flatten().any(names_points)
        });
        row
    }
}

/// Whether `body` starts as either puzzle's input does. That is the usual case, and needs no parsing.
fn starts_plain(body: &str) -> bool {
    body.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '#' | '.'))
}

/// Whether `body` starts with a list or a string of data. `[1] Glider` and `"Day 17"` are titles.
pub(crate) fn is_source(body: &str) -> bool {
    if starts_plain(body) {
        return false;
    }
    let row = FirstRow::of(body);
    match row.first {
        Some((Token::String, string)) => {
            let letters = head(string, 1000).replace("\\n", "").replace("\\r", "");
            let is_prose = letters.contains(|c: char| c.is_alphabetic() && !"oOxXe".contains(c));
            !is_prose || truth(string).is_some()
        }
        Some((_, word)) => {
            let after = onward(body, word)[word.len()..].trim_start_matches([']', ')', ' ']);
            let is_numbered_title = row.width == 1 && after.starts_with(char::is_alphabetic);
            !row.brackets.is_empty() && !is_numbered_title
        }
        None => false,
    }
}

/// Whether the first line of `body` has brackets, quotes or an assignment.
pub(crate) fn looks_like_code(body: &str) -> bool {
    let line = split_line(body).0;
    !line.starts_with(['#', '.'])
        && (line.contains(['[', '(', '{', '"', '`']) || line.contains(" = "))
}

/// The value of `True`, `false` or NumPy's `np.True_`.
pub(crate) fn truth(word: &str) -> Option<bool> {
    let word = word.strip_prefix("np.").unwrap_or(word).trim_end_matches('_');
    let is = |name| word.eq_ignore_ascii_case(name);
    (is("true") || is("false")).then(|| is("true"))
}

/// A number without the suffix that gives its type: `7` for `7u8`, `7.` or `7.0`.
pub(crate) fn without_type(word: &str) -> &str {
    let (number, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let is_type = matches!(rest, "." | ".0" | "usize")
        || rest.strip_prefix(['u', 'i']).is_some_and(is_number);
    if is_type && !number.is_empty() { number } else { word }
}

/// The contents of the string, if `body` is a whole file of several lines between quotes.
pub(super) fn quoted_file(body: &str) -> Option<&str> {
    if starts_plain(body) {
        return None;
    }
    let mut file = None;
    let parsed = parse(body, body, |token, slice| {
        match token {
            Token::String if file.is_none() && slice.contains('\n') => file = Some(slice),
            Token::Word | Token::String => return Err(Error::input("it is not one file")),
            _ => {}
        }
        Ok(())
    });
    let file = parsed.ok().and(file)?;
    let file = file.strip_prefix("\\\n").unwrap_or(file);
    (!file.contains('\\')).then(|| file.trim_ascii())
}

/// The lines of a string. Each ends at a real line end or at the escape `\n`.
pub(crate) fn lines_of_string(string: &str) -> impl Iterator<Item = &str> {
    let parts = string.strip_suffix("\\n").unwrap_or(string).split("\\n").map(|part| {
        // A backslash at the end of a line only continues the string.
        let part = part.strip_prefix("\\\n").map_or(part, str::trim_ascii_start);
        part.strip_suffix("\\r").unwrap_or(part)
    });
    parts.flat_map(|part| part.split('\n'))
}

/// Turns the code in `body`, a slice of `text`, into plain lines of numbers, and calls `read` on them.
/// The place of any error is translated back into `text`.
pub(crate) fn read_as_lines<T>(
    text: &str,
    body: &str,
    read: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    let plain = plain_lines(text, body)?;
    if let Some(line) = body.lines().find(|line| line.contains("bool") || names_points(line)) {
        let error = Error::input("this code changes the order or the values of the numbers");
        return Err(error.at(text, line));
    }
    read(&plain).map_err(|error: Error| {
        let Some(place) = error.place() else { return error };
        let line = nth_line(&plain, place.line - 1);
        let column: usize = line.chars().take(place.column - 1).map(char::len_utf8).sum();
        let offset = head(text, before(&plain, line).len() + column).len();
        error.at(text, &text[offset..])
    })
}

/// Makes a line of each innermost list or string, with a blank line after each list of those and before
/// each name. Every value keeps its offset in `text`, so that an error can be placed there.
fn plain_lines(text: &str, body: &str) -> Result<String> {
    let mut plain = vec![b' '; text.len()];
    let mut put = |place: &str, part: &str| {
        plain[before(text, place).len()..][..part.len()].copy_from_slice(part.as_bytes());
    };
    // A comma is kept only between values, or where a line of them continues on the next.
    let (mut comma, mut is_line_ended) = (None, false);
    let (mut depth, mut previous, mut has_draws) = (0, (Token::LineEnd, body), false);
    parse(text, body, |token, slice| {
        match token {
            Token::Open(_) => depth += 1,
            Token::Name => put(slice, "\n"),
            Token::Comma => comma = Some(slice).filter(|_| !is_line_ended),
            Token::LineEnd if is_line_ended => is_line_ended = false,
            Token::Close => {
                put(slice, "\n");
                (comma, is_line_ended, depth) = (None, true, depth - 1);
            }
            Token::String if !is_number(slice) => {
                for line in lines_of_string(slice) {
                    put(line, line);
                    put(&line[line.len()..], "\n");
                }
                is_line_ended = true;
            }
            Token::Word | Token::String | Token::LineEnd => {
                // In one flat list of boards, only the line ends show the rows.
                if has_draws && depth == 1 && previous.0 == Token::Word {
                    let gap = before(onward(text, previous.1), slice);
                    gap.matches('\n').for_each(|end| put(end, end));
                }
                comma.take().inspect(|comma| put(comma, comma));
                put(slice, without_type(slice));
                is_line_ended = false;
            }
        }
        has_draws |= depth == 0 && !matches!(token, Token::Name);
        if token != Token::Comma {
            previous = (token, slice);
        }
        Ok(())
    })?;
    Ok(String::from_utf8(plain).expect("whole characters were copied"))
}
