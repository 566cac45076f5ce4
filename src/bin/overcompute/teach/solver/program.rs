//! Runs someone's program on one input, within limits of time and output.

use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anstream::adapter::strip_str;
use tempfile::TempDir;

use super::reads::FixedPath;
use super::shell;
use crate::cli::{Failure, Result};
use crate::interrupt::{self, group::Group};

/// The most bytes that a run may print. Printing every grid of every cycle takes far fewer.
pub const MOST_OUTPUT: usize = 32 << 20;
/// How often the program is checked for having exited.
const POLL: Duration = Duration::from_millis(2);
/// How long to wait for more output after a run, in case a surviving process holds the pipes open.
const LINGER: Duration = Duration::from_secs(1);

pub struct Program {
    /// The user's command, in which `{}` stands for the input's path.
    command: String,
    /// The path of `--reads`.
    pub fixed_path: Option<FixedPath>,
    /// Holds the input file. Its name is the same in all runs, because a program may print it.
    folder: TempDir,
    timeout: Duration,
    /// The longest that a run has taken.
    slowest: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Crash(ExitStatus),
    TimeOut(Duration),
    Endless,
    NoNumber,
}

impl Program {
    pub fn new(command: &str, reads: Option<&Path>, timeout: Duration) -> Result<Self> {
        let folder = TempDir::new().map_err(cannot_run)?;
        let fixed_path = reads.map(FixedPath::take).transpose()?;
        Ok(Self { command: command.into(), fixed_path, folder, timeout, slowest: Duration::ZERO })
    }

    /// Lowers the timeout to a few times the slowest run, so that endless loops cost little time.
    pub fn tighten_timeout(&mut self) {
        self.timeout = self.timeout.min(3 * self.slowest + Duration::from_secs(2));
    }

    /// Returns its stdout and its stderr, without colours, and what went wrong with it.
    pub fn run(&mut self, input: &[u8]) -> io::Result<([String; 2], Option<Fault>)> {
        let path = self.folder.path().join("input.txt");
        fs::write(&path, input)?;
        self.fixed_path.as_mut().map(|path| path.write(input)).transpose()?;
        let mut shell = shell::running(&self.command, &path)?;
        shell.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = Group::start(shell)?;

        let (sender, chunks) = mpsc::sync_channel(16);
        forward(group.leader().stdout().take().expect("piped"), 0, sender.clone())?;
        forward(group.leader().stderr().take().expect("piped"), 1, sender)?;
        let (began, mut printed) = (Instant::now(), [Vec::new(), Vec::new()]);
        let mut is_endless = |(stream, bytes): (usize, Vec<u8>)| {
            printed[stream].extend(bytes);
            printed[stream].len() > MOST_OUTPUT
        };
        let fault = loop {
            if interrupt::is_requested() {
                return Err(io::ErrorKind::Interrupted.into());
            } else if let Some(status) = group.leader().try_wait()? {
                break (!status.success()).then_some(Fault::Crash(status));
            } else if began.elapsed() > self.timeout {
                break Some(Fault::TimeOut(self.timeout));
            }
            match chunks.recv_timeout(POLL).map(&mut is_endless) {
                Ok(true) => break Some(Fault::Endless),
                Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(POLL),
                _ => {}
            }
        };
        self.slowest = self.slowest.max(began.elapsed());
        drop(group);
        while chunks.recv_timeout(LINGER).map(&mut is_endless) == Ok(false) {}

        let text = |bytes: Vec<u8>| strip_str(&String::from_utf8_lossy(&bytes)).to_string();
        Ok((printed.map(text), fault))
    }
}

pub fn cannot_run(error: io::Error) -> Failure {
    Failure::new(format!("cannot run the command: {error}"))
}

/// Starts a thread that sends everything read from `pipe`, tagged with the number of its `stream`.
fn forward(
    mut pipe: impl Read + Send + 'static,
    stream: usize,
    sender: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let copy = move || {
        let mut buffer = [0; 1 << 16];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if sender.send((stream, buffer[..length].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
    };
    thread::Builder::new().spawn(copy).map(drop)
}
