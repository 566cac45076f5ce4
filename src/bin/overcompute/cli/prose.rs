//! Sentences for the terminal.

use std::fmt::Display;
use std::io::{self, Write};

/// The columns that prose is set in.
pub const WIDTH: usize = 80;

/// Writes `text` after `lead`, broken at spaces to fit [`WIDTH`]. Later lines start under the first.
pub fn write(out: &mut dyn Write, lead: &str, text: &str) -> io::Result<()> {
    let indent = " ".repeat(lead.len());
    let leads = [lead].into_iter().chain(std::iter::repeat(&*indent));
    leads
        .zip(wrap(text, WIDTH - lead.len()))
        .try_for_each(|(lead, line)| writeln!(out, "{lead}{line}"))
}

/// `text` in lines of at most `width` characters, broken between words where that is possible.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        for piece in word.chars().collect::<Vec<_>>().chunks(width) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + 1 + piece.len() <= width => {
                    line.extend([' '].iter().chain(piece));
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

/// The items with `between` them.
pub fn join(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// "1 row", "2 rows".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
