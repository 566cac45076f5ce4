//! Finds the lines that hold the draws, and checks what stands between them.

use std::ops::Range;

use super::lines::Lines;
use crate::error::quoted;
use crate::{Error, Note, Result, text};

const COMMAS: [char; 2] = [',', ';'];

/// The list of drawn numbers.
pub struct Draws {
    pub lines: Range<usize>,
    pub count: usize,
}

impl Draws {
    /// The draws take one line, or several if each break is at a comma and a blank line ends them.
    pub fn find(lines: &Lines, notes: &mut Vec<Note>) -> Result<Self> {
        let counts = &lines.counts;
        let Some(start) = counts.next_filled(0) else {
            return Err(lines.error("expected the drawn numbers", 0));
        };
        let onward = text::onward(lines.body, lines.line(start));
        let end = match (start..counts.lines()).find(|&line| counts.get(line) == 0) {
            Some(blank) if breaks_at_commas(onward, blank - start) => blank,
            _ => start + 1,
        };
        let count = (start..end).map(|line| counts.get(line)).sum();

        let last = lines.line(end - 1);
        let list = &onward[..text::before(onward, last).len() + last.len()];
        check_separators(lines.text, list.trim_matches([' ', ',', ';', '\n']), count, notes)?;
        Ok(Self { lines: start..end, count })
    }
}

/// Whether each break between the first `count` lines of `text` has a comma on one side.
fn breaks_at_commas(text: &str, count: usize) -> bool {
    let mut is_open = true;
    for line in text::filled_lines(text).take(count) {
        if !is_open && !line.starts_with(COMMAS) {
            return false;
        }
        is_open = line.ends_with(COMMAS);
    }
    true
}

/// Refuses two commas with no number between them, which may be a draw that was lost. A space
/// among commas may be a draw that was split, but is also a separator, so it gets a note.
fn check_separators(text: &str, list: &str, draws: usize, notes: &mut Vec<Note>) -> Result<()> {
    let commas = list.bytes().filter(|&byte| byte == b',' || byte == b';').count();
    if commas == 0 || (commas + 1 == draws && !list.contains(' ')) {
        return Ok(());
    }
    let mut first_split = None;
    for field in list.split(COMMAS) {
        let numbers = field.trim_ascii();
        if numbers.is_empty() {
            return Err(Error::input("expected a drawn number between the commas").at(text, field));
        }
        if first_split.is_none() && numbers.bytes().any(|byte| byte == b' ') {
            first_split = Some(numbers);
        }
    }
    if let Some(numbers) = first_split {
        let line = text::line_number(text, numbers);
        notes.push(Note::SplitDraw { line, quote: quoted(numbers) });
    }
    Ok(())
}
