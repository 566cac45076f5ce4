//! Runs someone's program on one input, within limits of time and output.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anstream::adapter::strip_str;
use tempfile::TempDir;

use super::reads::FixedPath;
use crate::cli::{Failure, Result};
use crate::interrupt::{self, group::Group};

/// The most bytes that a run may print. Printing every grid of every cycle takes far fewer.
pub const MOST_OUTPUT: usize = 32 << 20;
/// How often the program is checked for having exited.
const POLL: Duration = Duration::from_millis(2);
/// How long to wait for more output after a run, in case a surviving process holds the pipes open.
const LINGER: Duration = Duration::from_secs(1);

pub struct Program {
    /// The user's command, with any `{}` replaced by the variable that holds the input's path.
    script: String,
    takes_file: bool,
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
        let (script, folder) = (with_variable(command), TempDir::new().map_err(cannot_run)?);
        let (takes_file, fixed_path) = (script != command, reads.map(FixedPath::take).transpose()?);
        Ok(Self { script, takes_file, fixed_path, folder, timeout, slowest: Duration::ZERO })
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
        // A file, unlike a pipe, does not make us wait for a program that never reads it.
        let stdin = if self.takes_file { Stdio::null() } else { File::open(&path)?.into() };
        let mut shell = shell(&self.script);
        shell.env("OVERCOMPUTE_INPUT", &path);
        shell.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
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
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..length].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(copy).map(drop)
}

/// The system's shell, set to run `script`.
fn shell(script: &str) -> Command {
    #[cfg(windows)]
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(not(windows))]
    shell.args(["-c", script]);
    // With /s, cmd removes the outer quotes and leaves the script as it is.
    #[cfg(windows)]
    shell.raw_arg(format!("/d /v:off /s /c \"{script}\""));
    shell
}

/// Replaces each `{}` in `command` with the variable that holds the input's path, quoted so that it
/// stays one word inside any quotes. So a file's name never becomes part of the script.
fn with_variable(command: &str) -> String {
    let (mut script, mut symbols) = (String::new(), command.chars().peekable());
    // The quotes and brackets that are open, with the innermost last.
    let mut open = Vec::new();
    while let Some(symbol) = symbols.next() {
        let within = open.last().copied();
        if symbol == '{' && symbols.next_if_eq(&'}').is_some() {
            script += match within {
                Some('"') if cfg!(windows) => "%OVERCOMPUTE_INPUT%",
                _ if cfg!(windows) => r#""%OVERCOMPUTE_INPUT%""#,
                Some('\'') => r#"'"$OVERCOMPUTE_INPUT"'"#,
                Some('"') => "${OVERCOMPUTE_INPUT}",
                _ => r#""$OVERCOMPUTE_INPUT""#,
            };
            continue;
        }
        let follows_dollar = script.ends_with('$');
        script.push(symbol);
        match (within, symbol) {
            (Some('\''), '\'') | (Some('"'), '"') | (Some('('), ')') => _ = open.pop(),
            (Some('\''), _) => {}
            // For cmd, only double quotes matter.
            _ if cfg!(windows) && symbol != '"' => {}
            (_, '\\') => script.extend(symbols.next()),
            (Some('"'), '(') if follows_dollar => open.push(symbol),
            (None | Some('('), '\'' | '"' | '(') => open.push(symbol),
            _ => {}
        }
    }
    script
}
