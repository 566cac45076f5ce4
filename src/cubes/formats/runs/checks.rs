//! Checks for signs that valid runs are not what their author meant, such as a file that is cut short.

use crate::cubes::Bounds;
use crate::cubes::formats::{Comment, Reader, fields};
use crate::{Error, Result, Skipped, text};

/// What the top of a file says about its runs. Coordinates are in the order of an array's axes.
pub struct Header<'a> {
    pub origin: &'a [i64],
    /// The sizes in the header. They are often wrong, and some programs write 0 for an unknown size.
    pub sizes: Vec<Option<u64>>,
    /// Whether only programs write this kind of header. They never leave out the `!`.
    pub promises_end: bool,
}

/// How the runs ended.
pub enum Ending<'a> {
    /// At a `!`. This is the text after it.
    Closed(&'a str),
    /// At the end of the text. This is the x that the next cell would have had.
    Open(i64),
}

impl Header<'_> {
    /// Compares the `bounds` of the cells in `body` with the sizes, and looks at how the runs ended.
    pub fn check(
        &self,
        reader: &mut Reader,
        body: &str,
        bounds: &Bounds,
        ending: Ending,
    ) -> Result<()> {
        let Self { origin, sizes, .. } = self;
        let x = sizes.len() - 1;
        let reach = |axis: usize| match bounds[axis].is_empty() {
            true => 0,
            false => bounds[axis].end.abs_diff(origin[axis]),
        };
        let outgrows = |axis: usize| sizes[axis].is_some_and(|size| size > 0 && reach(axis) > size);
        if (0..=x).any(outgrows) {
            check_for_prose(reader, body)?;
        }
        let width = reach(x).max(sizes[x].unwrap_or(0));
        let sign = match ending {
            Ending::Closed(after) => {
                read_after_end(reader, after);
                return Ok(());
            }
            Ending::Open(_) if sizes[0].is_some_and(|size| reach(0) < size) => {
                ", and is smaller than its header says"
            }
            Ending::Open(column) if (1..width).contains(&column.abs_diff(origin[x])) => {
                ", and stops within a row"
            }
            Ending::Open(_) if self.promises_end => "",
            Ending::Open(_) => return Ok(()),
        };
        Err(Error::input(format!("the file is cut short: it has no `!`{sign}"))
            .with_help("get the whole file, or add the `!` if you are sure that this is all of it")
            .at(reader.text, &body[body.len()..]))
    }
}

/// `bob` and `1970` are valid runs, but programs do not write such short lines. If the pattern is
/// larger than its header says, such a line is refused as prose.
fn check_for_prose(reader: &Reader, body: &str) -> Result<()> {
    // The last line may be short.
    let above_last = &body[..body.rfind('\n').unwrap_or(0)];
    let runs = text::filled_lines(above_last).filter(|line| !line.starts_with('#'));
    let is_word = |line: &&str| line.len() < 20 && !line.contains('$');
    match runs.take_while(|line| !line.contains('!')).find(is_word) {
        Some(line) => Err(prose().at(reader.text, line)),
        None => Ok(()),
    }
}

/// The error for a line among the runs that may not be meant as cells.
pub fn prose() -> Error {
    Error::input("cannot tell whether this line is prose or cells")
        .with_help("start a comment with `#C`, and write each live cell as `o`")
}

/// What follows the `!` is a comment, even if it looks like more runs or another pattern.
fn read_after_end(reader: &mut Reader, after: &str) {
    let is_runs = |line: &str| {
        line.bytes().all(|byte| b"bo.A$/!0123456789".contains(&byte)) && line.contains(['o', 'A'])
    };
    let is_header = |line: &str| fields::starts_with(line, "x") && line.contains('y');
    for line in text::filled_lines(after) {
        if is_runs(line) || is_header(line) {
            return reader.skip(line, Skipped::AfterEnd);
        }
        let read =
            if line.starts_with('#') { Comment::from_tagged } else { Comment::from_labelled };
        reader.keep_comment(line, read);
    }
}
