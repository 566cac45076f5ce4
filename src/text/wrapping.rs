//! Titles, Markdown fences and quotes, which come along when an input is pasted from notes or code.

use super::pasted::{is_source, quoted_file};
use super::{line_number, split_line};
use crate::error::quoted;
use crate::{Note, Skipped};

/// Returns `text` without titles above it, fences or quotes around it, and blank lines at either end.
/// Each title and fence adds a note.
///
/// A line for which `is_data(line, below)` holds is never skipped, so a damaged row is an error.
pub(crate) fn unwrap<'a>(
    text: &'a str,
    is_data: impl Fn(&str, &str) -> bool,
    notes: &mut Vec<Note>,
) -> &'a str {
    /// The most lines that are skipped above the data.
    const MOST_SKIPPED: usize = 8;
    let trimmed = text.trim_ascii();
    let fenced = trimmed.rsplit_once('\n').filter(|(_, last)| is_fence(last.trim_ascii_start()));
    let mut body = fenced.map_or(trimmed, |(above, _)| above.trim_ascii_end());
    for _ in 0..MOST_SKIPPED {
        let (line, below) = split_line(body);
        if below.is_empty() {
            break;
        } else if is_fence(line) {
            notes.push(skipped(text, line, Skipped::Fence));
        } else if let Some(file) = quoted_file(body) {
            body = file;
            continue;
        } else if is_title(line) && !is_code(line, body, below) && !is_data(line, below) {
            notes.push(skipped(text, line, Skipped::Title));
            // A spreadsheet writes only separators for an empty row under the title.
            let (next, after) = split_line(below);
            if next.bytes().all(|byte| b",;".contains(&byte)) {
                body = after;
                continue;
            }
        } else {
            break;
        }
        body = below;
    }
    notes.extend(fenced.map(|(_, line)| skipped(text, line.trim_ascii_start(), Skipped::Fence)));
    body
}

/// The note which says that `line`, a slice of `text`, was skipped because it is `what`.
pub(crate) fn skipped(text: &str, line: &str, what: Skipped) -> Note {
    Note::Skipped { line: line_number(text, line), what, quote: quoted(line) }
}

/// Whether `line` is three backticks or tildes, followed at most by the name of a language.
fn is_fence(line: &str) -> bool {
    let name = || line.trim_start_matches(['`', '~']).trim_start();
    (line.starts_with("```") || line.starts_with("~~~")) && name().chars().all(char::is_alphabetic)
}

/// Whether `line`, the first of `body`, is code that holds data or may act on the data `below`. It may
/// act on it if it leaves a bracket open, ends in an operator, or assigns anything but a constant.
fn is_code(line: &str, body: &str, below: &str) -> bool {
    let is_constant =
        |value: &str| value.starts_with(|c: char| c.is_ascii_digit() || "\"'=".contains(c));
    let assigned = line.split_once('=').filter(|(name, _)| !name.to_lowercase().contains("rule"));
    let computes = assigned.is_some_and(|(_, value)| !is_constant(value.trim_start()));
    let has_operator =
        line.rsplit_once(' ').is_some_and(|(_, last)| "+-**/%^&|$~==<>\\".contains(last));
    let is_comment = ["#", "//", "--"].iter().any(|mark| line.starts_with(mark));
    let is_open = line.matches(['(', '[', '{']).count() > line.matches([')', ']', '}']).count();
    !is_comment && (is_open || is_source(body) || ((computes || has_operator) && is_source(below)))
}

/// Whether `line` could be a title: it has three letters in a row and no list of numbers.
pub(crate) fn is_title(line: &str) -> bool {
    /// A longer line is never a title.
    const LONGEST: usize = 100_000;
    // A line is no title if a comma or a semicolon stands between two numbers.
    let fields = || line.split([',', ';']).map(str::trim);
    let is_digit = |c: char| c.is_ascii_digit();
    let are_numbers = |(a, b): (&str, &str)| a.ends_with(is_digit) && b.starts_with(is_digit);
    // Most lines are plain data, so a test for any letter comes first, which vectorises.
    line.len() <= LONGEST
        && line.bytes().fold(0, u8::max) >= b'A'
        && line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(2).is_some())
        && !fields().zip(fields().skip(1)).any(are_numbers)
}
