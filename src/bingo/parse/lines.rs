//! The lines of a game, by their index.

use super::counts::LineCounts;
use crate::{Error, text};

/// The lines of `body`, a slice of `text`. One without numbers is blank.
pub struct Lines<'a> {
    pub text: &'a str,
    pub body: &'a str,
    pub counts: LineCounts,
}

impl Lines<'_> {
    /// The text of a line, without the space around it.
    pub fn line(&self, index: usize) -> &str {
        text::nth_line(self.body, index).trim_ascii()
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
