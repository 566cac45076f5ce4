//! Writes to stdout and stderr. Styles are kept only on a terminal, and not if `NO_COLOR` is set.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::styling::{AnsiColor, Style};

use super::{Failure, Result, prose};

pub const BOLD: Style = Style::new().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const NOTE: Style = AnsiColor::Cyan.on_default().bold();

static READER_HAS_GONE: AtomicBool = AtomicBool::new(false);

/// Writes results to stdout, buffered. If the reader closes the pipe, as `head` does, the rest is
/// dropped without an error, because the command may still have files to write.
pub fn print(write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    print_to(BufWriter::new(anstream::stdout().lock()), write)
}

/// Like [`print()`], for the bytes of a file, from which no escape sequences may be stripped.
pub fn print_bytes(bytes: &[u8]) -> Result {
    print_to(io::stdout().lock(), |out| Ok(out.write_all(bytes)?))
}

fn print_to(mut out: impl Write, write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    if reader_has_gone() {
        return Ok(());
    }
    match write(&mut out).and_then(|()| Ok(out.flush()?)) {
        Err(Failure::ClosedPipe) => {
            READER_HAS_GONE.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result,
    }
}

/// Whether stdout was found closed. Work that would only print may then end.
pub fn reader_has_gone() -> bool {
    READER_HAS_GONE.load(Ordering::Relaxed)
}

/// The columns of stdout, if it is a terminal.
pub fn width() -> Option<usize> {
    let size = terminal_size::terminal_size_of(io::stdout());
    io::stdout().is_terminal().then(|| size.map_or(prose::WIDTH, |(width, _)| width.0.into()))
}

/// Whether stdout shows colours.
pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Writes `label: text` to stderr as one line, with any unprintable characters escaped.
pub fn tell(style: Style, label: &str, text: &str) {
    tell_lines(style, label, &[text]);
}

/// Like [`tell`], for several lines, which are aligned under the first.
pub fn tell_lines(style: Style, label: &str, lines: &[impl AsRef<str>]) {
    let lines: Vec<String> = lines.iter().map(|line| printable(line.as_ref())).collect();
    let text = lines.join(&format!("\n{}", " ".repeat(label.len() + ": ".len())));
    tell_styled(&format!("{style}{label}:{style:#} {text}"));
}

/// Writes `text` to stderr as it stands. Any outside text in it must be [`printable`].
pub fn tell_styled(text: &str) {
    // If stderr is closed there is nowhere left to report that.
    let _: io::Result<()> = writeln!(anstream::stderr(), "{text}");
}

/// `text` with escapes in place of the characters that are [unprintable](is_unprintable).
pub fn printable(text: &str) -> String {
    let shown =
        |it: char| if is_unprintable(it) { it.escape_default().collect() } else { it.to_string() };
    text.chars().map(shown).collect()
}

/// Whether `character` moves the cursor, changes the text direction, or is not allowed in XML.
pub fn is_unprintable(character: char) -> bool {
    let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');
    let sets_direction = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    let is_no_character = matches!(character, '\u{fffe}' | '\u{ffff}');
    character.is_control() || breaks_line || sets_direction || is_no_character
}
