//! Tells the format of an input from its content, and has that format read it.

use super::{
    AutomatonFile, Format, PatternFile, Reach, Read, ReadOptions, Reader, fields, foreign, grid,
};
use crate::{Result, text};

/// How much of the text under a title is looked at, to tell whether a format starts there.
const GLANCE: usize = 1 << 20;

/// Reads a pattern in any [`Format`], which is told from the content.
///
/// ```
/// use overcompute::cubes::{self, Format, ReadOptions};
/// let mut file = cubes::read(b"x = 3, y = 1, rule = HighLife\n3o!", &ReadOptions::new())?;
/// assert_eq!((file.format, file.pattern.population()), (Format::Rle, 3));
/// file.format = Format::Layered;
/// assert_eq!(file.to_bytes()?, b"dims=2 rule=B36/S23 cycle=0 x=0 y=0\n\n###\n");
/// # Ok::<(), overcompute::Error>(())
/// ```
///
/// # Errors
/// Anything that cannot be read with certainty, with its place and cause. A rule that is not
/// Life-like, or a world with edges, needs [`AutomatonFile::read`].
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<PatternFile> {
    PatternFile::narrowed(read_file(bytes, options, Reach::LifeLike)?)
}

pub(super) fn read_file(
    bytes: &[u8],
    options: &ReadOptions,
    reach: Reach,
) -> Result<AutomatonFile> {
    let bytes = text::unpack(bytes)?;
    for &format in Format::ALL {
        if let Read::Binary { magic, read } = format.spec().read
            && bytes.starts_with(magic)
        {
            let mut reader = Reader::new("", format, options, reach);
            let pattern = read(&mut reader, &bytes)?;
            return reader.finish(pattern);
        }
    }
    read_text(&text::decode(bytes)?, options, reach)
}

fn read_text(text: &str, options: &ReadOptions, reach: Reach) -> Result<AutomatonFile> {
    let whole = text.trim_ascii();
    let claimed_whole = claimant(whole);
    let is_data = |line: &str, below: &str| {
        claimed_whole.is_some()
            || grid::is_damaged_row(line, below)
            || fields::names_a_rule(line)
            || foreign::check_header(line).is_err()
            || claimant(text::head(text::onward(text, line), GLANCE)).is_some()
    };
    let mut notes = Vec::new();
    let body = text::unwrap(text, is_data, &mut notes);
    foreign::check_header(body)?;

    let claimed = if body.len() == whole.len() { claimed_whole } else { claimant(body) };
    // What nothing claims is the puzzle's grid, whole or damaged.
    let format = claimed.unwrap_or(Format::Grid);
    let Read::Text { read, .. } = format.spec().read else { unreachable!("the format is text") };
    let mut reader = Reader::new(text, format, options, reach);
    reader.notes = notes;
    match read(&mut reader, body) {
        Ok(pattern) => reader.finish(pattern),
        Err(error) => {
            let unclaimed = if claimed.is_some() { text::before(text, body) } else { text };
            foreign::check_script(unclaimed)?;
            Err(error)
        }
    }
}

/// The text format that starts at the first line of `body`.
fn claimant(body: &str) -> Option<Format> {
    Format::ALL.iter().copied().find(|format| match format.spec().read {
        Read::Text { claims, .. } => claims(body),
        Read::Binary { .. } => false,
    })
}
