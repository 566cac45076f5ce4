//! Sentences for the terminal.

use std::fmt::Display;
use std::io::{self, Write};

use textwrap::{Options, WordSplitter};

/// The width in columns at which prose is wrapped.
pub const WIDTH: usize = 80;

/// Writes `text` after `lead`, broken at spaces to fit [`WIDTH`]. Later lines start under the first.
pub fn write(out: &mut dyn Write, lead: &str, text: &str) -> io::Result<()> {
    let indent = " ".repeat(lead.len());
    for (index, line) in wrap(text, WIDTH - lead.len()).iter().enumerate() {
        writeln!(out, "{}{line}", if index == 0 { lead } else { &indent })?;
    }
    Ok(())
}

/// `text` in lines of at most `width` columns, broken between words where that is possible. An
/// empty text has no lines.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    if text.is_empty() {
        return Vec::new();
    }
    // A flag such as --max-memory must not be broken at its hyphens.
    let options = Options::new(width).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// Joins the items with the separator `between`.
pub fn join(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// "a", "a and b", "a, b and c".
pub fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// "1 row", "2 rows".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// "1,000,000".
pub fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// The name of an axis, counted from the last: x, y, z, w, v5, v6 and so on.
pub fn axis_name(from_last: usize) -> String {
    let letter = ["x", "y", "z", "w"].get(from_last);
    letter.map_or(format!("v{}", from_last + 1), |&name| name.into())
}
