//! Tells the format of an input from its content, and has that format read it.

use std::str::FromStr;

use super::{AutomatonFile, Format, Read, ReadOptions, Reader};
use super::{fields, foreign, grid, named_rules, surroundings};
use crate::cubes::{Automaton, Pattern};
use crate::{Error, Note, Result, Skipped, text};

/// Reads a pattern in any [`Format`], which is told from the content, with its rule, world and cycle.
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
    for &format in Format::ALL {
        if let Read::Binary { magic, read } = format.spec().read
            && bytes.starts_with(magic)
        {
            let mut reader = Reader::new("", format, options);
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
        let is_damaged = || grid::is_damaged_row(line, below) || fields::names_a_rule(line);
        (named_rules::labelled_rule(line).is_none() && is_damaged())
            || foreign::check_header(line).is_err()
            || claimant(text::onward(text, line)).is_some()
    };
    let mut notes = Vec::new();
    let body = text::unwrap(text, is_data, &mut notes);
    foreign::check_header(body)?;

    // A first line of numbers is a size only if it cannot be data.
    read_body(text, body, options, notes.clone()).or_else(|error| {
        read_below_size(text, body, options, notes).unwrap_or_else(|| {
            foreign::check_script(if claimant(body).is_some() {
                text::before(text, body)
            } else {
                text
            })?;
            foreign::check_bingo(body)?;
            if claimant(body).is_none() {
                text::check_not_code(text, body)?;
            }
            Err(grid::second_grid(text, body, &error).unwrap_or(error))
        })
    })
}

/// Reads `body` as a line with a size and then the cells, unless that is no better than it was.
fn read_below_size(
    text: &str,
    body: &str,
    options: &ReadOptions,
    mut notes: Vec<Note>,
) -> Option<Result<AutomatonFile>> {
    let (line, below) = text::split_line(body);
    let size = surroundings::size(line).filter(|_| !below.is_empty())?;
    notes.push(text::skipped(text, line, Skipped::Size));
    let is_like_a_row = line.bytes().all(|byte| b"01 ,;".contains(&byte));
    match read_body(text, below, options, notes) {
        Ok(file) => match surroundings::check_size(line, &size, &file) {
            Ok(()) => Some(Ok(file)),
            Err(_) if is_like_a_row || file.format == Format::Points => None,
            Err(error) => Some(Err(error.at(text, line))),
        },
        Err(_) if is_like_a_row => None,
        Err(error) => (!text::starts_with_numbers(below)).then_some(Err(error)),
    }
}

/// Reads `body`, which is what is left of `text` once the lines that `notes` name are skipped.
fn read_body(
    text: &str,
    body: &str,
    options: &ReadOptions,
    notes: Vec<Note>,
) -> Result<AutomatonFile> {
    let mut reader = Reader::new(text, Format::Grid, options);
    reader.notes = notes;
    let (mut body, mut claimed) = (body, claimant(body));
    if matches!(claimed, None | Some(Format::List)) {
        let cells = surroundings::without_remarks(&mut reader, body);
        if cells.len() < body.len() {
            (body, claimed) = (cells, claimant(cells));
        }
    }
    surroundings::read(&mut reader, body);
    // What nothing claims is the puzzle's grid, whole or damaged.
    reader.format = claimed.unwrap_or(Format::Grid);
    let Read::Text { read, .. } = reader.format.spec().read else {
        unreachable!("the format is text")
    };
    let pattern = read(&mut reader, body)?;
    reader.finish(pattern)
}

/// The text format that starts at the first line of `body`.
fn claimant(body: &str) -> Option<Format> {
    Format::ALL.iter().copied().find(|format| match format.spec().read {
        Read::Text { claims, .. } => claims(body),
        Read::Binary { .. } => false,
    })
}
