//! Tells the user of a failure, with its place and its cure.

use std::iter;
use std::process::ExitCode;

use overcompute::Place;

use super::terminal::{self, ERROR, NOTE, printable};
use super::{Failure, remedies};

impl Failure {
    /// Tells the user, and returns the exit status.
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
