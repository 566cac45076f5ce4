//! Gives inputs to a program, keeps what it printed, and shrinks an input that trips it.

use std::rc::Rc;
use std::time::Duration;

use super::Puzzle;
use super::locate::Reader;
use super::numbers::{abridged, is_digit};
use super::program::{Fault, Output, Program};
use crate::cli::progress::Progress;
use crate::cli::{Common, Failure, Result};

/// Shrinking stops after so many runs, with the smallest input so far.
const MOST_SHRINKING_RUNS: usize = 60;

/// The program on one input.
pub struct Run<P> {
    pub parts: [P; 2],
    pub details: [Vec<u128>; 2],
    pub input: Vec<u8>,
    /// Whether the input is the user's file.
    pub is_file: bool,
    /// Whether its answers or their steps hold an answer to that file, and must not be shown.
    pub is_secret: bool,
    /// With only the last lines of stdout and stderr.
    pub output: Output,
    /// What to look for the answers in.
    pub text: String,
}

impl<P: Puzzle> Run<P> {
    pub fn is_right(&self, part: usize, value: i128) -> bool {
        u128::try_from(value).is_ok_and(|value| self.parts[part].answers().contains(&value))
    }

    pub fn is_wrong(&self, part: usize, reader: &Reader) -> bool {
        !reader.read(&self.text).is_some_and(|value| self.is_right(part, value))
    }

    /// False if the shell could not find or execute the program, so that the input is not at fault.
    pub fn has_started(&self) -> bool {
        !matches!(self.output.fault, Some(Fault::Crash(end)) if matches!(end.code(), Some(126 | 127)))
    }

    pub fn size(&self) -> usize {
        self.parts[0].size()
    }

    pub fn is_short(&self) -> bool {
        self.parts[0].is_short()
    }
}

pub struct Runner<P> {
    program: Program,
    timeout: Duration,
    /// The user's file, as read and as it stands on the disk.
    file: Option<(P, Vec<u8>)>,
    /// The answers to that file, in digits.
    secrets: Vec<String>,
    /// A run for each input.
    pub runs: Vec<Rc<Run<P>>>,
    /// How often the program was run, repeats included.
    pub count: usize,
}

impl<P: Puzzle> Runner<P> {
    pub fn new(command: &str, timeout: Duration, file: Option<(P, Vec<u8>)>) -> Result<Self> {
        let mut secrets = Vec::new();
        if let Some((puzzle, _)) = &file {
            for part in 0..2 {
                secrets.extend(puzzle.for_part(part)?.answers().iter().map(u128::to_string));
            }
        }
        let program = Program::new(command).map_err(cannot_run)?;
        Ok(Self { program, timeout, file, secrets, runs: Vec::new(), count: 0 })
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// `text` with a mark in place of each answer to the user's file.
    pub fn censor(&self, text: &str) -> String {
        let symbols = Vec::from_iter(text.chars());
        let pieces = symbols.chunk_by(|&a, &b| is_digit(a) == is_digit(b)).map(String::from_iter);
        pieces.map(|piece| if self.secrets.contains(&piece) { "?".into() } else { piece }).collect()
    }

    /// Runs the program on `puzzle`, unless that has been done.
    pub fn run(&mut self, puzzle: &P) -> Result<Rc<Run<P>>> {
        let input = self.lay_out(&puzzle.text());
        if let Some(run) = self.runs.iter().find(|run| run.input == input && !run.is_file) {
            return Ok(Rc::clone(run));
        }
        let run = Rc::new(self.execute(puzzle, input)?);
        self.runs.push(Rc::clone(&run));
        Ok(run)
    }

    pub fn run_file(&mut self) -> Result<Option<Rc<Run<P>>>> {
        let Some((puzzle, bytes)) = &self.file else { return Ok(None) };
        let run = self.execute(&puzzle.for_part(0)?, bytes.clone())?;
        self.runs.push(Rc::new(Run { is_file: true, ..run }));
        Ok(self.runs.last().cloned())
    }

    /// Repeats the first run. A fault is kept as that of a new run.
    pub fn run_again(&mut self) -> Result<Rc<Run<P>>> {
        let first = Rc::clone(&self.runs[0]);
        let run = Rc::new(self.execute(&first.parts[0], first.input.clone())?);
        self.runs.extend(run.output.fault.map(|_| Rc::clone(&run)));
        Ok(run)
    }

    /// Repeats a `run` without its input's final newline, or with one if it has none.
    pub fn run_with_other_ending(&mut self, run: &Run<P>) -> Result<Run<P>> {
        let bare = run.input.trim_ascii_end();
        let ending: &[u8] = if bare.len() == run.input.len() { b"\n" } else { b"" };
        self.execute(&run.parts[0], [bare, ending].concat())
    }

    /// Takes pieces out of an input while the program `still_fails` on it: half of them at first,
    /// then a quarter at a time, and at last one by one.
    pub fn shrink(
        &mut self,
        mut best: Rc<Run<P>>,
        still_fails: impl Fn(&Run<P>) -> bool,
        common: &Common,
    ) -> Result<Rc<Run<P>>> {
        // A smaller input that sends the program into an endless loop must not cost the whole time.
        let slowest = self.runs.iter().map(|run| run.output.took).max().unwrap_or_default();
        self.timeout = self.timeout.min(3 * slowest + Duration::from_secs(2));

        let progress = Progress::new("shrinking: run".into(), MOST_SHRINKING_RUNS as u64, common);
        let (count_before, mut start, mut length) = (self.count, 0, best.size().div_ceil(2));
        let mut has_shrunk = false;
        while let spent @ ..MOST_SHRINKING_RUNS = self.count - count_before {
            progress.set(spent as u64, spent as f64 / MOST_SHRINKING_RUNS as f64);
            if start >= best.size() {
                if length <= 1 && !has_shrunk {
                    break;
                }
                (start, length, has_shrunk) = (0, length.div_ceil(2), false);
            }
            let smaller = best.parts[0].without(start..start + length);
            let run = smaller.map(|smaller| self.run(&smaller)).transpose()?;
            match run.filter(|run| !run.is_secret && still_fails(run)) {
                Some(run) => {
                    (length, has_shrunk, best) = (length.min(run.size().div_ceil(2)), true, run)
                }
                None => start += length,
            }
        }
        Ok(best)
    }

    /// `text` with the line ends of the user's file, and its last one, as the program expects those.
    fn lay_out(&self, text: &str) -> Vec<u8> {
        let Some((_, file)) = &self.file else { return text.into() };
        let line_end = if file.contains(&b'\r') { "\r\n" } else { "\n" };
        let ending = &file[file.trim_ascii_end().len()..];
        [text.trim_end().replace('\n', line_end).as_bytes(), ending].concat()
    }

    fn execute(&mut self, puzzle: &P, input: Vec<u8>) -> Result<Run<P>> {
        let mut output = self.program.run(&input, self.timeout).map_err(cannot_run)?;
        self.count += 1;
        let whole = || abridged(&format!("{}\n{}", output.stderr, output.stdout));
        let text = if output.fault.is_none() { whole() } else { String::new() };
        (output.stdout, output.stderr) =
            (last_lines(&output.stdout, 5), last_lines(&output.stderr, 12));

        let parts = [puzzle.for_part(0)?, puzzle.for_part(1)?];
        let details = parts.each_ref().map(P::details);
        let mut shown = parts.iter().flat_map(P::steps).flatten();
        let is_secret = shown.any(|cell| self.secrets.contains(&cell));
        Ok(Run { parts, details, input, is_file: false, is_secret, output, text })
    }
}

/// The last `count` lines of `text` that are not blank, each cut to a length that can be shown.
fn last_lines(text: &str, count: usize) -> String {
    let lines = text.rsplit(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(count);
    let cut = |line: &str| String::from_iter(line.chars().take(200)) + "\n";
    Vec::from_iter(lines).into_iter().rev().map(cut).collect()
}

fn cannot_run(error: std::io::Error) -> Failure {
    Failure::new(format!("cannot run the command: {error}"))
}
