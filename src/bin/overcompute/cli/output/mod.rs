//! Every file that the command writes goes through here, in three steps.
//!
//! 1. Before any long work, a [`Plan`] turns each name into a [`Target`], or refuses it.
//! 2. A target takes its content and is [`Ready`]. No file with a name has been touched yet.
//! 3. Last of all, [`commit`] puts them in place together. If one cannot be written, none is.

mod identity;
mod staged;
mod stream;
mod target;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;

use self::identity::Identity;
use self::staged::Staged;
pub use self::stream::Stream;
use self::target::Kind;
pub use self::target::Target;
use super::{Common, Failure, Result, files};
use crate::interrupt;

/// Keeps the outputs of a command apart from its input, and from each other.
#[derive(Default)]
pub struct Plan {
    input: Option<Identity>,
    /// Each file so far, with the flag that asked for it.
    taken: Vec<(Identity, String)>,
    writes_files: bool,
}

impl Plan {
    /// For a command that reads `input`, where `-` is whatever file stdin was opened on.
    pub fn reading(input: Option<&Path>) -> Self {
        let input = input.and_then(|path| match files::is_dash(path) {
            true => Identity::of_stream(io::stdin()),
            false => Identity::of_path(path),
        });
        Self { input, ..Self::default() }
    }

    /// The place that `flag` names, if it can be written and holds nothing that is needed.
    pub fn add(&mut self, flag: &str, path: &Path) -> Result<Target> {
        if !files::is_dash(path) && path.is_file() && Identity::of_path(path) == self.input {
            let path = path.display();
            return Err(Failure::usage(format!(
                "{flag} {path} would replace the input: give another name"
            )));
        }
        self.add_even_over_input(flag, path)
    }

    /// The same for an output that carries the input on, and so may take its place.
    pub fn add_even_over_input(&mut self, flag: &str, path: &Path) -> Result<Target> {
        let target = Target::new(path)?;
        if let Some(identity) = target.identity() {
            let asked = format!("{flag} {}", path.display());
            if let Some((_, other)) = self.taken.iter().find(|(taken, _)| *taken == identity) {
                return Err(Failure::usage(format!("{other} and {asked} are the same file")));
            }
            self.taken.push((identity, asked));
        }
        self.writes_files |= !target.is_stdout();
        Ok(target)
    }

    /// Whether any output goes elsewhere than to stdout.
    pub fn writes_files(&self) -> bool {
        self.writes_files
    }

    pub fn takes_stdout(&self) -> bool {
        self.taken.iter().any(|(identity, _)| *identity == Identity::Stdout)
    }
}

/// An output that is complete, and waits for the others.
pub struct Ready {
    target: Target,
    content: Content,
}

enum Content {
    Bytes(Vec<u8>),
    /// In a file without a name, which vanishes however the process ends.
    Spooled(File),
}

impl Content {
    fn length(&self) -> io::Result<u64> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
            Self::Spooled(spool) => Ok(spool.metadata()?.len()),
        }
    }

    /// Writes this `part` of the content to the same part of `file`.
    fn copy(&self, part: Range<u64>, mut file: &File) -> io::Result<()> {
        file.seek(SeekFrom::Start(part.start))?;
        match self {
            Self::Bytes(bytes) => file.write_all(&bytes[part.start as usize..part.end as usize]),
            Self::Spooled(spool) => {
                let mut spool: &File = spool;
                spool.seek(SeekFrom::Start(part.start))?;
                io::copy(&mut spool.take(part.end - part.start), &mut file).map(drop)
            }
        }
    }
}

/// Puts every output in its place.
pub fn commit(outputs: impl IntoIterator<Item = Ready>) -> Result {
    let mut files = Vec::new();
    // A pipe may block for ever, so it is served first, while a signal can still end the wait.
    for Ready { target, content } in outputs {
        match (target.kind.clone(), &content) {
            (Kind::File(path), _) => files.push((target, path, content)),
            (_, Content::Bytes(bytes)) => target.stream()?.write_and_flush(bytes)?,
            (_, Content::Spooled(_)) => unreachable!("only the content of a file is spooled"),
        }
    }
    if files.is_empty() {
        return Ok(());
    }
    interrupt::shielded(|| {
        let mut all_staged = Vec::new();
        for (target, path, content) in &files {
            let staged = Staged::new(path, content).map_err(|error| target.blame(&error))?;
            all_staged.push((target, staged));
        }
        for (target, staged) in all_staged {
            staged.finish().map_err(|error| target.blame(&error))?;
        }
        Ok(())
    })
}

/// Commits the outputs of work that was cut short, and says where. So that they are not taken for
/// the whole, and replace nothing, each gets a new name with `tag` in it: `end.cycle-9.rle`.
pub fn commit_unfinished(
    outputs: impl IntoIterator<Item = Ready>,
    tag: &str,
    common: &Common,
) -> Result {
    // One at a time, as each keeps work that would otherwise be lost.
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
