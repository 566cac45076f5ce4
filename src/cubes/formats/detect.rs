//! Detects the format of an input from its content, and calls that format's reader.

use std::str::FromStr;

use super::{AutomatonFile, Format, Read, ReadOptions, Reader};
use super::{fields, foreign, grid, named_rules, surroundings, titles};
use crate::cubes::{Automaton, Pattern};
use crate::{Error, Note, Result, text};

/// Reads a pattern with its rule, world and cycle. The [`Format`] is detected from the content.
///
/// ```
/// use overcompute::cubes::{self, Format, ReadOptions};
/// let mut file = cubes::read(b"x = 3, y = 1, rule = HighLife\n3o!", &ReadOptions::new())?;
///
/// let mut life = file.simulation(1000)?;
/// life.run()?;
/// assert_eq!(life.population(), 3u32.into());
///
/// file.format = Format::Layered;
/// assert_eq!(file.to_bytes()?, b"dims=2 rule=B36/S23 cycle=0 x=0 y=0\n\n###\n");
/// # Ok::<(), overcompute::Error>(())
/// ```
///
/// # Errors
/// Anything that cannot be read with certainty, with its place and cause. A pattern that does not
/// fit in its world, or has a state that its rule lacks.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<AutomatonFile> {
    let bytes = text::unpack(bytes)?;
    let mut reader = Reader::new("", Format::Grid, options);
    if let Some(pattern) = grid::read_plain(&mut reader, &bytes) {
        return reader.finish(pattern);
    }
    for &format in Format::ALL {
        if let Read::Binary { magic, read } = format.spec().read
            && bytes.starts_with(magic)
        {
            reader.format = format;
            let pattern = read(&mut reader, &bytes)?;
            return reader.finish(pattern);
        }
    }
    read_text(&text::decode(bytes)?, options)
}

/// Reads any text [`Format`] as [`read`] does. A pattern has no rule, so text that names another rule
/// than Life, or a world with edges, is an error.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let AutomatonFile { pattern, automaton, .. } = read(text.as_bytes(), &ReadOptions::new())?;
        if automaton != Automaton::default() {
            return Err(Error::input(format!(
                "this text runs under {automaton}, which a `Pattern` cannot hold"
            ))
            .with_help("`cubes::read` keeps the rule and the world"));
        }
        Ok(pattern)
    }
}

fn read_text(text: &str, options: &ReadOptions) -> Result<AutomatonFile> {
    let is_data = |line: &str, below: &str| {
        let is_damaged = || titles::is_damaged_row(line, below) || fields::names_a_rule(line);
        (named_rules::labelled_rule(line).is_none() && is_damaged())
            || foreign::check_header(line).is_err()
            || detect_format(text::onward(text, line)).is_some()
    };
    let mut notes = Vec::new();
    let body = text::unwrap(text, is_data, &mut notes);
    foreign::check_header(body)?;

    read_body(text, body, options, notes).or_else(|error| {
        let is_recognised = detect_format(body).is_some();
        foreign::check_script(if is_recognised { text::before(text, body) } else { text })?;
        foreign::check_bingo(body)?;
        if !is_recognised && surroundings::size(body).is_none() {
            text::check_not_code(text, body)?;
        }
        Err(titles::heading_between_grids(text, body, &error).unwrap_or(error))
    })
}

/// Reads `body`, which is what is left of `text` without the lines that `notes` name.
fn read_body(
    text: &str,
    body: &str,
    options: &ReadOptions,
    notes: Vec<Note>,
) -> Result<AutomatonFile> {
    let mut reader = Reader::new(text, Format::Grid, options);
    reader.notes = notes;
    let (mut cells, mut detected, mut size) = (body, detect_format(body), None);
    if matches!(detected, None | Some(Format::List)) {
        cells = surroundings::without_comments(&mut reader, body);
        size = surroundings::take_size(&mut reader, &mut cells)?;
        if cells.len() < body.len() {
            detected = detect_format(cells);
        }
    }
    surroundings::read(&mut reader, cells);
    // Text that no format recognises is the puzzle's grid, whole or damaged.
    reader.format = detected.unwrap_or(Format::Grid);
    let Read::Text { read, .. } = reader.format.spec().read else {
        unreachable!("the format is text")
    };
    let pattern = read(&mut reader, cells)?;
    size.map_or(Ok(()), |size| size.check(&reader, &pattern))?;
    titles::check_no_rule(&reader, text::before(text, body))?;
    reader.finish(pattern)
}

/// The text format that starts at the first line of `body`.
fn detect_format(body: &str) -> Option<Format> {
    Format::ALL.iter().copied().find(|format| match format.spec().read {
        Read::Text { recognises, .. } => recognises(body),
        Read::Binary { .. } => false,
    })
}
