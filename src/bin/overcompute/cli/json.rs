//! `--json` prints one object on one line. It is streamed, so a long list is never held in memory.

use std::fmt::Display;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::terminal::is_unprintable;

pub fn write(out: &mut dyn Write, object: &impl Serialize) -> io::Result<()> {
    object.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Printable))?;
    writeln!(out)
}

/// Also escapes the characters that control a terminal, which a file's name may contain. JSON
/// itself requires escapes only for the control characters below the space.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, symbol) in text.char_indices().filter(|&(_, symbol)| is_unprintable(symbol)) {
            write!(out, "{}\\u{:04x}", &text[written..at], u32::from(symbol))?;
            written = at + symbol.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}

/// Serialises a value as a string, because many JSON readers round numbers above 2^53.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Serialises the items of an iterator as a list.
pub struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
