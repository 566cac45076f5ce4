//! The comments of a pattern file. Formats mark their kind with a tag, `#N`, or a label, `Name:`.

use crate::text;

/// One line of a file's comments, without the mark that starts it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comment {
    /// The pattern's name: `#N` in RLE, and `!Name:` in plaintext.
    Name(String),
    /// Who found it: `#O` in RLE, and `!Author:` in plaintext.
    Author(String),
    /// Any other comment.
    Text(String),
}

/// Golly breaks a line at 20,000 bytes, and would read the rest of a comment as cells.
const LONGEST_LINE: usize = 10_000;

impl Comment {
    /// Reads a line such as `#N Glider`.
    pub(super) fn from_tagged(line: &str) -> Self {
        let rest = line.strip_prefix('#').unwrap_or(line);
        match rest.split_at_checked(1) {
            // In `#Name`, the `N` starts a word and is not a tag.
            Some((_, text)) if text.starts_with(char::is_lowercase) => Self::Text(rest.into()),
            Some(("N", text)) => Self::Name(text.trim_start().into()),
            Some(("O", text)) => Self::Author(text.trim_start().into()),
            Some(("C" | "c" | "D", text)) => Self::from_text(text),
            _ => Self::from_text(rest),
        }
    }

    /// Reads what follows the mark in a line such as `!Name: Glider`.
    pub(super) fn from_labelled(text: &str) -> Self {
        match text.trim_start().split_once(':') {
            Some(("Name", name)) => Self::Name(name.trim_start().into()),
            Some(("Author", author)) => Self::Author(author.trim_start().into()),
            _ => Self::from_text(text),
        }
    }

    /// Only the first space is removed, because further spaces may align a table.
    fn from_text(text: &str) -> Self {
        Self::Text(text.strip_prefix(' ').unwrap_or(text).into())
    }
}

/// What follows the tag of a line such as `#C Rule: Life`, or else all of it.
pub(super) fn without_tag(line: &str) -> &str {
    match line.as_bytes() {
        [b'#', tag, b' ', ..] if tag.is_ascii_alphabetic() => &line[3..],
        [b'#', b'C' | b'D', b'R', ..] => &line[2..],
        _ => line,
    }
}

/// How RLE marks the kind of a comment: a name, an author, or any other.
pub(super) const TAGS: [&str; 3] = ["N ", "O ", "C "];
/// The same in words, as in `! Name: Glider`.
pub(super) const LABELS: [&str; 3] = ["Name: ", "Author: ", ""];

/// The lines of `comments`, each after `mark` and its kind.
pub(super) fn write(comments: &[Comment], mark: &str, [name, author, other]: [&str; 3]) -> String {
    let mut out = String::new();
    for comment in comments {
        let (kind, text) = match comment {
            Comment::Name(text) => (name, text),
            Comment::Author(text) => (author, text),
            Comment::Text(text) => (other, text),
        };
        // Every character that could end a line starts a new comment line, so no comment becomes data.
        for mut rest in text.split(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'))
        {
            loop {
                let part = text::head(rest, LONGEST_LINE);
                out += format!("{mark}{kind}{part}").trim_end();
                out.push('\n');
                rest = &rest[part.len()..];
                if rest.is_empty() {
                    break;
                }
            }
        }
    }
    out
}
