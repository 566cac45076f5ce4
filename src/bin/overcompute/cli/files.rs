//! Reading an input within the size limit.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use overcompute::cubes::{self, AutomatonFile, ReadOptions};
use overcompute::{Note, bingo, limits};

use super::{Common, Failure, Result, prose, remedies};

/// The bytes of an input, and its name for messages.
pub struct Input {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

impl Input {
    /// Reads a file, or stdin for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let bytes =
            if is_dash(path) { read_within_limit(io::stdin().lock(), 0) } else { read_file(path) };
        match bytes {
            Ok(bytes) => Ok(Self { name, bytes: bytes.into() }),
            Err(error) => Err(Failure::new(format!("cannot read {name}: {error}"))),
        }
    }

    /// Like [`Self::open`], but with no path it reads stdin, unless that would wait on a terminal.
    pub fn open_or_piped(path: Option<&Path>) -> Result<Self> {
        if path.is_none() && io::stdin().is_terminal() {
            return Err(Failure::usage("give a FILE, or pipe an input in"));
        }
        Self::open(or_stdin(path))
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

    /// Prints the `notes`. Lines that were skipped for the same reason share one note.
    pub fn print_notes(&self, notes: &[Note], common: &Common) {
        for note in notes {
            let mut text = format!("{}: {}", self.name, remedies::of_note(note));
            let Note::Skipped { what: reason, .. } = note else {
                common.note(&text);
                continue;
            };
            let alike = notes.iter().filter_map(|other| match other {
                Note::Skipped { line, what, .. } if what == reason => Some(format!("line {line}")),
                _ => None,
            });
            let later = prose::listed(alike.skip(1).collect());
            if !later.is_empty() {
                text += &format!(", and likewise {later}");
            }
            common.note_on(&format!("{reason:?} in {}", self.name), &text);
        }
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
