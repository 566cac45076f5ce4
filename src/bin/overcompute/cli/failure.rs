//! How the command ends when it cannot do its job.

use std::fmt::Write;
use std::process::ExitCode;
use std::{io, iter};

use clap::CommandFactory;
use clap::error::ErrorKind;
use overcompute::Place;

use super::terminal::{self, ERROR, NOTE};

#[derive(Debug)]
pub enum Failure {
    /// Flags that make no sense together: exit 2.
    Usage(String),
    /// Bad input, a limit or a failed check: exit 1.
    Failed { message: String, help: Option<String> },
    /// Whoever read stdout has gone: exit 0, quietly.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Failed { message: message.into(), help: None }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }

    /// An error that the library found in the file called `name`.
    pub fn in_file(name: &str, error: &overcompute::Error) -> Self {
        let mut message = match error.place() {
            Some(Place { line, column, .. }) => {
                format!("{name}:{line}:{column}: {}", error.message())
            }
            None => format!("{name}: {}", error.message()),
        };
        if let Some(Place { line, excerpt, caret, .. }) = error.place() {
            let (gutter, indent) = (" ".repeat(line.to_string().len()), " ".repeat(*caret));
            let _ = write!(message, "\n {line} | {excerpt}\n {gutter} | {indent}{ERROR}^{ERROR:#}");
        }
        Self::Failed { message, help: error.help().map(String::from) }
    }

    /// Tells the user, and returns the exit status.
    pub fn report(self) -> ExitCode {
        match self {
            Self::Usage(message) => invoked().error(ErrorKind::ArgumentConflict, message).exit(),
            Self::ClosedPipe => ExitCode::SUCCESS,
            Self::Failed { message, help } => {
                terminal::tell(ERROR, "error", &message);
                help.inspect(|help| terminal::tell(NOTE, "help", help));
                ExitCode::FAILURE
            }
        }
    }
}

/// The innermost subcommand on the command line, whose usage line goes with a usage error.
fn invoked() -> clap::Command {
    let mut cli = super::Cli::command();
    let matches = cli.get_matches_mut();
    let names = iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
    names.fold(&cli, |parent, (name, _)| parent.find_subcommand(name).unwrap_or(parent)).clone()
}

impl From<overcompute::Error> for Failure {
    fn from(error: overcompute::Error) -> Self {
        Self::Failed { message: error.to_string(), help: error.help().map(String::from) }
    }
}

/// For writes to stdout. Errors about files name the file, in `files`.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}
