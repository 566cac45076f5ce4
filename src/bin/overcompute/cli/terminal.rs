//! The two output streams. Styles reach a terminal only, and not if `NO_COLOR` is set.

use std::io::{self, BufWriter, Write};

use clap::builder::styling::{AnsiColor, Style};

use super::Result;

pub const BOLD: Style = Style::new().bold();
pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const NOTE: Style = AnsiColor::Cyan.on_default().bold();

/// Writes results to stdout, buffered.
pub fn print(write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    let mut out = BufWriter::new(anstream::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Writes `label: text` to stderr.
pub fn tell(style: Style, label: &str, text: &str) {
    // If stderr is closed there is nowhere left to report that.
    let _: io::Result<()> = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}");
}
