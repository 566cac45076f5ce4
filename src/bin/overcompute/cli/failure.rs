//! The ways in which the command can fail, and how each is reported.

use std::process::ExitCode;
use std::{io, iter};

use overcompute::Place;

use super::remedies;
use super::terminal::{self, ERROR, NOTE, printable};

/// The texts may hold any character. Unprintable ones are escaped when the failure is reported.
#[derive(Debug)]
pub enum Failure {
    /// Flags that make no sense together: exit 2.
    Usage(String),
    /// Bad input, a limit or a failed check, with any `place` in a file that is at fault: exit 1.
    Failed { message: String, place: Option<Box<Place>>, help: Option<String> },
    /// The reader of stdout has closed it, and there is no file to write: exit 0, quietly.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Failed { message: message.into(), place: None, help: None }
    }

    pub fn with_help(message: String, help: &str) -> Self {
        Self::Failed { message, place: None, help: Some(help.into()) }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub fn in_file(name: &str, error: &overcompute::Error) -> Self {
        let at = error.place().map(|place| format!(":{}:{}", place.line, place.column));
        let message = format!("{name}{}: {}", at.unwrap_or_default(), error.message());
        let place = error.place().cloned().map(Box::new);
        Self::Failed { message, place, help: remedies::sentence(error.remedies()) }
    }

    /// Prints the failure on stderr, and returns the exit status.
    pub fn report(self) -> ExitCode {
        let (message, place, help, status) = match self {
            Self::Usage(message) => (message, None, None, 2),
            Self::Failed { message, place, help } => (message, place, help, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        terminal::tell(ERROR, "error", &message);
        if let Some(Place { line, excerpt, caret, .. }) = place.as_deref() {
            let gutter = " ".repeat(line.to_string().len());
            let before: String = excerpt.chars().chain(iter::repeat(' ')).take(*caret).collect();
            let indent = " ".repeat(printable(&before).chars().count());
            terminal::tell_styled(&format!(" {line} | {}", printable(excerpt)));
            terminal::tell_styled(&format!(" {gutter} | {indent}{ERROR}^{ERROR:#}"));
        }
        if let Some(help) = help {
            terminal::tell(NOTE, "help", &help);
        }
        ExitCode::from(status)
    }
}

impl From<overcompute::Error> for Failure {
    fn from(error: overcompute::Error) -> Self {
        let help = remedies::sentence(error.remedies());
        Self::Failed { message: error.to_string(), place: None, help }
    }
}

/// For writes to stdout. Errors about files name the file, in `files` and `output`.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}
