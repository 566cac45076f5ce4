//! Detects the format of an input from its content, and calls that format's reader.

use std::str::FromStr;

use super::{AutomatonFile, Format, Reader};
use super::{fields, grid, named_rules, npy, surroundings, titles};
use crate::cubes::{Automaton, Edge, Pattern};
use crate::{Error, Remedy, Result, Skipped, limits, text};

/// How to read a pattern. Start from [`ReadOptions::new`] and set any field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A rule that replaces the file's, which then need not be supported. The file's world stays
    /// unless this rule has its own. A pattern that lies outside that new world is moved to its
    /// middle.
    pub rule: Option<Automaton>,
    /// Makes the file's frame the whole world, with this edge. A world that has edges already keeps
    /// its size, and [`Edge::Open`] takes them away.
    pub edge: Option<Edge>,
    /// The dimensions of the run, if they are known. Rows of that many numbers are read as points,
    /// unless they are a grid of 0 and 1.
    pub dims: Option<usize>,
    /// The most bytes that the cells may take. In 2-D, each 64 cells of a row take 24 bytes unless
    /// all are dead. The default is [`limits::default_max_memory`].
    pub max_memory: u64,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self { rule: None, edge: None, dims: None, max_memory: limits::default_max_memory() }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}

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
    } else if !bytes.starts_with(npy::MAGIC) {
        return read_text(&text::decode(&bytes)?, options);
    }
    reader.file.format = Format::Npy;
    let pattern = npy::read(&mut reader, &bytes)?;
    reader.finish(pattern)
}

/// Reads any text [`Format`] as [`read`] does. A pattern has no rule, so text that names another rule
/// than Life, or a world with edges, is an error.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let AutomatonFile { pattern, automaton, .. } = read(text.as_bytes(), &ReadOptions::new())?;
        if automaton != Automaton::default() {
            let cause = format!("this text runs under {automaton}, which a `Pattern` cannot hold");
            return Err(Error::input(cause).with_help("`cubes::read` keeps the rule and the world"));
        }
        Ok(pattern)
    }
}

fn read_text(text: &str, options: &ReadOptions) -> Result<AutomatonFile> {
    let is_data = |line: &str, below: &str| {
        // A line with a `rule` field is a header, however damaged, and never a title.
        let is_header = || fields::split(line).any(|(key, _)| key.eq_ignore_ascii_case("rule"));
        let is_damaged = || titles::is_damaged_row(line, below) || is_header();
        (named_rules::labelled_rule(line).is_none() && is_damaged())
            || check_supported(line).is_err()
            || detect_format(text::onward(text, line)).is_some()
    };
    let mut reader = Reader::new(text, Format::Grid, options);
    let body = text::unwrap(text, is_data, &mut reader.file.notes);
    check_supported(body)?;
    read_body(reader, body).map_err(|error| explain(text, body, error))
}

/// Refuses a format that is known by the header at the start of `body`.
fn check_supported(body: &str) -> Result<()> {
    if body.starts_with("#MCell") {
        let advice = "convert it to RLE with `bgolly -m 0 -o OUT.rle FILE`, or in Golly";
        return Err(Error::input("this is an MCell file, which is not supported").with_help(advice));
    } else if body.starts_with("@RULE") {
        return Err(Error::input("this is a Golly rule table, and not a pattern"));
    }
    Ok(())
}

/// Replaces the `error` for a `body` that is really a script, a bingo game, code or several grids.
fn explain(text: &str, body: &str, error: Error) -> Error {
    const SCRIPT: [&str; 5] = ["#!/", "local ", "import golly", "from glife", "from golly"];
    let is_recognised = detect_format(body).is_some();
    let unread = if is_recognised { text::before(text, body) } else { text };
    if unread.lines().take(1000).any(|line| SCRIPT.iter().any(|it| line.starts_with(it))) {
        Error::input("this is a script, which is not supported")
            .with_help("run it in Golly, and save the result as RLE")
    } else if text::looks_like_bingo(body) {
        Error::input("this looks like a bingo game, not a grid of cubes")
            .with_remedies([Remedy::ReadAsBingo])
    } else if !is_recognised && surroundings::size(body).is_none() && text::looks_like_code(body) {
        let no_cells = || Error::input("cannot find the cells in this source code").at(text, body);
        text::parse(text, body, |_, _| Ok(())).err().unwrap_or_else(no_cells)
    } else {
        titles::heading_between_grids(text, body, &error).unwrap_or(error)
    }
}

/// Reads `body`, which is the text without its titles and fences.
fn read_body(mut reader: Reader, body: &str) -> Result<AutomatonFile> {
    let (mut cells, mut detected, mut size) = (body, detect_format(body), None);
    if matches!(detected, None | Some(Format::List)) {
        cells = surroundings::without_comments(&mut reader, body);
        size = surroundings::size(cells);
        if let Some((line, _)) = size {
            reader.skip(line, Skipped::Size);
            cells = text::split_line(cells).1;
            if let Some((line, _)) = surroundings::size(cells).filter(|it| it.1.len() == 1) {
                return Err(reader.expected("at most one line with a size above the cells", line));
            }
        }
        if cells.len() < body.len() {
            detected = detect_format(cells);
        }
    }
    surroundings::read(&mut reader, cells);
    // Text that no format recognises is the puzzle's grid, whole or damaged.
    reader.file.format = detected.unwrap_or(Format::Grid);
    let (_, read) = reader.file.format.spec().read.expect("the format is text");
    let pattern = read(&mut reader, cells)?;
    size.map_or(Ok(()), |size| surroundings::check_size(&reader, size, &pattern))?;
    titles::check_no_rule(&reader, text::before(reader.text, body))?;
    reader.finish(pattern)
}

/// The text format that starts at the first line of `body`.
fn detect_format(body: &str) -> Option<Format> {
    let recognises = |format: &Format| format.spec().read.is_some_and(|(test, _)| test(body));
    Format::ALL.iter().copied().find(recognises)
}
