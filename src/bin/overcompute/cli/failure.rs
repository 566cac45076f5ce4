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
    /// Bad input, a limit or a failed check: exit 1.
    Failed { message: String, help: Option<String> },
    /// An error that the library found in the file called `name`: exit 1.
    InFile { name: String, error: overcompute::Error },
    /// The reader of stdout has closed it, and there is no file to write: exit 0, quietly.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Failed { message: message.into(), help: None }
    }

    pub fn with_help(message: String, help: &str) -> Self {
        Self::Failed { message, help: Some(help.into()) }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub fn in_file(name: &str, error: &overcompute::Error) -> Self {
        Self::InFile { name: name.into(), error: error.clone() }
    }

    /// Prints the failure on stderr, and returns the exit status.
    pub fn report(self) -> ExitCode {
        match self {
            Self::Usage(message) => {
                terminal::tell(ERROR, "error", &message);
                ExitCode::from(2)
            }
            Self::Failed { message, help } => report_error(&message, None, help.as_deref()),
            Self::InFile { name, error } => {
                let at = error.place().map(|place| format!(":{}:{}", place.line, place.column));
                let message = format!("{name}{}: {}", at.unwrap_or_default(), error.message());
                let help = remedies::sentence(error.remedies());
                report_error(&message, error.place(), help.as_deref())
            }
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

fn report_error(message: &str, place: Option<&Place>, help: Option<&str>) -> ExitCode {
    terminal::tell(ERROR, "error", message);
    if let Some(Place { line, excerpt, caret, .. }) = place {
        let gutter = " ".repeat(line.to_string().len());
        let before: String = excerpt.chars().chain(iter::repeat(' ')).take(*caret).collect();
        let indent = " ".repeat(printable(&before).chars().count());
        terminal::tell_styled(&format!(" {line} | {}", printable(excerpt)));
        terminal::tell_styled(&format!(" {gutter} | {indent}{ERROR}^{ERROR:#}"));
    }
    if let Some(help) = help {
        terminal::tell(NOTE, "help", help);
    }
    ExitCode::FAILURE
}

impl From<overcompute::Error> for Failure {
    fn from(error: overcompute::Error) -> Self {
        Self::Failed { message: error.to_string(), help: remedies::sentence(error.remedies()) }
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
