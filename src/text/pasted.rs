//! What both puzzles do with the tokens of source code: recognise them, and get plain text out.

use super::source::{Token, Tokens};
use super::{before, head, is_number, nth_line, split_line};
use crate::{Error, Result};

/// The tokens of `body` that are not names or punctuation. One that cannot be read is an empty word.
fn values(body: &str) -> impl Iterator<Item = (Token, &str)> {
    let tokens = Tokens::new(body, body).map(|token| token.unwrap_or((Token::Word, "")));
    tokens.filter(|(token, _)| !matches!(token, Token::Name | Token::Comma | Token::LineEnd))
}

/// Whether `body` starts as either puzzle's input does, which is the usual case and needs no tokens.
fn starts_plain(body: &str) -> bool {
    body.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '#' | '.'))
}

/// Whether `body` starts with a list or a string of data. `[1] Glider` and `"Day 17"` are titles.
pub(crate) fn is_source(body: &str) -> bool {
    /// The brackets of the deepest array, and then two values.
    const ENOUGH: usize = 70;
    if starts_plain(body) {
        return false;
    }
    let is_data = |value: &str| {
        let is_prose = |c: char| c.is_alphabetic() && !"oOxXe".contains(c);
        let value = without_type(value);
        !value.replace("\\n", "").replace("\\r", "").contains(is_prose) || truth(value).is_some()
    };
    let mut start = values(body).take(ENOUGH).peekable();
    if start.peek().is_none_or(|&(token, _)| token == Token::Word) {
        return false;
    }
    let mut items = start.filter(|(token, _)| matches!(token, Token::Word | Token::String));
    items.next().is_some_and(|(_, first)| is_data(first))
        && items.next().is_none_or(|(token, second)| token == Token::String || is_data(second))
}

/// Refuses a `body` that no reader takes, if its first line has a bracket or a quote.
pub(crate) fn check_not_code(text: &str, body: &str) -> Result<()> {
    if starts_plain(body) || !split_line(body).0.contains(['[', '(', '{', '"']) {
        return Ok(());
    }
    Tokens::new(text, body).try_for_each(|token| token.map(drop))?;
    let error = Error::input("cannot find the cells in this source code");
    Err(error.with_help("leave only the rows, or the list of them").at(text, body))
}

/// The value of `True`, `false` or NumPy's `np.True_`.
pub(crate) fn truth(word: &str) -> Option<bool> {
    let word = word.trim_start_matches("np.").trim_end_matches('_');
    let is = |name| word.eq_ignore_ascii_case(name);
    (is("true") || is("false")).then(|| is("true"))
}

/// A number without what only gives its type: `7` for `7u8`, `7.` or `7.0`.
pub(crate) fn without_type(word: &str) -> &str {
    let (number, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let is_type = matches!(rest, "." | ".0" | "usize")
        || rest.strip_prefix(['u', 'i']).is_some_and(is_number);
    if is_type && !number.is_empty() { number } else { word }
}

/// What is in the string, if `body` is just one string of several lines: a whole file between quotes.
pub(super) fn quoted_file(body: &str) -> Option<&str> {
    if starts_plain(body) {
        return None;
    }
    let mut values = values(body).filter(|(token, _)| !matches!(token, Token::Open | Token::Close));
    let (Token::String, string) = values.next()? else { return None };
    let string = string.strip_prefix("\\\n").unwrap_or(string);
    let is_file = string.contains('\n') && !string.contains('\\') && values.next().is_none();
    is_file.then(|| string.trim_ascii())
}

/// The lines of a string, which end at a line end or at a `\n` that is spelled out.
pub(crate) fn lines_of_string(string: &str) -> impl Iterator<Item = &str> {
    let pieces = string.strip_suffix("\\n").unwrap_or(string).split("\\n").map(|piece| {
        // A backslash at the end of a line only carries the string on.
        let piece = piece.strip_prefix("\\\n").map_or(piece, str::trim_ascii_start);
        piece.strip_suffix("\\r").unwrap_or(piece)
    });
    pieces.flat_map(|piece| piece.split('\n'))
}

/// Has `read` read `body`, a slice of `text`, as plain lines: one for each innermost list or string,
/// and a blank one after each list of those and before each name.
pub(crate) fn read_as_lines<T>(
    text: &str,
    body: &str,
    read: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    let plain = plain_lines(text, body)?;
    read(&plain).map_err(|error: Error| {
        let Some(place) = error.place() else { return error };
        let line = nth_line(&plain, place.line - 1);
        let column: usize = line.chars().take(place.column - 1).map(char::len_utf8).sum();
        let offset = head(text, before(&plain, line).len() + column).len();
        error.at(text, &text[offset..])
    })
}

/// Every value stays at its offset in `text`, so that an error can be placed there.
fn plain_lines(text: &str, body: &str) -> Result<String> {
    let mut plain = vec![b' '; text.len()];
    let mut put = |place: &str, piece: &str| {
        plain[before(text, place).len()..][..piece.len()].copy_from_slice(piece.as_bytes());
    };
    // A comma is kept only between values, or where a line of them goes on in the next.
    let (mut comma, mut is_line_ended) = (None, false);
    for token in Tokens::new(text, body) {
        match token? {
            (Token::Open, _) => {}
            (Token::Name, place) => put(place, "\n"),
            (Token::Comma, place) => comma = Some(place).filter(|_| !is_line_ended),
            (Token::LineEnd, _) if is_line_ended => is_line_ended = false,
            (Token::Close, place) => {
                put(place, "\n");
                (comma, is_line_ended) = (None, true);
            }
            (Token::String, string) if !is_number(string) => {
                for line in lines_of_string(string) {
                    put(line, line);
                    put(&line[line.len()..], "\n");
                }
                is_line_ended = true;
            }
            (Token::Word | Token::String | Token::LineEnd, piece) => {
                comma.take().inspect(|comma| put(comma, comma));
                put(piece, without_type(piece));
                is_line_ended = false;
            }
        }
    }
    Ok(String::from_utf8(plain).expect("whole characters were copied"))
}
