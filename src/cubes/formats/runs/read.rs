//! Reads the body of an RLE file, in two dimensions or three: `bo$2bo$3o!`.

use super::cursor::Cursor;
use crate::cubes::Builder;
use crate::cubes::formats::Reader;
use crate::cubes::model::automaton;
use crate::error::expected;
use crate::{Error, Note, Result, text};

/// Gives `cursor` the runs in `body`, and returns the text from the `!` on.
pub fn read<'a>(reader: &mut Reader, body: &'a str, cursor: &mut Cursor) -> Result<&'a str> {
    let is_history = reader.named_rule().is_some_and(|it| automaton::is_history(it.spelling));
    let (dims, states) = (cursor.origin.len(), reader.states());
    let is_live = |byte| match byte {
        b'B' | b'D' => !is_history,
        _ => matches!(byte, b'o'..=b'y' | b'A'..=b'X'),
    };
    let (mut rest, mut unreserved, mut lone_letters) = (body, body, String::new());
    let mut draw = |cursor: &mut Cursor, state: usize| {
        if state >= states {
            let cause = format!("this cell is in state {state}, and the rule has {states} states");
            return Err(Error::input(cause));
        } else if cursor.count >= 128 && !unreserved.is_empty() {
            reserve(&mut cursor.cells, &mut unreserved, |line| !line.starts_with('#'), is_live)?;
        }
        if state == 1 { cursor.run(true) } else { cursor.run_in_state(state as u8) }
    };
    loop {
        rest = &rest[cursor.short_runs(rest.as_bytes())..];
        let Some(symbol) = rest.chars().next().filter(|&symbol| symbol != '!') else { break };
        let (this, mut after) = rest.split_at(symbol.len_utf8());
        match symbol {
            ' ' | '\n' => Ok(()),
            '0' if cursor.count == 0 && !after.starts_with(|c: char| c.is_ascii_digit()) => {
                Err(Error::input("expected a count of 1 or more, found 0"))
            }
            '0'..='9' => cursor.digit(symbol as u64 - '0' as u64),
            'b' | '.' => cursor.run(false),
            'o' | 'A' => draw(cursor, 1),
            '$' => cursor.start_next(dims - 2),
            '/' if dims == 3 => cursor.start_next(0),
            '#' if starts_line(body, rest) => {
                let comment;
                (comment, after) = text::split_line(rest);
                Ok(super::read_comment(reader, comment)?)
            }
            'p'..='y' if !after.trim_ascii_start().starts_with(|c| matches!(c, 'A'..='X')) => {
                if !lone_letters.contains(symbol) {
                    if may_be_prose(body, this) {
                        return Err(super::prose().at(reader.text, this));
                    }
                    lone_letters.push(symbol);
                    reader.note_lost_on_save("the mark on this cell", this);
                }
                draw(cursor, 1)
            }
            'B' | 'D' if is_history => cursor.run(false),
            'C' | 'E' if is_history => draw(cursor, 1),
            'F' if is_history => Err(Error::input(
                "state 6 of a History rule kills its neighbours, which no Life-like rule does",
            )),
            'B'..='X' if !is_history => draw(cursor, symbol as usize - 'A' as usize + 1),
            'p'..='y' if !is_history => {
                // Each of these letters adds another 24 to the state that follows.
                let letter;
                (letter, after) = after.trim_ascii_start().split_at(1);
                let state = usize::from(letter.as_bytes()[0] - b'A') + 1;
                draw(cursor, 24 * (symbol as usize - 'o' as usize) + state)
            }
            _ => Err(expected("a count, `b`, `o`, `$` or `!`", this)),
        }
        .map_err(|error| error.at(reader.text, rest))?;
        rest = after;
    }
    if rest.is_empty() && cursor.count > 0 {
        return Err(reader.expected("a cell after the count, as the file may be cut short", rest));
    }
    cursor.flush().map_err(|error| error.at(reader.text, rest))?;
    if is_history {
        reader.file.notes.push(Note::MarksDropped);
        reader.note_lost_on_save("the marks of its History rule", body);
    }
    Ok(rest)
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

/// Makes room in `cells` for all the live runs in the rows of `body`, up to any `!`, and then empties
/// `body`. A dozen bytes can describe gigabytes, so this is called before a long run is expanded.
pub fn reserve(
    cells: &mut Builder,
    body: &mut &str,
    is_row: fn(&str) -> bool,
    is_live: impl Fn(u8) -> bool,
) -> Result<()> {
    let (mut strips, mut count) = (0u64, 0u64);
    let rows = text::filled_lines(std::mem::take(body)).filter(|line| is_row(line));
    for byte in rows.flat_map(str::bytes).take_while(|&byte| byte != b'!') {
        match byte {
            b'0'..=b'9' => count = count.saturating_mul(10).saturating_add((byte - b'0').into()),
            b' ' => {}
            _ if count >= 64 && is_live(byte) => {
                (strips, count) = (strips.saturating_add(count / 64), 0);
            }
            _ => count = 0,
        }
    }
    if strips == 0 { Ok(()) } else { cells.reserve_for_expansion(strips) }
}
