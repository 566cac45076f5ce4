//! Reads rows with one character for each cell, as in the puzzle's grid, plaintext and Life 1.05.
//!
//! Spaces and commas are only layout if the same one stands between all cells, and all rows have the
//! same margin. Otherwise they could be dead cells, so they are an error.

use super::{Format, Reader, runs};
use crate::cubes::model::builder::{Builder, gather};
use crate::limits::MAX_COORDINATE;
use crate::{Error, Result, text};

/// Reads the rows of one picture.
#[derive(Default)]
pub(super) struct RowReader<'a> {
    dead: u8,
    /// The symbol of live cells, once it is known.
    live: Option<u8>,
    /// Whether `O`, `o` and `*` may be mixed, as Golly allows under a header. Elsewhere, one of them
    /// could mean a dead cell. `x` is never mixed with them, as it may be a second state.
    may_mix: bool,
    /// If a count may stand before a cell, as in `3O2.O`: the text for [`runs::reserve`].
    pub counted: Option<&'a str>,
    pub has_dead_cells: bool,
    /// The separator between the first two cells, or 0 for none, and the number of spaces in it.
    gap: Option<(u8, usize)>,
    /// The text from the first separator on.
    separator: &'a str,
    /// The text from the first margin or gap that has a different number of spaces.
    uneven: Option<&'a str>,
    /// The second row, if it has a margin that the first lacks. Copying often loses that one.
    indented: Option<&'a str>,
    /// The number, the margin, the cells and the whole length of the row before.
    previous: Option<(usize, usize, i64, usize)>,
    /// Whether the rows differ in their number of cells.
    is_ragged: bool,
    /// Whether they would differ if each space were a cell.
    is_ragged_with_spaces: bool,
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
    pub fn for_picture(may_mix: bool, body: &str) -> Self {
        // Comments and the headers of layers may have a `-` too.
        let is_row = |row: &&str| !row.starts_with('!') && !row.contains('=');
        let rows = || text::filled_lines(text::head(body, 1 << 16)).filter(is_row);
        let has = |symbol| rows().any(|row| row.contains(symbol));
        Self { dead: if !has('.') && has('-') { b'-' } else { b'.' }, may_mix, ..Self::default() }
    }

    /// For the rows of `.` and `#`, or of `0` and `1`, that `body` starts with.
    pub fn for_grid(body: &str) -> Self {
        match body.starts_with(['0', '1']) {
            true => Self { dead: b'0', live: Some(b'1'), ..Self::default() },
            false => Self { live: Some(b'#'), ..Self::for_picture(false, body) },
        }
    }

    /// Adds the cells of the trimmed `line`, starting in `row` at x = `left`. Returns its width.
    pub fn read_row(
        &mut self,
        reader: &mut Reader,
        line: &'a str,
        row: &[i64],
        left: i64,
        cells: &mut Builder,
    ) -> Result<i64> {
        let plain_start = |live| read_plain_start(line, [live, self.dead], row, left, cells);
        let mut width = self.live.map_or(Ok(0), plain_start)?;
        let (plain, mut rest) = line.split_at(width as usize);
        if width > 0 {
            self.has_dead_cells |= plain.as_bytes().contains(&self.dead);
            self.check_gap(reader, (0, 0), line)?;
        }
        // Cells are collected in a word, whose lowest bit is the cell at `start`.
        let (mut word, mut start) = (0u64, width);
        while !rest.is_empty() {
            let here = rest;
            let gap = (width > 0).then(|| take_gap(&mut rest));
            if rest.is_empty() {
                break;
            }
            let (length, is_live) = self.take_run(reader, &mut rest)?;
            if let Some(gap) = gap.filter(|_| gap != self.gap) {
                self.check_gap(reader, gap, here)?;
            }
            if width - start + length > 64 {
                cells.word(row, left + start, std::mem::take(&mut word))?;
                start = width;
            }
            if is_live && length <= 64 {
                word |= u64::MAX >> (64 - length) << (width - start);
            } else if is_live && let Some(picture) = &mut self.counted {
                let is_row = |line: &str| !line.starts_with('!') && !is_command(line);
                runs::reserve(cells, picture, is_row, self::is_live)
                    .and_then(|()| cells.run(row, left + width, length as u64))
                    .map_err(|error| error.at(reader.text, here))?;
            }
            self.has_dead_cells |= !is_live;
            // Dead cells may lie beyond the limit. Any live one after them is refused.
            width = (width + length).min(3 * MAX_COORDINATE);
        }
        cells.word(row, left + start, word)?;
        self.compare_with_previous(reader.text, line, width);
        Ok(width)
    }

    /// Takes the cell at the start of `rest`, with any count. Returns the count and whether it is live.
    #[inline]
    fn take_run(&mut self, reader: &mut Reader, rest: &mut &'a str) -> Result<(i64, bool)> {
        let mut count = 1;
        if self.counted.is_some() && rest.starts_with(|c: char| c.is_ascii_digit()) {
            let digits;
            (digits, *rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            count = reader.coordinate(digits)?;
            if count == 0 {
                return Err(reader.expected("a count of 1 or more", digits));
            }
        }
        let found;
        (found, *rest) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
        let is_cross = |symbol: u8| symbol.eq_ignore_ascii_case(&b'x');
        match (found.as_bytes(), self.live) {
            (&[symbol], _) if symbol == self.dead => return Ok((count, false)),
            (&[symbol], Some(live)) if symbol == live => {}
            (&[symbol], None) if is_live(symbol) => self.live = Some(symbol),
            (&[it], Some(live))
                if self.may_mix && is_live(it) && is_cross(it) == is_cross(live) =>
            {
                reader.note_lost_on_save("the mark on this cell", found);
            }
            _ if self.dead == b'.' && found == "…" => return Ok((count + 2, false)),
            _ => {
                let [dead, live] = [self.dead, self.live.unwrap_or(b'O')].map(char::from);
                return Err(reader.expected(&format!("`{dead}` or `{live}`"), found));
            }
        }
        Ok((count, true))
    }

    /// Compares the `gap` at the start of `place` with the first one.
    fn check_gap(&mut self, reader: &Reader, gap: (u8, usize), place: &'a str) -> Result<()> {
        match self.gap {
            None => (self.gap, self.separator) = (Some(gap), place),
            Some(first) if first == gap => {}
            Some(first) if first.0 == gap.0 => self.uneven = self.uneven.or(Some(place)),
            Some(_) if gap.0 == 0 => return Err(self.unclear(reader, self.separator)),
            Some(_) => return Err(self.unclear(reader, place)),
        }
        Ok(())
    }

    #[inline]
    fn compare_with_previous(&mut self, text: &str, row: &'a str, width: i64) {
        let is_space = |&byte: &u8| byte == b' ';
        let margin = text::before(text, row).bytes().rev().take_while(is_space).count();
        let after = text::onward(text, row)[row.len()..].bytes().take_while(is_space).count();
        let length = margin + row.len() + after;
        let (number, last_margin, last_width, last_length) =
            self.previous.unwrap_or((0, margin, width, length));
        self.previous = Some((number + 1, margin, width, length));
        if margin != last_margin {
            let is_lost = (number, last_margin) == (1, 0);
            if is_lost { &mut self.indented } else { &mut self.uneven }.get_or_insert(row);
        }
        self.is_ragged |= width != last_width;
        self.is_ragged_with_spaces |= length != last_length;
    }

    /// Refuses a picture whose spaces may be dead cells, once all its rows are read.
    pub fn check_spaces(&self, reader: &Reader) -> Result<()> {
        // Uneven spaces are still layout if the rows form a rectangle only without them.
        let is_layout = self.has_dead_cells && !self.is_ragged && self.is_ragged_with_spaces;
        let may_be_ragged = !matches!(reader.file.format, Format::Grid | Format::Layered);
        let uneven = self.uneven.filter(|_| !is_layout || may_be_ragged);
        // With no other dead cells, any space could be one. But numbers always have one between them.
        let is_numbers = self.dead == b'0' && self.gap == Some((b' ', 1));
        let is_bare = matches!(self.gap, Some((b' ', _))) && !self.has_dead_cells && !is_numbers;
        let doubt =
            self.indented.filter(|_| !is_layout).or(uneven).or(is_bare.then_some(self.separator));
        doubt.map_or(Ok(()), |place| Err(self.unclear(reader, place)))
    }

    /// The error for the spaces or commas at `place`.
    fn unclear(&self, reader: &Reader, place: &str) -> Error {
        let what = if place.starts_with([',', ';']) { "separators" } else { "spaces" };
        let dead = char::from(self.dead);
        Error::input(format!("cannot tell whether the {what} in this row are dead cells or end rows"))
            .with_help(format!("write each dead cell as `{dead}`, separate all cells in the same way, and give each row a line of its own"))
            .at(reader.text, place)
    }
}

/// Takes the spaces at the start of `rest`, and one comma among them.
#[inline]
fn take_gap(rest: &mut &str) -> (u8, usize) {
    let after_spaces = rest.trim_ascii_start();
    let (gap, after) = match (after_spaces.as_bytes(), rest.len() - after_spaces.len()) {
        (&[comma @ (b',' | b';'), ..], _) => ((comma, 0), after_spaces[1..].trim_ascii_start()),
        (_, 0) => ((0, 0), after_spaces),
        (_, spaces) => ((b' ', spaces), after_spaces),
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
