//! Rows of `.` with `O`, `*` or `x`, as plaintext and Life 1.05 have them.

use super::picture::{check_separators, read_plain_start};
use super::{Format, Reader, cost, plaintext};
use crate::cubes::model::builder::Builder;
use crate::limits::MAX_COORDINATE;
use crate::{Error, Result, text};

/// Reads the rows of one picture.
pub(super) struct RowReader<'a> {
    /// The first live cell's symbol. A picture is drawn in crosses or in the others, and never in
    /// both, as some programs use `x` for a second state or a place to watch.
    first_live: Option<u8>,
    allows_counts: bool,
    /// The picture, until its long runs have been costed.
    uncosted: Option<&'a str>,
}

/// How a row was drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Drawn {
    pub width: i64,
    pub has_dots: bool,
    /// What stands between its cells, if it has two or more.
    pub gap: Option<Gap>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    None,
    Spaces(usize),
    Comma,
    Uneven,
}

fn is_live(symbol: u8) -> bool {
    matches!(symbol, b'O' | b'o' | b'*' | b'x' | b'X')
}

fn is_cross(symbol: u8) -> bool {
    symbol.eq_ignore_ascii_case(&b'x')
}

impl<'a> RowReader<'a> {
    /// Takes the whole picture if a count may stand before a cell, as in `3O2.O`.
    pub fn new(counted_picture: Option<&'a str>) -> Self {
        Self {
            first_live: None,
            allows_counts: counted_picture.is_some(),
            uncosted: counted_picture,
        }
    }

    /// Adds `line`, which has no space around it and whose first cell is at `[y, left]`.
    pub fn read_row(
        &mut self,
        reader: &Reader,
        line: &str,
        [y, left]: [i64; 2],
        cells: &mut Builder,
    ) -> Result<Drawn> {
        let mut drawn = Drawn::default();
        if let Some(live) = self.first_live.filter(|_| line.len() >= 8) {
            drawn.width = read_plain_start(line, [live, b'.'], &[y], left, cells)? as i64;
        }
        let (plain, mut rest) = line.split_at(drawn.width as usize);
        if !plain.is_empty() {
            (drawn.has_dots, drawn.gap) = (plain.contains('.'), Some(Gap::None));
        }
        // Short runs gather in a word, whose lowest bit is the cell at `start`.
        let (mut word, mut start) = (0u64, drawn.width);
        while !rest.is_empty() {
            if drawn.width > 0 {
                let gap = take_gap(&mut rest);
                drawn.gap =
                    Some(if drawn.gap.is_none_or(|it| it == gap) { gap } else { Gap::Uneven });
                if rest.is_empty() {
                    break;
                }
            }
            let here = rest;
            let (length, is_live) = self.take_run(reader, &mut rest)?;
            if drawn.width - start >= 64 {
                cells.word(&[y], left + start, std::mem::take(&mut word))?;
                start = drawn.width;
            }
            let filled = drawn.width - start;
            if is_live && filled + length <= 64 {
                word |= u64::MAX >> (64 - length) << filled;
            } else if is_live {
                cells.word(&[y], left + start, std::mem::take(&mut word))?;
                let added = self.add_run([y, left + drawn.width], length, cells);
                added.map_err(|error| error.at(reader.text, here))?;
            }
            drawn.has_dots |= !is_live;
            // Dead cells may lie beyond the limit. Any live one after them is refused.
            drawn.width = (drawn.width + length).min(3 * MAX_COORDINATE);
        }
        cells.word(&[y], left + start, word)?;
        if drawn.gap == Some(Gap::Uneven) {
            check_separators(reader.text, line)?;
        }
        Ok(drawn)
    }

    /// Takes the cell at the start of `rest` with any count: how many they are, and whether they live.
    #[inline]
    fn take_run(&mut self, reader: &Reader, rest: &mut &str) -> Result<(i64, bool)> {
        let mut count = 1;
        if self.allows_counts && rest.starts_with(|c: char| c.is_ascii_digit()) {
            let digits;
            (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            count = reader.coordinate(digits)?;
            if count == 0 {
                return Err(reader.expected("a count of 1 or more", digits));
            }
        }
        let (run, length) = match rest.as_bytes() {
            [b'.', ..] => ((count, false), 1),
            &[symbol, ..] if self.takes_as_live(symbol) => ((count, true), 1),
            _ if rest.starts_with('…') => ((count + 2, false), '…'.len_utf8()),
            _ => return Err(self.stray(reader, rest)),
        };
        *rest = &rest[length..];
        Ok(run)
    }

    #[inline]
    fn takes_as_live(&mut self, symbol: u8) -> bool {
        is_live(symbol) && is_cross(symbol) == is_cross(*self.first_live.get_or_insert(symbol))
    }

    fn add_run(&mut self, [y, x]: [i64; 2], length: i64, cells: &mut Builder) -> Result<()> {
        if let Some(picture) = self.uncosted.take_if(|_| length as u64 >= cost::LONG_RUN) {
            let is_row = |line: &&str| !line.starts_with('!') && !plaintext::is_command(line);
            cells.reserve(cost::strips_in_runs(
                text::filled_lines(picture).filter(is_row),
                is_live,
            ))?;
        }
        cells.run(&[y], x, length as u64)
    }

    /// The error for the character at the start of `rest`.
    #[cold]
    fn stray(&self, reader: &Reader, rest: &str) -> Error {
        let found = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        let error = match self.first_live {
            Some(live) => reader.expected(&format!("`.` or `{}`", char::from(live)), found),
            None => reader.expected("`.`, `O` or `*`", found),
        };
        if text::is_number(found) && reader.format == Format::Plaintext {
            return error.with_help("counts are read only if the first line is a `!` comment");
        }
        error
    }
}

/// Takes the spaces at the start of `rest`, and one comma among them.
#[inline]
fn take_gap(rest: &mut &str) -> Gap {
    let after_spaces = rest.trim_ascii_start();
    let (gap, after) = match (after_spaces.strip_prefix(','), rest.len() - after_spaces.len()) {
        (Some(after_comma), _) => (Gap::Comma, after_comma.trim_ascii_start()),
        (None, 0) => (Gap::None, after_spaces),
        (None, spaces) => (Gap::Spaces(spaces), after_spaces),
    };
    *rest = after;
    gap
}
