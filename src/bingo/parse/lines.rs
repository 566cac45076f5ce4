//! The lines of a game by their index, and which of them hold the draws.

use std::ops::Range;

use crate::error::expected;
use crate::{Error, Result, text};

const NO_DRAWS: &str = "there are no draws: this first line looks like part of a board";
const ON_ONE_LINE: &str = "put all the draws on the first line, and a blank line after them";

/// The lines of the draws: one, or several if each break is at a comma and a blank line ends them.
pub fn find_draws(lines: &Lines) -> Result<Range<usize>> {
    let start = lines.next_filled(0).ok_or_else(|| lines.error("expected the drawn numbers", 0))?;
    let onward = text::onward(lines.body, lines.line(start));
    let breaks = text::filled_lines(onward).zip(text::filled_lines(onward).skip(1));
    let is_at_comma =
        |(above, below): (&str, &str)| above.ends_with(COMMAS) || below.starts_with(COMMAS);
    let end = match (start..lines.counts.len()).find(|&line| lines.count(line) == 0) {
        Some(blank) if breaks.take(blank - start - 1).all(is_at_comma) => blank,
        _ => start + 1,
    };
    let last = lines.line(end - 1);
    let list = text::before(onward, &last[last.len()..]).trim_matches(text::SEPARATORS);
    check_separators(lines.text, list, (start..end).map(|line| lines.count(line)).sum())?;

    // With no blank line below, the first line could be a row of a board, or only part of the draws.
    if lines.count(end) > 0 && lines.has_commas(start) == lines.has_commas(end) {
        let last = lines.counts.len() - 1;
        if lines.has_commas(end) && lines.count(last) > 1 && !lines.has_commas(last) {
            let cause = "the draws seem to go on here, with no comma at the break";
            return Err(lines.error(cause, end).with_help(ON_ONE_LINE));
        } else if lines.count(start) == lines.count(end) {
            return Err(lines.error(NO_DRAWS, start).with_help(ON_ONE_LINE));
        }
    }
    Ok(start..end)
}

/// Checks that no board of this shape was taken for `draws`, which can happen if its rows end in commas.
pub fn check_no_board(lines: &Lines, draws: Range<usize>, shape: (usize, usize)) -> Result<()> {
    let is_row = |line| lines.count(line) == shape.1;
    let is_board = |mut it: Range<usize>| shape.0 > 1 && it.len() == shape.0 && it.all(is_row);
    let has_commas = || lines.next_filled(draws.end).is_some_and(|row| lines.has_commas(row));
    let error = if is_board(draws.clone()) && has_commas() {
        lines.error(NO_DRAWS, draws.start)
    } else if !is_row(draws.start) && is_board(draws.start + 1..draws.end) {
        lines.error("cannot tell whether this is the first board or more draws", draws.start + 1)
    } else {
        return Ok(());
    };
    Err(error.with_help(ON_ONE_LINE))
}

/// Refuses two commas with no number between them, which may be a draw that was lost, and a space
/// among commas, which may be a draw that was split.
fn check_separators(text: &str, list: &str, draws: usize) -> Result<()> {
    let commas = list.bytes().filter(|&byte| byte == b',' || byte == b';').count();
    if commas == 0 || (commas + 1 == draws && !list.contains(' ')) {
        return Ok(());
    }
    for field in list.split(COMMAS) {
        let number = field.trim_ascii();
        if !text::is_number(number) {
            let place = if number.is_empty() { field } else { number };
            return Err(expected("one drawn number between the commas", number).at(text, place));
        }
    }
    Ok(())
}

const COMMAS: [char; 2] = [',', ';'];

/// The lines of `body`, a slice of `text`. A line without numbers counts as blank.
pub struct Lines<'a> {
    pub text: &'a str,
    pub body: &'a str,
    /// How many numbers stand on each line.
    pub counts: Vec<u32>,
}

impl Lines<'_> {
    /// How many numbers are on `line`, or 0 if it is past the end.
    pub fn count(&self, line: usize) -> usize {
        self.counts.get(line).map_or(0, |&count| count as usize)
    }

    /// How many consecutive lines among `from`, `from + line_step` and so on have this `count`.
    pub fn count_alike(&self, from: usize, line_step: usize, count: usize) -> usize {
        let counts = self.counts[from..].iter().step_by(line_step);
        counts.take_while(|&&it| it as usize == count).count()
    }

    /// The first line, `from` or later, that has a number.
    pub fn next_filled(&self, from: usize) -> Option<usize> {
        (from..self.counts.len()).find(|&line| self.counts[line] > 0)
    }

    /// The text of a line, without the space around it.
    pub fn line(&self, index: usize) -> &str {
        text::nth_line(self.body, index).trim_ascii()
    }

    /// Whether commas stand between the numbers of a line.
    pub fn has_commas(&self, line: usize) -> bool {
        self.line(line).trim_matches(COMMAS).contains(COMMAS)
    }

    /// An error at the start of a line.
    pub fn error(&self, message: impl Into<String>, line: usize) -> Error {
        Error::input(message).at(self.text, self.line(line))
    }

    /// An error at the end of a line.
    pub fn error_at_end(&self, message: impl Into<String>, line: usize) -> Error {
        let line = self.line(line);
        Error::input(message).at(self.text, &line[line.len()..])
    }
}
