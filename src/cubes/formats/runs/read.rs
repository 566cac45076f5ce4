//! Reads the body of an RLE file, in two dimensions or three: `bo$2bo$3o!`.

use super::checks::{self, Ending};
use super::cursor::Cursor;
use crate::cubes::Pattern;
use crate::cubes::formats::{Reader, cost};
use crate::error::expected;
use crate::{Error, Note, Result, text};

/// What is known while the runs are read.
struct Runs<'a, 'o> {
    body: &'a str,
    cursor: Cursor<'o>,
    dims: usize,
    /// Whether the states `B` to `F` have the meaning that a History rule gives them.
    is_history: bool,
    /// How many states the rule has.
    states: usize,
    is_reserved: bool,
    /// The first occurrence of each letter from `p` to `y` that stands alone as a live cell.
    lone_letters: Vec<&'a str>,
}

/// The cells of `body` up to its `!`, with the first at `origin`.
pub fn read<'a>(
    reader: &mut Reader,
    body: &'a str,
    origin: &[i64],
) -> Result<(Pattern, Ending<'a>)> {
    let (cursor, dims) = (Cursor::new(reader.builder(origin.len()), origin), origin.len());
    let is_history = reader.has_history_states();
    let states = reader.states();
    let mut runs = Runs {
        body,
        cursor,
        dims,
        is_history,
        states,
        is_reserved: false,
        lone_letters: Vec::new(),
    };
    let mut rest = body;
    loop {
        rest = &rest[runs.cursor.short_runs(rest.as_bytes())..];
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
    let Runs { mut cursor, lone_letters, .. } = runs;
    if rest.is_empty() && cursor.count > 0 {
        return Err(reader.expected(
            "`b`, `o` or `$` after the count, as the file is otherwise cut short",
            rest,
        ));
    }
    cursor.flush().map_err(|error| error.at(reader.text, rest))?;

    if let Some(letter) = lone_letters.first() {
        reader.note_lost_on_save("the mark on this cell", letter);
    }
    if is_history {
        reader.notes.push(Note::MarksDropped);
        reader.note_lost_on_save("the marks of its History rule", body);
    }
    let ending = rest.strip_prefix('!').map_or(Ending::Open(cursor.column()), Ending::Closed);
    Ok((cursor.cells.finish(), ending))
}

/// Whether the `letter` in `body` may be part of a word. Some collections use `x` and `y` for live
/// cells, but their lines have counts or row ends, and no spaces.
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
    /// Reads `symbol`, the first character of `rest`, and returns the text that is left.
    #[inline]
    fn take(&mut self, symbol: char, rest: &'a str) -> Result<&'a str> {
        let (this, mut after) = rest.split_at(symbol.len_utf8());
        let is_state = |c: char| ('A'..='X').contains(&c);
        match symbol {
            ' ' | '\n' => Ok(()),
            '0' if self.cursor.count == 0 && !after.starts_with(|c: char| c.is_ascii_digit()) => {
                Err(Error::input("expected a count of 1 or more, found 0"))
            }
            '0'..='9' => self.cursor.digit(symbol as u64 - '0' as u64),
            'b' | '.' => self.cursor.run(false),
            'o' | 'A' => self.live_run(),
            '$' => self.cursor.start_next(self.dims - 2),
            '/' if self.dims == 3 => self.cursor.start_next(0),
            'p'..='y' if !after.trim_ascii_start().starts_with(is_state) => {
                if !self.lone_letters.contains(&this) {
                    if may_be_prose(self.body, this) {
                        return Err(checks::prose());
                    }
                    self.lone_letters.push(this);
                }
                self.live_run()
            }
            'B' | 'D' if self.is_history => self.cursor.run(false),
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
        self.reserve_for_long_runs()?;
        self.cursor.run_in_state(state as u8)
    }

    #[inline]
    fn live_run(&mut self) -> Result<()> {
        self.reserve_for_long_runs()?;
        self.cursor.run(true)
    }

    #[inline]
    fn reserve_for_long_runs(&mut self) -> Result<()> {
        if self.cursor.count >= cost::LONG_RUN && !self.is_reserved {
            self.is_reserved = true;
            let lines = text::filled_lines(self.body).filter(|line| !line.starts_with('#'));
            let is_live = |byte| match byte {
                b'B' | b'D' => !self.is_history,
                _ => matches!(byte, b'o'..=b'y' | b'A'..=b'X'),
            };
            self.cursor.cells.reserve_for_expansion(cost::strips_in_runs(lines, is_live))?;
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
