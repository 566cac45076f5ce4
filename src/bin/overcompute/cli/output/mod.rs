//! Every file that the command writes goes through here, in three steps.
//!
//! 1. Before any long work, a [`Plan`] turns each name into a [`Target`], or refuses it.
//! 2. A target takes its content and is [`Ready`]. No file with a name has been touched yet.
//! 3. Last of all, [`commit`] puts them in place together. If one cannot be written, none is.

mod staged;
mod stream;
mod target;

use std::fs::File;
use std::path::{Path, PathBuf};

use same_file::Handle;

pub use self::stream::Stream;
pub use self::target::Target;
use self::target::{Destination, check_renamable};
use super::{Common, Failure, Result, files};
use crate::interrupt;

/// Checks that a command's outputs overwrite neither its input nor each other.
#[derive(Default)]
pub struct Plan {
    /// The input is not kept open, because Windows cannot replace an open file.
    input: Option<PathBuf>,
    /// Where each output so far goes, with the flag that asked for it.
    taken: Vec<(Destination, String)>,
}

impl Plan {
    /// For a command that reads `input`, where `-` is whatever file stdin was opened on.
    pub fn reading(input: Option<&Path>) -> Self {
        Self { input: input.map(PathBuf::from), taken: Vec::new() }
    }

    /// Whether `path` is the input, under any name.
    pub fn is_input(&self, path: &Path) -> bool {
        let input = self.input.as_deref().and_then(|input| match files::is_dash(input) {
            true => Handle::stdin().ok(),
            false => target::regular_file(input),
        });
        !files::is_dash(path) && input.is_some() && target::regular_file(path) == input
    }

    /// Adds the output that `flag` names, unless it is unwritable, the input or another output.
    pub fn add(&mut self, flag: &str, path: &Path) -> Result<Target> {
        if self.is_input(path) {
            let problem = format!("{flag} {} would replace the input", path.display());
            return Err(Failure::usage(problem + ": give another name"));
        }
        self.add_even_over_input(flag, path)
    }

    /// Like [`Self::add`], for an output that is a later state of the input and so may replace it.
    pub fn add_even_over_input(&mut self, flag: &str, path: &Path) -> Result<Target> {
        let (target, asked) = (Target::new(path)?, format!("{flag} {}", path.display()));
        if let Some((taken, other)) = self.taken.iter().find(|it| target.clashes_with(&it.0)) {
            let doubt = if *taken == target.destination { "" } else { " where case is ignored" };
            return Err(Failure::usage(format!("{other} and {asked} are the same file{doubt}")));
        }
        self.taken.push((target.destination.clone(), asked));
        Ok(target)
    }

    /// Whether any output goes elsewhere than to stdout.
    pub fn writes_files(&self) -> bool {
        self.taken.iter().any(|(taken, _)| *taken != Destination::Stdout)
    }

    pub fn takes_stdout(&self) -> bool {
        self.taken.iter().any(|(taken, _)| *taken == Destination::Stdout)
    }
}

/// An output whose content is complete, but which is not committed yet.
pub struct Ready {
    target: Target,
    content: Content,
}

enum Content {
    Bytes(Vec<u8>),
    /// Content in an unnamed temporary file, which disappears however the process ends.
    Spooled(File),
}

/// Puts every output in its place.
pub fn commit(outputs: impl IntoIterator<Item = Ready>) -> Result {
    let mut files = Vec::new();
    // A pipe may block for ever, so write to pipes first, while a signal can still end the wait.
    for Ready { target, content } in outputs {
        match (target.destination.clone(), &content) {
            (Destination::File(path), _) => files.push((target, path, content)),
            (_, Content::Bytes(bytes)) => target.stream()?.write_and_flush(bytes)?,
            (_, Content::Spooled(_)) => unreachable!("only the content of a file is spooled"),
        }
    }
    if files.is_empty() {
        return Ok(());
    }
    interrupt::shielded(|| {
        // Write every temporary file before renaming any, as writing can fail on a full disk.
        let mut temporaries = Vec::new();
        for (target, path, content) in &files {
            // The check is repeated, since the file or its folder may have changed during the run.
            let written = check_renamable(path).and_then(|()| staged::write_beside(path, content));
            temporaries.push((written.map_err(|error| target.blame(&error))?, path.as_path()));
        }
        staged::rename_all(temporaries).map_err(|(index, error)| files[index].0.blame(&error))
    })
}

/// Commits the outputs of unfinished work. Each gets a new name with `tag` in it, such as
/// `end.cycle-9.rle`, so that it replaces no file and is not mistaken for a full result.
pub fn commit_unfinished(outputs: Vec<Ready>, tag: &str, common: &Common) -> Result {
    // Commit each separately, so that one failure does not lose the others.
    let mut outcome = Ok(());
    for Ready { target, content } in outputs {
        let (asked, target) = (target.name.clone(), target.beside(tag));
        let written = target.name.clone();
        let result = commit([Ready { target, content }]);
        if result.is_ok() && written != asked {
            common.note(&format!("wrote {} in place of {}", written.display(), asked.display()));
        }
        outcome = outcome.and(result);
    }
    outcome
}
