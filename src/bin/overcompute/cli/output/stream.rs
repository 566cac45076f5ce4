//! An output that is written incrementally, so that it need not fit in memory.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use super::target::{Destination, folder_of};
use super::{Content, Ready, Target};
use crate::cli::{Result, terminal};

const BUFFER_BYTES: usize = 1 << 16;
/// The next write flushes the buffer if a reader has been waiting for longer than this.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// Stdout or a pipe gets the bytes as they come. A file gets them when it is committed.
pub struct Stream {
    target: Target,
    /// The device, or the temporary file that stands in for a regular one. It is `None` for stdout.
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
        let reader_waits = !self.is_spooled() && self.last_flush.elapsed() > FLUSH_INTERVAL;
        if reader_waits || self.buffer.len() + bytes.len() > BUFFER_BYTES {
            return self.write_and_flush(bytes);
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    pub(super) fn write_and_flush(&mut self, bytes: &[u8]) -> Result {
        for part in [&self.buffer[..], bytes] {
            match &mut self.file {
                Some(file) => file.write_all(part).map_err(|error| self.target.blame(&error))?,
                None => terminal::print_bytes(part)?,
            }
        }
        self.buffer.clear();
        self.last_flush = Instant::now();
        Ok(())
    }

    /// Ends the output. Only a regular file still needs to be committed afterwards.
    pub fn finish(mut self) -> Result<Option<Ready>> {
        self.write_and_flush(&[])?;
        let is_spooled = self.is_spooled();
        let spool = self.file.filter(|_| is_spooled);
        Ok(spool.map(|spool| Ready { target: self.target, content: Content::Spooled(spool) }))
    }

    /// Whether more output would be read. It is false once stdout has been closed.
    pub fn has_reader(&self) -> bool {
        !(self.target.is_stdout() && terminal::reader_has_gone())
    }

    /// Whether the bytes go to an unnamed temporary file until they are committed.
    pub fn is_spooled(&self) -> bool {
        matches!(self.target.destination, Destination::File(_))
    }
}
