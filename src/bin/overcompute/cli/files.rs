//! Reading an input within the size limit.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use overcompute::cubes::{self, AutomatonFile, ReadOptions};
use overcompute::{Note, bingo, limits};

use super::{Common, Failure, Result, remedies};

/// The bytes of an input, and its name for messages.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads a file, or stdin for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let read = || match is_dash(path) {
            true => read_within_limit(io::stdin().lock(), 0),
            false if path.is_dir() => Err(io::Error::other("it is a directory, not a file")),
            false => read_within_limit(File::open(path)?, path.metadata()?.len()),
        };
        let bytes = read().map_err(|error| Failure::new(format!("cannot read {name}: {error}")))?;
        Ok(Self { name, bytes })
    }

    /// Like [`Self::open`], but with no path it reads stdin, unless that would wait on a terminal.
    pub fn open_or_piped(path: Option<&Path>) -> Result<Self> {
        if path.is_none() && io::stdin().is_terminal() {
            return Err(Failure::usage("give a FILE, or pipe an input in"));
        }
        Self::open(or_stdin(path))
    }

    /// Like [`Self::open`], but with no path it gives the `built_in` input, under this `name`.
    pub fn open_or(path: Option<&Path>, name: &str, built_in: &[u8]) -> Result<Self> {
        path.map_or(Ok(Self { name: name.into(), bytes: built_in.into() }), Self::open)
    }

    /// Parses the input as a pattern, and prints the reader's notes.
    pub fn pattern(&self, options: &ReadOptions, common: &Common) -> Result<AutomatonFile> {
        let file = cubes::read(&self.bytes, options).map_err(|error| self.blame(&error))?;
        self.print_notes(&file.notes, common);
        Ok(file)
    }

    /// Parses the input as a game, and prints the reader's notes.
    pub fn game(&self, board: Option<(usize, usize)>, common: &Common) -> Result<bingo::Game> {
        let options = common.game_options(board);
        let file = bingo::read(&self.bytes, &options).map_err(|error| self.blame(&error))?;
        self.print_notes(&file.notes, common);
        Ok(file.game)
    }

    pub fn blame(&self, error: &overcompute::Error) -> Failure {
        Failure::in_file(&self.name, error)
    }

    fn print_notes(&self, notes: &[Note], common: &Common) {
        for note in notes {
            common.note(&format!("{}: {}", self.name, remedies::of_note(note)));
        }
    }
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
    let most = limits::format_bytes(most as f64);
    Err(io::Error::other(format!("it is larger than the limit of {most}")))
}

/// Whether `path` stands for stdin or stdout.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The input of a command whose FILE may be left out.
pub fn or_stdin(path: Option<&Path>) -> &Path {
    path.unwrap_or(Path::new("-"))
}

/// The name of an input for messages. It may hold any character.
pub fn name_of(input: &Path) -> String {
    if is_dash(input) { "stdin".into() } else { input.display().to_string() }
}

/// The extension of `path` in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
