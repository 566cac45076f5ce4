//! Reads the body of an RLE file, in two dimensions or three: `bo$2bo$3o!`.

use super::doubts::{self, Ending};
use super::pen::Pen;
use crate::cubes::Pattern;
use crate::cubes::formats::{Reader, cost};
use crate::error::expected;
use crate::{Error, Note, Result, text};

/// What is known while the runs are read.
struct Runs<'a, 'o> {
    body: &'a str,
    pen: Pen<'o>,
    dims: usize,
    /// Whether the states `B` to `F` have the meaning that a History rule gives them.
    is_history: bool,
    /// How many states the rule has.
    states: usize,
    is_costed: bool,
    /// Each letter from `p` to `y` that has stood alone, from its first place on.
    lone_letters: Vec<&'a str>,
}

/// The cells of `body` up to its `!`, with the first at `origin`.
pub fn read<'a>(
    reader: &mut Reader,
    body: &'a str,
    origin: &[i64],
) -> Result<(Pattern, Ending<'a>)> {
    let (pen, dims) = (Pen::new(reader.builder(origin.len()), origin), origin.len());
    let is_history = reader.has_history_states();
    let states = reader.states();
    let mut runs =
        Runs { body, pen, dims, is_history, states, is_costed: false, lone_letters: Vec::new() };
    let mut rest = body;
    loop {
        rest = &rest[runs.pen.short_runs(rest.as_bytes())..];
        match rest.chars().next() {
            None | Some('!') => break,
            Some('#') if starts_line(body, rest) => {
                let comment;
                (comment, rest) = text::split_line(rest);
                super::read_comment(reader, comment)?;
            }
            Some(symbol) => {
                rest = runs.take(symbol, rest).map_err(|error| error.at(reader.text, rest))?;
            }
        }
    }
    let Runs { mut pen, lone_letters, .. } = runs;
    if rest.is_empty() && pen.count > 0 {
        return Err(reader.expected(
            "`b`, `o` or `$` after the count, as the file is otherwise cut short",
            rest,
        ));
    }
    pen.flush().map_err(|error| error.at(reader.text, rest))?;

    if let Some(letter) = lone_letters.first() {
        reader.cannot_keep("the mark on this cell", letter);
    }
    if is_history {
        reader.notes.push(Note::MarksDropped);
        reader.cannot_keep("the marks of its History rule", body);
    }
    let ending = rest.strip_prefix('!').map_or(Ending::Open(pen.column()), Ending::Closed);
    Ok((pen.cells.finish(), ending))
}

/// Whether the `letter` in `body` may be part of a word. Some collections use `x` and `y` for live
/// cells on purpose, but their lines have counts or row ends, and no spaces.
fn may_be_prose(body: &str, letter: &str) -> bool {
    let start = text::before(body, letter).rfind('\n').map_or(0, |end| end + 1);
    let line = text::split_line(&body[start..]).0.trim_ascii_start();
    let runs = line.split('!').next().unwrap_or(line);
    let has_counts = matches!(letter, "x" | "y") && runs.contains(|c: char| c.is_ascii_digit());
    runs.contains(' ') || !(has_counts || runs.contains('$'))
}

/// Whether only spaces come before `rest` in its line of `body`.
fn starts_line(body: &str, rest: &str) -> bool {
    text::before(body, rest).bytes().rfind(|&byte| byte != b' ').is_none_or(|byte| byte == b'\n')
}

/// The state of a letter from `A` to `X`.
fn state_of(letter: u8) -> usize {
    usize::from(letter - b'A') + 1
}

impl<'a> Runs<'a, '_> {
    /// Takes `symbol`, which is the start of `rest`, and returns what is left.
    #[inline]
    fn take(&mut self, symbol: char, rest: &'a str) -> Result<&'a str> {
        let (this, mut after) = rest.split_at(symbol.len_utf8());
        let is_state = |c: char| ('A'..='X').contains(&c);
        match symbol {
            ' ' | '\n' => Ok(()),
            '0' if self.pen.count == 0 && !after.starts_with(|c: char| c.is_ascii_digit()) => {
                Err(Error::input("expected a count of 1 or more, found 0"))
            }
            '0'..='9' => self.pen.digit(symbol as u64 - '0' as u64),
            'b' | '.' => self.pen.run(false),
            'o' | 'A' => self.live_run(),
            '$' => self.pen.start_next(self.dims - 2),
            '/' if self.dims == 3 => self.pen.start_next(0),
            'p'..='y' if !after.trim_ascii_start().starts_with(is_state) => {
                if !self.lone_letters.contains(&this) {
                    if may_be_prose(self.body, this) {
                        return Err(doubts::prose());
                    }
                    self.lone_letters.push(this);
                }
                self.live_run()
            }
            'B' | 'D' if self.is_history => self.pen.run(false),
            'C' | 'E' if self.is_history => self.live_run(),
            'B'..='X' if !self.is_history => self.run_in_state(state_of(symbol as u8)),
            'p'..='y' if !self.is_history => {
                // Each of these letters adds another 24 to the state that follows.
                let letter;
                (letter, after) = after.trim_ascii_start().split_at(1);
                self.run_in_state(
                    24 * (symbol as usize - 'o' as usize) + state_of(letter.as_bytes()[0]),
                )
            }
            _ => Err(self.refusal(symbol, this)),
        }?;
        Ok(after)
    }

    #[inline]
    fn run_in_state(&mut self, state: usize) -> Result<()> {
        if state >= self.states {
            let states = if self.states == 2 { "two".into() } else { self.states.to_string() };
            let cause =
                format!("this cell is in state {state}, and the rule has only {states} states");
            return Err(Error::input(cause)
                .with_help("in RLE, `b` or `.` is state 0, `o` or `A` is 1, and `B` is 2"));
        }
        self.cost_long_runs()?;
        self.pen.run_in_state(state as u8)
    }

    #[inline]
    fn live_run(&mut self) -> Result<()> {
        self.cost_long_runs()?;
        self.pen.run(true)
    }

    #[inline]
    fn cost_long_runs(&mut self) -> Result<()> {
        if self.pen.count >= cost::LONG_RUN && !self.is_costed {
            self.is_costed = true;
            let lines = text::filled_lines(self.body).filter(|line| !line.starts_with('#'));
            let is_live = |byte| match byte {
                b'B' | b'D' => !self.is_history,
                _ => matches!(byte, b'o'..=b'y' | b'A'..=b'X'),
            };
            self.pen.cells.reserve_for_expansion(cost::strips_in_runs(lines, is_live))?;
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, symbol: char, this: &str) -> Error {
        let stray = expected("a count, `b`, `o`, `$` or `!`", this);
        match symbol {
            'F' if self.is_history => Error::input(
                "state 6 of a History rule kills its neighbours, which no Life-like rule does",
            )
            .with_help("write `.` for each `F` to run the pattern without those walls"),
            'G'..='X' | 'p'..='y' if self.is_history => expected("a state from `A` to `F`", this),
            '/' => stray.with_help("layers need the first line of an RLE3 file: `3D version=1`"),
            _ => stray,
        }
    }
}
