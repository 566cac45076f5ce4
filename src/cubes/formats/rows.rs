//! Reads rows with one character for each cell, as in the puzzle's grid, plaintext and Life 1.05.

use super::spaces::{Gap, RowStyle, Spaces};
use super::{Format, Reader, cost};
use crate::cubes::model::builder::{Builder, gather};
use crate::error::quoted;
use crate::limits::MAX_COORDINATE;
use crate::{Error, Result, text};

/// Reads the rows of one picture.
pub(super) struct RowReader<'a> {
    dead: u8,
    /// The symbol of live cells, once it is known.
    live: Option<u8>,
    /// Whether `O`, `o` and `*` may be mixed, as Golly allows under a header. Elsewhere, one of them
    /// could mean a dead cell. `x` is never mixed with them, as some programs use it for a second
    /// state.
    may_mix: bool,
    /// The text from the first live cell whose symbol differs from that of the first.
    pub other_live: Option<&'a str>,
    /// Whether a count may stand before a cell, as in `3O2.O`.
    allows_counts: bool,
    /// The whole picture, until the memory for its long runs has been checked.
    unreserved: Option<&'a str>,
    pub spaces: Spaces<'a>,
}

pub(super) fn is_live(symbol: u8) -> bool {
    matches!(symbol, b'O' | b'o' | b'*' | b'x' | b'X')
}

/// Whether `line` moves the cursor of David Bell's `dblife` and marks the place, as `5k10h@!` does.
#[inline]
pub(super) fn is_command(line: &str) -> bool {
    let moves = line.strip_suffix('!').unwrap_or(line).strip_suffix('@');
    moves.is_some_and(|moves| moves.bytes().all(|byte| b"0123456789hjklyubn".contains(&byte)))
}

impl<'a> RowReader<'a> {
    /// For rows of `.` with `O`, `*` or `x`. Dead cells are `-` instead if `body` has those and no dots.
    pub fn for_picture(has_header: bool, body: &str) -> Self {
        // Comments and the headers of layers may have a `-` too.
        let is_row = |row: &&str| !row.starts_with('!') && !row.contains('=');
        let rows = || text::filled_lines(text::head(body, 1 << 16)).filter(is_row);
        let has_dashes =
            !rows().any(|row| row.contains('.')) && rows().any(|row| row.contains('-'));
        Self {
            dead: if has_dashes { b'-' } else { b'.' },
            live: None,
            may_mix: has_header,
            other_live: None,
            allows_counts: false,
            unreserved: None,
            spaces: Spaces::default(),
        }
    }

    /// For the rows of `.` and `#`, or of `0` and `1`, that `body` starts with.
    pub fn for_grid(body: &str) -> Self {
        match body.starts_with(['0', '1']) {
            true => Self { dead: b'0', live: Some(b'1'), ..Self::for_picture(false, "") },
            false => Self { live: Some(b'#'), ..Self::for_picture(false, body) },
        }
    }

    /// The same reader, for a `picture` in which counts may stand before cells.
    pub fn with_counts(self, picture: &'a str) -> Self {
        Self { allows_counts: true, unreserved: Some(picture), ..self }
    }

    /// Adds the cells of the trimmed `line`, starting in `row` at x = `left`. Returns its width.
    pub fn read_row(
        &mut self,
        reader: &Reader,
        line: &'a str,
        row: &[i64],
        left: i64,
        cells: &mut Builder,
    ) -> Result<i64> {
        let mut style = RowStyle::default();
        if let Some(live) = self.live {
            style.width = read_plain_start(line, [live, self.dead], row, left, cells)?;
        }
        let (plain, mut rest) = line.split_at(style.width as usize);
        if !plain.is_empty() {
            (style.has_dead_cells, style.gap) =
                (plain.as_bytes().contains(&self.dead), Some(Gap::None));
        }
        // Short runs are collected in a word, whose lowest bit is the cell at `start`.
        let (mut word, mut start) = (0u64, style.width);
        while !rest.is_empty() {
            if style.width > 0 {
                let gap = take_gap(&mut rest);
                if rest.is_empty() {
                    break;
                }
                style.gap =
                    Some(if style.gap.is_none_or(|it| it == gap) { gap } else { Gap::Uneven });
            }
            let here = rest;
            let (length, is_live) = self.take_run(reader, &mut rest)?;
            if style.width - start >= 64 {
                cells.word(row, left + start, std::mem::take(&mut word))?;
                start = style.width;
            }
            let filled = style.width - start;
            if is_live && filled + length <= 64 {
                word |= u64::MAX >> (64 - length) << filled;
            } else if is_live {
                cells.word(row, left + start, std::mem::take(&mut word))?;
                let added = self.reserve_for_long_runs(length, cells);
                let added = added.and_then(|()| cells.run(row, left + style.width, length as u64));
                added.map_err(|error| error.at(reader.text, here))?;
            }
            style.has_dead_cells |= !is_live;
            // Dead cells may lie beyond the limit. Any live one after them is refused.
            style.width = (style.width + length).min(3 * MAX_COORDINATE);
        }
        cells.word(row, left + start, word)?;
        if style.gap == Some(Gap::Uneven) {
            check_separators(reader.text, line)?;
        }
        self.spaces.add(reader.text, line, style);
        Ok(style.width)
    }

    /// Refuses a picture whose spaces may be dead cells.
    pub fn check_spaces(&self, reader: &Reader) -> Result<()> {
        let must_be_rectangle = matches!(reader.format, Format::Grid | Format::Layered);
        self.spaces.check(reader.text, self.dead, must_be_rectangle)
    }

    /// Takes the cell at the start of `rest`, with any count. Returns the count and whether the cell
    /// is live.
    #[inline]
    fn take_run(&mut self, reader: &Reader, rest: &mut &'a str) -> Result<(i64, bool)> {
        let mut count = 1;
        if self.allows_counts && rest.starts_with(|c: char| c.is_ascii_digit()) {
            let digits;
            (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            count = reader.coordinate(digits)?;
            if count == 0 {
                return Err(reader.expected("a count of 1 or more", digits));
            }
        }
        let (run, length) = match *rest.as_bytes() {
            [symbol, ..] if symbol == self.dead => ((count, false), 1),
            [symbol, ..] if self.takes_as_live(symbol, rest) => ((count, true), 1),
            _ if self.dead == b'.' && rest.starts_with('…') => {
                ((count + 2, false), '…'.len_utf8())
            }
            _ => return Err(self.unexpected(reader, rest)),
        };
        *rest = &rest[length..];
        Ok(run)
    }

    #[inline]
    fn takes_as_live(&mut self, symbol: u8, place: &'a str) -> bool {
        let is_cross = |symbol: u8| symbol.eq_ignore_ascii_case(&b'x');
        match self.live {
            Some(live) if live == symbol => {}
            None if is_live(symbol) => self.live = Some(symbol),
            Some(live) if self.may_mix && is_live(symbol) && is_cross(symbol) == is_cross(live) => {
                self.other_live.get_or_insert(place);
            }
            _ => return false,
        }
        true
    }

    fn reserve_for_long_runs(&mut self, length: i64, cells: &mut Builder) -> Result<()> {
        let Some(picture) = self.unreserved.take_if(|_| length as u64 >= cost::LONG_RUN) else {
            return Ok(());
        };
        let is_row = |line: &&str| !line.starts_with('!') && !is_command(line);
        cells.reserve_for_expansion(cost::strips_in_runs(
            text::filled_lines(picture).filter(is_row),
            is_live,
        ))
    }

    /// The error for the character at the start of `rest`.
    #[cold]
    fn unexpected(&self, reader: &Reader, rest: &str) -> Error {
        let found = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        let symbols = match self.live {
            Some(live) => format!("`{}` or `{}`", char::from(self.dead), char::from(live)),
            None => format!("`{}`, `O` or `*`", char::from(self.dead)),
        };
        let error = reader.expected(&symbols, found);
        match found {
            "," | ";" => {
                error.with_help(format!("write each empty cell as `{}`", char::from(self.dead)))
            }
            _ if text::is_number(found) && reader.format == Format::Plaintext => {
                error.with_help("counts are read only if the first line is a `!` comment")
            }
            _ => error,
        }
    }
}

/// Takes the spaces at the start of `rest`, and one comma among them.
#[inline]
fn take_gap(rest: &mut &str) -> Gap {
    let after_spaces = rest.trim_ascii_start();
    let (gap, after) =
        match (after_spaces.strip_prefix([',', ';']), rest.len() - after_spaces.len()) {
            (Some(after_comma), _) => {
                (Gap::Comma(after_spaces.as_bytes()[0]), after_comma.trim_ascii_start())
            }
            (None, 0) => (Gap::None, after_spaces),
            (None, spaces) => (Gap::Spaces(spaces), after_spaces),
        };
    *rest = after;
    gap
}

/// Reads `line` eight bytes at a time, as long as it has only the symbols `live` and `dead`. Its
/// first cell lies in `row` at x = `left`. Returns the number of cells read.
#[inline]
fn read_plain_start(
    line: &str,
    [live, dead]: [u8; 2],
    row: &[i64],
    left: i64,
    cells: &mut Builder,
) -> Result<i64> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (mut width, mut bits, difference) = (0, 0, u64::from(live ^ dead));
    for &eight in line.as_bytes().as_chunks().0 {
        // Each byte is now 0 for a dead cell, and `difference` for a live one.
        let changes = u64::from_le_bytes(eight) ^ (u64::from(dead) * ONES);
        let flags = changes >> difference.trailing_zeros() & ONES;
        if flags * difference != changes {
            break;
        }
        bits |= gather(flags) << (width % 64);
        width += 8;
        if width % 64 == 0 {
            cells.word(row, left + width - 64, std::mem::take(&mut bits))?;
        }
    }
    if bits != 0 {
        cells.word(row, left + (width & !63), bits)?;
    }
    Ok(width)
}

/// Refuses a row that has separators between groups of cells, or two kinds of separator. These could
/// be dead cells, or could separate several rows on one line.
fn check_separators(text: &str, line: &str) -> Result<()> {
    if let Some(at) = line.trim_end_matches(';').find(';').filter(|_| line.contains([',', ' '])) {
        let error = Error::input("cannot tell whether this `;` ends a cell or a row");
        return Err(error
            .with_help("use one separator, and a line for each row")
            .at(text, &line[at..]));
    }
    let mut groups = line.split([' ', ',', ';']);
    let Some(group) = groups.find(|group| group.len() > 1) else { return Ok(()) };
    let cause = format!("expected one cell between spaces or commas, found {}", quoted(group));
    let advice = "write each dead cell with its symbol, and put each row on a line of its own";
    Err(Error::input(cause).with_help(advice).at(text, group))
}
