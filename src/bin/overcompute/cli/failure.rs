//! How the command ends when it cannot do its job.

use std::process::ExitCode;
use std::{io, iter};

use clap::error::ErrorKind;
use overcompute::Place;

use super::remedies;
use super::terminal::{self, ERROR, NOTE, printable};

/// Its texts are plain, and are made [`printable`] when they are told.
#[derive(Debug)]
pub enum Failure {
    /// A command line that cannot be parsed: exit 2.
    Unparsed(clap::Error),
    /// Flags that make no sense together: exit 2.
    Usage(String),
    /// Bad input, a limit or a failed check: exit 1.
    Failed { message: String, help: Option<String> },
    /// An error that the library found in the file called `name`: exit 1.
    InFile { name: String, error: overcompute::Error },
    /// Whoever read stdout has gone, and nothing else is wanted: exit 0, quietly.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Failed { message: message.into(), help: None }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    pub fn in_file(name: &str, error: &overcompute::Error) -> Self {
        Self::InFile { name: name.into(), error: error.clone() }
    }

    /// Tells the user, and returns the exit status. `cli` makes the parser, for its usage line.
    pub fn report(self, cli: fn() -> clap::Command) -> ExitCode {
        match self {
            Self::Unparsed(error) => {
                terminal::tell_styled(error.render().ansi().to_string().trim_end());
                ExitCode::from(2)
            }
            Self::Usage(message) => {
                let error = invoked(cli()).error(ErrorKind::ArgumentConflict, printable(&message));
                Self::Unparsed(error).report(cli)
            }
            Self::Failed { message, help } => report_error(&message, None, help.as_deref()),
            Self::InFile { name, error } => {
                let at = error.place().map(|place| format!(":{}:{}", place.line, place.column));
                let message = format!("{name}{}: {}", at.unwrap_or_default(), error.message());
                report_error(
                    &message,
                    error.place(),
                    remedies::sentence(error.remedies()).as_deref(),
                )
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

/// The innermost subcommand on the command line, whose usage line goes with a usage error.
fn invoked(mut cli: clap::Command) -> clap::Command {
    let matches = cli.get_matches_mut();
    let (mut command, mut matches) = (&cli, &matches);
    while let Some((name, inner)) = matches.subcommand() {
        command = command.find_subcommand(name).unwrap_or(command);
        matches = inner;
    }
    command.clone()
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
