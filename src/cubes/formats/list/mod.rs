//! An array as a program prints it: nested lists from Python, JSON or NumPy's `print`, or the lines
//! of decimals that `savetxt` writes.
//!
//! ```text
//! [[0, 1, 0],        [[False  True False]        [".#.",        0.0e+00 1.0e+00 0.0e+00
//!  [0, 0, 1]]         [False False  True]]        "..#"]        0.0e+00 0.0e+00 1.0e+00
//! ```

mod nest;

use self::nest::Nest;
use super::{Format, Read, Reader, Spec};
use crate::cubes::Pattern;
use crate::error::expected;
use crate::{Error, Result, text};

pub(super) const SPEC: Spec = Spec {
    name: "list",
    extension: None,
    dims: 3..=MAX_RANK,
    keeps: &[],
    read: Read::Text { claims, read },
    write: None,
    beyond_golly: |_| None,
};

/// As in NumPy.
const MAX_RANK: usize = 64;

const QUOTES: [char; 2] = ['"', '\''];

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | ',' | ';' | '\n')
}

fn claims(body: &str) -> bool {
    let start = text::head(without_call(body), 1000);
    let first_item = start.trim_start_matches(['[', ' ', '\n']);
    let line = text::split_line(first_item).0;
    let mut words =
        line.split(|c| is_separator(c) || c == '[' || c == ']').filter(|word| !word.is_empty());
    let is_value = |word: &str| word.parse::<f64>().is_ok() || cell(word).is_some();
    let Some(first) = words.next() else { return false };
    // `[1] Glider` and `1.5 hours` are titles.
    let are_values =
        is_value(first) && words.next().is_none_or(|word| is_value(word) || word == "...");
    if start.starts_with('[') {
        are_values || first.starts_with(QUOTES)
    } else {
        // Plain `0 1 1` is the puzzle's grid, and `1.1.` is a damaged one.
        let is_decimal = first.starts_with(['0', '1']) && first.contains('.');
        are_values
            && (is_decimal || (cell(first).is_some() && first.starts_with(char::is_alphabetic)))
    }
}

/// The list within `array([...], dtype=uint8)`, which is how NumPy shows an array at its prompt.
fn without_call(body: &str) -> &str {
    let Some(inside) = body.strip_prefix("array(").or(body.strip_prefix("np.array(")) else {
        return body;
    };
    match inside.rfind(']') {
        Some(last) if inside.ends_with(')') => &inside[..=last],
        _ => inside,
    }
}

/// Whether `word` is a live cell, if it is a cell at all.
#[inline]
fn cell(word: &str) -> Option<bool> {
    match word.as_bytes() {
        b"0" | b"0." | b"0.0" => Some(false),
        b"1" | b"1." | b"1.0" => Some(true),
        // `001` is a row, and not the number 1.
        [b'0', b'0'..=b'9', ..] => None,
        _ if word.eq_ignore_ascii_case("false") => Some(false),
        _ if word.eq_ignore_ascii_case("true") => Some(true),
        _ => word.parse::<f64>().ok().filter(|&it| it == 0.0 || it == 1.0).map(|it| it == 1.0),
    }
}

/// How the text marks its lists.
#[derive(Clone, Copy)]
struct Style {
    /// The depth of the brackets around the first item. With none, each line is a list.
    brackets: usize,
    /// Whether a string is a row of cells, and not one cell.
    has_string_rows: bool,
}

impl Style {
    fn of(body: &str) -> Self {
        let first_item = body.trim_start_matches(['[', ' ', '\n']);
        let brackets = text::before(body, first_item).bytes().filter(|&byte| byte == b'[').count();
        let is_long = |string: &str| !string.chars().nth(1).is_some_and(|c| QUOTES.contains(&c));
        Self { brackets, has_string_rows: first_item.strip_prefix(QUOTES).is_some_and(is_long) }
    }

    /// The levels of lists that are written.
    fn depth(self) -> usize {
        self.brackets.max(1) + usize::from(self.has_string_rows)
    }
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let body = without_call(body);
    let style = Style::of(body);
    if style.depth() > MAX_RANK {
        return Err(Error::limit(format!("lists go {MAX_RANK} deep at most")).at(reader.text, body));
    }
    // Rows that are printed one by one have no list around them.
    let (rank, is_bare) = (style.depth().max(2), style.depth() == 1);
    let mut nest = Nest::new(rank, reader.builder(rank));
    if is_bare {
        nest.open()?;
    }
    if style.brackets == 0 {
        for line in text::filled_lines(body) {
            nest.open()?;
            read_items(reader, line, style, &mut nest)?;
            nest.close().map_err(|error| error.at(reader.text, &line[line.len()..]))?;
        }
    } else {
        read_items(reader, body, style, &mut nest)?;
    }
    let finished = nest.finish(is_bare);
    let (pattern, shape) = finished.map_err(|error| error.at(reader.text, &body[body.len()..]))?;
    reader.set_frame(&vec![0; rank], &shape);
    if rank == 2 {
        reader.format = Format::Grid;
    }
    Ok(pattern)
}

/// Hands each bracket and cell of `rest` to `nest`.
fn read_items(reader: &Reader, mut rest: &str, style: Style, nest: &mut Nest) -> Result<()> {
    let mut is_after_comma = false;
    while let Some(&byte) = rest.as_bytes().first() {
        let length = match byte {
            b' ' | b'\n' => {
                rest = rest.trim_ascii_start();
                continue;
            }
            b',' | b';' if is_after_comma => {
                Err(Error::input("expected a cell between the commas"))
            }
            b',' | b';' => Ok(1),
            b'[' if style.brackets > 0 => nest.open().map(|()| 1),
            b']' if style.brackets > 0 => nest.close().map(|()| 1),
            b'"' | b'\'' => read_string(rest, style, nest),
            _ => read_word(rest, nest),
        };
        rest = &rest[length.map_err(|error| error.at(reader.text, rest))?..];
        is_after_comma = matches!(byte, b',' | b';');
    }
    Ok(())
}

/// Reads the number or truth value at the start of `text`, and returns its length.
fn read_word(text: &str, nest: &mut Nest) -> Result<usize> {
    let is_end = |byte: u8| is_separator(byte.into()) || byte == b']';
    let length = text.bytes().skip(1).position(is_end).map_or(text.len(), |more| more + 1);
    match (&text[..length], cell(&text[..length])) {
        (_, Some(is_live)) => nest.cell(is_live).map(|()| length),
        ("...", _) => Err(Error::input("NumPy has left out part of this array")
            .with_help("write all of it with np.save or np.savetxt")),
        (word, _) => Err(expected("a cell that is 0 or 1", word)),
    }
}

/// Reads the string at the start of `text`, and returns its length with the quotes.
fn read_string(text: &str, style: Style, nest: &mut Nest) -> Result<usize> {
    let quote = text.as_bytes()[0];
    if style.has_string_rows {
        nest.open()?;
    }
    for (at, symbol) in text.char_indices().skip(1) {
        match symbol {
            _ if symbol == char::from(quote) && at > 1 => {
                if style.has_string_rows {
                    nest.close()?;
                }
                return Ok(at + 1);
            }
            _ if at > 1 && !style.has_string_rows => break,
            '#' | '1' | 'O' | 'o' | '*' | 'X' | 'x' => nest.cell(true)?,
            '.' | '0' => nest.cell(false)?,
            _ => {
                let found = &text[at..at + symbol.len_utf8()];
                return Err(expected("`#` or `.` in this string", found));
            }
        }
    }
    Err(Error::input("expected this string to end as the first does"))
}
