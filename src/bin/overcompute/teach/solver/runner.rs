//! Runs a program on inputs, records its output, and shrinks an input on which it fails.

use std::rc::Rc;

use super::locate::Reader;
use super::numbers::{SEPARATORS, abridged, is_digit, labels, numbers};
use super::program::{Fault, Program, cannot_run};
use super::{Items, Puzzle};
use crate::cli::progress::Progress;
use crate::cli::{Common, Result};

/// Shrinking stops after this many runs, and keeps the smallest input so far.
const SHRINKING_RUNS: usize = 60;

/// One run of the program on one input.
pub struct Run<P> {
    pub parts: [P; 2],
    pub input: Vec<u8>,
    /// Whether the input is the user's file.
    pub is_file: bool,
    /// Whether showing its answers or steps would reveal an answer to the user's file.
    pub is_secret: bool,
    pub fault: Option<Fault>,
    /// The end of stdout, and then of stderr.
    pub last_lines: Vec<String>,
    /// The end of stderr without its digits, which tells one crash from another.
    pub error_text: String,
    /// The output in which to look for the answers: stderr, and then stdout. It is empty after a fault.
    pub text: String,
    /// Stdout, or stderr if stdout is blank. This leaves out a compiler's warnings about `part2`.
    pub results: String,
}

impl<P: Puzzle> Run<P> {
    pub fn is_right(&self, part: usize, got: Option<i128>) -> bool {
        self.parts[part].answers().into_iter().any(|answer| Some(answer as i128) == got)
    }

    /// The number of parts whose right answer is somewhere in the output.
    pub fn answers_shown(&self, separator: char) -> usize {
        let printed = Vec::from_iter(numbers(&self.text, separator, &[]).iter().map(|it| it.value));
        self.parts.iter().filter(|part| printed.contains(&(part.answers()[0] as i128))).count()
    }
}

pub struct Runner<'a, P> {
    pub common: &'a Common,
    program: Program,
    /// The user's file, as read and as it stands on the disk.
    pub file: Option<(P, Vec<u8>)>,
    /// A file of the user's, whose line endings every input gets.
    model: Option<Vec<u8>>,
    /// The texts of `--after`.
    pub after: &'a [String],
    /// The answers to the user's file.
    secrets: Vec<u128>,
    /// Whether short inputs are [filled](Puzzle::filled).
    pub is_filling: bool,
    /// A run for each input.
    pub runs: Vec<Rc<Run<P>>>,
    /// Further runs on the inputs of the first few `runs`.
    pub repeats: Vec<Rc<Run<P>>>,
    /// How often the program was run, repeats included.
    pub count: usize,
    /// A reader for each part that is judged.
    pub readers: Vec<Reader<'a>>,
    /// Whether the trouble goes away when the input's final newline is removed, or added.
    pub is_about_newline: bool,
}

impl<'a, P: Puzzle> Runner<'a, P> {
    pub fn new(
        program: Program,
        file: Option<(P, Vec<u8>)>,
        after: &'a [String],
        common: &'a Common,
    ) -> Result<Self> {
        let mut secrets = Vec::new();
        if let Some((puzzle, _)) = &file {
            secrets = [puzzle.for_part(0)?.answers(), puzzle.for_part(1)?.answers()].concat();
        }
        let model = file.as_ref().map(|(_, bytes)| bytes.clone());
        let model = model.or_else(|| program.fixed_path.as_ref()?.original());
        let model = model.filter(|bytes| !bytes.trim_ascii().is_empty());
        let (is_filling, runs, repeats, count, readers, is_about_newline) = Default::default();
        Ok(Self {
            common,
            program,
            file,
            model,
            after,
            secrets,
            is_filling,
            runs,
            repeats,
            count,
            readers,
            is_about_newline,
        })
    }

    /// The start of a `line`, with its digits hidden if it holds an answer to the user's file.
    pub fn excerpt(&self, line: &str) -> String {
        let mut numbers =
            SEPARATORS.into_iter().flat_map(|separator| numbers(line, separator, &[]));
        let is_secret = numbers.any(|number| self.secrets.contains(&number.value.unsigned_abs()));
        format!("{line:.200}").replace(|symbol| is_secret && is_digit(symbol), "?")
    }

    /// The latest run, if it has a fault.
    pub fn failure(&self) -> Option<Rc<Run<P>>> {
        self.runs.last().filter(|run| run.fault.is_some()).cloned()
    }

    /// Runs the program on `puzzle`, unless that has been done.
    pub fn run(&mut self, puzzle: &P) -> Result<Rc<Run<P>>> {
        let filled = if self.is_filling { puzzle.filled() } else { None };
        let input = self.lay_out(&filled.unwrap_or_else(|| puzzle.text()));
        if let Some(run) = self.runs.iter().find(|run| run.input == input && !run.is_file) {
            return Ok(Rc::clone(run));
        }
        let run = Rc::new(self.execute(puzzle, input)?);
        self.runs.push(Rc::clone(&run));
        Ok(run)
    }

    /// Runs the `trials` and the user's file, up to the first fault.
    pub fn run_all(&mut self, trials: &[P]) -> Result {
        let progress = Progress::new("trial".into(), trials.len() as u64, self.common);
        for (done, trial) in trials.iter().enumerate() {
            progress.set(done as f64);
            if self.failure().is_some() || self.run(trial)?.fault.is_some() {
                return Ok(());
            }
        }
        let Some((puzzle, bytes)) = &self.file else { return Ok(()) };
        let run = self.execute(&puzzle.for_part(0)?, bytes.clone())?;
        self.runs.push(Rc::new(Run { is_file: true, ..run }));
        Ok(())
    }

    /// Repeats the first `count` runs, once each. A repeat that has a fault is added to `runs`.
    pub fn repeat(&mut self, count: usize) -> Result {
        while self.repeats.len() < count && self.failure().is_none() {
            let earlier = Rc::clone(&self.runs[self.repeats.len()]);
            let run = Rc::new(self.execute(&earlier.parts[0], earlier.input.clone())?);
            self.runs.extend(run.fault.map(|_| Rc::clone(&run)));
            self.repeats.push(run);
        }
        Ok(())
    }

    /// Runs the program on an input of another size, which is never held against it.
    pub fn probe(&mut self) -> Result<Run<P>> {
        let puzzle = P::probe();
        self.execute(&puzzle, self.lay_out(&puzzle.text()))
    }

    /// Repeats a `run` without its input's final newline, or with one if it has none.
    pub fn run_with_other_ending(&mut self, run: &Run<P>) -> Result<Run<P>> {
        let bare = run.input.trim_ascii_end();
        let ending: &[u8] = if bare.len() == run.input.len() { b"\n" } else { b"" };
        self.execute(&run.parts[0], [bare, ending].concat())
    }

    /// Removes `items` from an input as long as the program `still_fails` on it: half of them at
    /// first, then a quarter at a time, and finally one by one.
    pub fn shrink(
        &mut self,
        mut best: Rc<Run<P>>,
        items: Items,
        still_fails: impl Fn(&Run<P>) -> bool,
    ) -> Result<Rc<Run<P>>> {
        self.program.tighten_timeout();
        let progress = Progress::new("shrinking: run".into(), SHRINKING_RUNS as u64, self.common);
        let (count_before, mut start, mut length) =
            (self.count, 0, best.parts[0].size(items).div_ceil(2));
        let mut has_shrunk = false;
        while self.count - count_before < SHRINKING_RUNS {
            progress.set((self.count - count_before) as f64);
            if start >= best.parts[0].size(items) {
                if length <= 1 && !has_shrunk {
                    break;
                }
                (start, length, has_shrunk) = (0, length.div_ceil(2), false);
            }
            let smaller = best.parts[0].without(items, start..start + length);
            let smaller = smaller.filter(|it| !self.is_filling || it.filled().is_some());
            let run = smaller.map(|smaller| self.run(&smaller)).transpose()?;
            if let Some(run) = run.filter(|run| !run.is_secret && still_fails(run)) {
                length = length.min(run.parts[0].size(items).div_ceil(2));
                (has_shrunk, best) = (true, run);
            } else {
                start += length;
            }
        }
        Ok(best)
    }

    /// Gives `text` the line endings and trailing whitespace of the user's file, if there is one.
    fn lay_out(&self, text: &str) -> Vec<u8> {
        let Some(file) = &self.model else { return text.into() };
        let line_end = if file.contains(&b'\r') { "\r\n" } else { "\n" };
        let ending = &file[file.trim_ascii_end().len()..];
        [text.trim_end().replace('\n', line_end).as_bytes(), ending].concat()
    }

    fn execute(&mut self, puzzle: &P, input: Vec<u8>) -> Result<Run<P>> {
        let ([stdout, stderr], fault) = self.program.run(&input).map_err(cannot_run)?;
        self.count += 1;
        let is_answer = |text: &&String| text.contains(is_digit) || !labels(text).is_empty();
        let fault =
            fault.or((![&stdout, &stderr].iter().any(is_answer)).then_some(Fault::NoNumber));
        let texts = [&stderr, &stdout].map(|it| fault.map_or_else(|| abridged(it), |_| "".into()));
        let errors = self.last_lines(&stderr, 12);
        let error_text = errors.concat().replace(is_digit, "");
        let last_lines = [self.last_lines(&stdout, 5), errors].concat();

        let parts = [puzzle.for_part(0)?, puzzle.for_part(1)?];
        // The first row of the steps is a header, which reveals nothing.
        let mut shown = parts.iter().flat_map(|part| part.steps().split_off(1)).flatten();
        let is_secret = shown.any(|cell| cell.parse().is_ok_and(|it| self.secrets.contains(&it)));
        let results = texts[usize::from(!texts[1].trim().is_empty())].clone();
        let (is_file, text) = (false, texts.concat());
        Ok(Run { parts, input, is_file, is_secret, fault, last_lines, error_text, text, results })
    }

    /// The last `count` nonblank lines of `text`, as [excerpts](Self::excerpt).
    fn last_lines(&self, text: &str, count: usize) -> Vec<String> {
        let lines = text.rsplit(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(count);
        Vec::from_iter(lines).into_iter().rev().map(|line| self.excerpt(line)).collect()
    }
}
