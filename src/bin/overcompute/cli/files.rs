//! Reading an input within the size limit, and writing a file whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use overcompute::cubes::{self, PatternFile, Rule};
use overcompute::{bingo, limits};
use tempfile::NamedTempFile;

use super::{Common, Failure, Result};

/// The bytes of an input, and what to call it in messages.
pub struct Input {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

impl Input {
    /// Reads a file, or stdin for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "stdin".into() } else { path.display().to_string() };
        let bytes =
            if is_stdin { read_within_limit(io::stdin().lock(), 0) } else { read_file(path) };
        match bytes {
            Ok(bytes) => Ok(Self { name, bytes: bytes.into() }),
            Err(error) => Err(Failure::new(format!("cannot read {name}: {error}"))),
        }
    }

    /// With no path, reads a piped stdin. On a terminal it shows the usage instead of waiting.
    pub fn open_or_piped(path: Option<&Path>) -> Result<Self> {
        if path.is_none() && io::stdin().is_terminal() {
            return Err(Failure::usage("give a FILE, or pipe an input in"));
        }
        Self::open(path.unwrap_or(Path::new("-")))
    }

    /// Reads the input as a pattern, and passes its notes on.
    pub fn pattern(&self, rule: Option<Rule>, common: &Common) -> Result<PatternFile> {
        let options = common.pattern_options(rule);
        let file = cubes::read(&self.bytes, &options).map_err(|error| self.blame(&error))?;
        self.pass_on(&file.notes, common);
        Ok(file)
    }

    /// Reads the input as a game, and passes its notes on.
    pub fn game(&self, board: Option<(usize, usize)>, common: &Common) -> Result<bingo::Game> {
        let options = common.game_options(board);
        let file = bingo::read(&self.bytes, &options).map_err(|error| self.blame(&error))?;
        self.pass_on(&file.notes, common);
        Ok(file.game)
    }

    pub fn blame(&self, error: &overcompute::Error) -> Failure {
        Failure::in_file(&self.name, error)
    }

    fn pass_on(&self, notes: &[String], common: &Common) {
        notes.iter().for_each(|note| common.note(&format!("{}: {note}", self.name)));
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    if path.is_dir() {
        return Err(io::Error::other("it is a directory, not a file"));
    }
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_within_limit(file, size)
}

/// Reads all of `source`, which is known to have at least `size` bytes.
fn read_within_limit(source: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let most = limits::MAX_INPUT_BYTES;
    if size <= most {
        let mut bytes = Vec::with_capacity(size as usize + 1);
        if source.take(most + 1).read_to_end(&mut bytes)? as u64 <= most {
            return Ok(bytes);
        }
    }
    Err(io::Error::other(format!(
        "it is larger than the limit of {}",
        limits::format_bytes(most as f64)
    )))
}

/// A file to be written later. Making one finds out, before any long work, whether that will succeed.
pub struct Target {
    path: PathBuf,
}

impl Target {
    pub fn new(path: &Path) -> Result<Self> {
        let target = Self { path: path.to_owned() };
        // The trial file goes again at once, so an interrupted run leaves nothing behind.
        target.temporary().map_err(|error| target.blame(&error))?;
        Ok(target)
    }

    /// Writes to a temporary name and renames that, so a failure leaves what was there.
    pub fn write(&self, bytes: &[u8]) -> Result {
        let write = || {
            let (mut file, destination) = self.temporary()?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            file.persist(destination).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| self.blame(&error))
    }

    /// A new file beside the destination, with the permissions that it has or would get.
    fn temporary(&self) -> io::Result<(NamedTempFile, PathBuf)> {
        // Through a symbolic link, it is the file behind it that is replaced.
        let destination = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let existing = fs::metadata(&destination).ok();
        match &existing {
            Some(old) if !old.is_file() => {
                return Err(io::Error::other("it is not a regular file"));
            }
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            _ => {}
        }
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty());
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let file = tempfile::Builder::new().make_in(folder.unwrap_or(Path::new(".")), create)?;
        existing.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        Ok((file, destination))
    }

    fn blame(&self, error: &io::Error) -> Failure {
        Failure::new(format!("cannot write {}: {error}", self.path.display()))
    }
}

/// Refuses to let `flag` write its `output` over the `input` file.
pub fn check_apart(flag: &str, output: Option<&Path>, input: Option<&Path>) -> Result {
    let real = |path: Option<&Path>| fs::canonicalize(path?).ok();
    match output {
        Some(path) if real(output).is_some_and(|output| Some(output) == real(input)) => {
            let path = path.display();
            Err(Failure::usage(format!("{flag} {path} would replace the input: give another name")))
        }
        _ => Ok(()),
    }
}

/// The extension of `path` in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
