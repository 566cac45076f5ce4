//! An output that is written a piece at a time, so that it need not fit in memory.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use super::target::{Destination, folder_of};
use super::{Content, Ready, Target};
use crate::cli::{Result, terminal};

const BUFFER_BYTES: usize = 1 << 16;
/// How long what is written may be kept from a reader, so long as more follows.
const PATIENCE: Duration = Duration::from_millis(100);

/// Stdout or a pipe gets the pieces as they come. A file gets them when it is committed.
pub struct Stream {
    target: Target,
    /// The device, or the spool of a file. Stdout has none.
    file: Option<File>,
    buffer: Vec<u8>,
    last_flush: Instant,
}

impl Target {
    pub fn stream(self) -> Result<Stream> {
        let file = match &self.destination {
            Destination::Stdout => None,
            Destination::Device => Some(File::options().append(true).open(&self.name)),
            Destination::File(path) => Some(tempfile::tempfile_in(folder_of(path))),
        };
        let file = file.transpose().map_err(|error| self.blame(&error))?;
        Ok(Stream { target: self, file, buffer: Vec::new(), last_flush: Instant::now() })
    }
}

impl Stream {
    pub fn write(&mut self, bytes: &[u8]) -> Result {
        let reader_waits = !self.is_spooled() && self.last_flush.elapsed() > PATIENCE;
        if reader_waits || self.buffer.len() + bytes.len() > BUFFER_BYTES {
            return self.write_and_flush(bytes);
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    pub(super) fn write_and_flush(&mut self, bytes: &[u8]) -> Result {
        for piece in [&self.buffer[..], bytes] {
            match &mut self.file {
                Some(file) => file.write_all(piece).map_err(|error| self.target.blame(&error))?,
                None => terminal::print_bytes(piece)?,
            }
        }
        self.buffer.clear();
        self.last_flush = Instant::now();
        Ok(())
    }

    /// Ends the content. Anything but a file has had it all by then, and leaves nothing to commit.
    pub fn finish(mut self) -> Result<Option<Ready>> {
        self.write_and_flush(&[])?;
        let is_spooled = self.is_spooled();
        let spool = self.file.filter(|_| is_spooled);
        Ok(spool.map(|spool| Ready { target: self.target, content: Content::Spooled(spool) }))
    }

    /// Whether there is any use in writing more.
    pub fn has_reader(&self) -> bool {
        !(self.target.is_stdout() && terminal::reader_has_gone())
    }

    /// Whether the pieces wait in a file with no name, until they are committed.
    pub fn is_spooled(&self) -> bool {
        matches!(self.target.destination, Destination::File(_))
    }
}
