//! How the command ends when it cannot do its job.

use std::io;

use super::remedies;

/// Its texts are plain, and are made printable when they are told.
#[derive(Debug)]
pub enum Failure {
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
