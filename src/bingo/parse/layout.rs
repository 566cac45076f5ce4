//! Works out from the count of numbers on each line which are draws, and the shape of the boards.

use std::ops::Range;

use crate::Remedy;
use crate::error::{counted, quoted};
use crate::{Error, Place, Result, text};

/// The lines of `body`, a slice of `text`. One without numbers is blank.
pub struct Lines<'a> {
    pub text: &'a str,
    pub body: &'a str,
    /// The count of numbers up to the end of each line.
    pub ends: &'a [u32],
}

impl Lines<'_> {
    /// The number of draws, and the boards × rows × columns that all other numbers fill.
    pub fn layout(
        &self,
        board: Option<(usize, usize)>,
        notes: &mut Vec<String>,
    ) -> Result<(usize, (usize, usize, usize))> {
        let Some(start) = self.next_filled(0) else {
            return Err(self.error("expected the drawn numbers", 0));
        };
        let list = start..self.end_of_draws(start);
        self.check_draws(list.clone(), notes)?;
        let Some(first) = self.next_filled(list.end) else {
            return Err(self.error_at_end("expected boards after the drawn numbers", list.end - 1));
        };
        let (rows, columns) = board.unwrap_or((self.count(first), self.count(first)));
        if rows == 0 || columns == 0 {
            return Err(Error::setup("a board needs at least one row and one column"));
        }
        self.check_rows(first, (rows, columns), board.is_some()).map_err(|error| {
            // With no blank line after the draws, the fault may lie in where they end.
            if first > list.end || error.help().is_some() {
                return error;
            }
            error.with_help("only the first line is taken as draws, unless each break in them is at a comma and a blank line follows")
        })?;

        // With commas at the ends of its lines, a first board would pass for more draws.
        let is_row = |line| self.count(line) == columns;
        if list.len() > 2
            && list.len() - 1 == rows
            && !is_row(start)
            && list.clone().skip(1).all(is_row)
        {
            return Err(self
                .error("cannot tell whether this is the first board or more draws", start + 1)
                .with_help("put the draws on one line, and a blank line after them"));
        }
        let (draws, all) =
            (self.ends[list.end - 1] as usize, self.ends[self.ends.len() - 1] as usize);
        Ok((draws, ((all - draws) / columns / rows, rows, columns)))
    }

    fn count(&self, line: usize) -> usize {
        (self.ends[line] - line.checked_sub(1).map_or(0, |before| self.ends[before])) as usize
    }

    fn next_filled(&self, from: usize) -> Option<usize> {
        (from..self.ends.len()).find(|&line| self.count(line) > 0)
    }

    /// The draws take one line, or several if each break is at a comma and a blank line ends them.
    fn end_of_draws(&self, start: usize) -> usize {
        let blank = (start..self.ends.len()).find(|&line| self.count(line) == 0);
        let Some(blank) = blank.filter(|&blank| blank > start + 1) else { return start + 1 };
        let lines = || self.body.lines().take(blank).skip(start).map(str::trim);
        let mut breaks = lines().zip(lines().skip(1));
        let at_commas = breaks.all(|(a, b)| a.ends_with([',', ';']) || b.starts_with([',', ';']));
        if at_commas { blank } else { start + 1 }
    }

    /// Refuses two commas with no number between them, which may be a draw that was lost. A space
    /// among commas may be a draw that was split, but is also a separator, so it gets a note.
    fn check_draws(&self, list: Range<usize>, notes: &mut Vec<String>) -> Result<()> {
        let last = self.line(list.end - 1);
        let draws =
            &self.body[..self.body.len() - text::onward(self.body, last).len() + last.len()];
        let draws = draws.trim_matches([' ', ',', ';', '\n']);
        let commas = draws.bytes().filter(|&byte| byte == b',' || byte == b';').count();
        if commas == 0 || (commas + 1 == self.ends[list.end - 1] as usize && !draws.contains(' ')) {
            return Ok(());
        }
        let fields = || draws.split([',', ';']);
        if let Some(gap) = fields().find(|field| field.trim().is_empty()) {
            return Err(
                Error::input("expected a drawn number between the commas").at(self.text, gap)
            );
        }
        if let Some(field) = fields().map(str::trim).find(|field| field.contains(' ')) {
            let line = Place::of(self.text, field).line;
            notes.push(format!(
                "read {} on line {line} as several draws, though commas part the others",
                quoted(field)
            ));
        }
        Ok(())
    }

    /// Checks the width of every row, and that blank lines come only between boards.
    fn check_rows(
        &self,
        first: usize,
        (rows, columns): (usize, usize),
        is_given: bool,
    ) -> Result<()> {
        // A block is a run of rows. `usual` is the height of the first, while all others share it.
        let (mut line, mut blocks, mut usual, mut uneven) = (first, 0, None, None);
        while line < self.ends.len() {
            let pairs = self.ends[line - 1..].windows(2);
            let height = pairs.take_while(|pair| (pair[1] - pair[0]) as usize == columns).count();
            line += height;
            if line < self.ends.len() && self.count(line) != 0 {
                return Err(self.wrong_width(first, line, columns, is_given));
            }
            if height != 0 {
                usual = if blocks == 0 { Some(height) } else { usual.filter(|&h| h == height) };
                if height != rows && height % rows != 0 {
                    uneven = uneven.or(Some((line - 1, height)));
                }
                blocks += 1;
            }
            line += 1;
        }
        let remedies = |height| {
            let edit = "remove the blank lines inside boards, and give each row its own line";
            let edit = (height == 1).then(|| Remedy::Edit(edit.into()));
            edit.into_iter().chain([Remedy::UseBoard(height, columns)])
        };
        match (usual.filter(|&usual| blocks > 1 && usual != rows), uneven) {
            (Some(height), _) => {
                let message = format!(
                    "expected boards of {rows}x{columns}, but the blank lines show boards of {height}x{columns}"
                );
                Err(self.error(message, first).with_remedies(remedies(height)))
            }
            (None, Some((line, height))) => {
                let is_last = self.next_filled(line + 1).is_none();
                let found = if is_last && blocks == 1 { height % rows } else { height };
                let which =
                    if is_last { "the last board is unfinished" } else { "this board ends here" };
                let which = if found > rows { "this board is too long" } else { which };
                let error = self.error_at_end(
                    format!("{which}: expected {}, found {found}", counted(rows, "row")),
                    line,
                );
                Err(error.with_remedies((blocks == 1 && !is_given).then_some(Remedy::StateBoard)))
            }
            (None, None) => Ok(()),
        }
    }

    fn wrong_width(&self, first: usize, line: usize, columns: usize, is_given: bool) -> Error {
        // The first row sets the width, but is itself to blame if the next two agree against it.
        let third = self.next_filled(line + 1).map(|third| self.count(third));
        let outvoted = !is_given
            && self.next_filled(first + 1) == Some(line)
            && third == Some(self.count(line));
        let (line, expected) = if outvoted { (first, self.count(line)) } else { (line, columns) };
        let (expected, found) = (counted(expected, "number"), self.count(line));
        let why = if is_given { "as in the shape that was given" } else { "as in the other rows" };
        self.error_at_end(format!("expected {expected} {why}, found {found}"), line)
    }

    fn line(&self, index: usize) -> &str {
        self.body.split('\n').nth(index).unwrap_or(self.body).trim()
    }

    fn error(&self, message: impl Into<String>, line: usize) -> Error {
        Error::input(message).at(self.text, self.line(line))
    }

    fn error_at_end(&self, message: impl Into<String>, line: usize) -> Error {
        let line = self.line(line);
        Error::input(message).at(self.text, &line[line.len()..])
    }
}
