//! The lines of a game, by their index.

use crate::{Error, text};

pub const COMMAS: [char; 2] = [',', ';'];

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
        self.counts[from..]
            .iter()
            .step_by(line_step)
            .take_while(|&&it| it as usize == count)
            .count()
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
