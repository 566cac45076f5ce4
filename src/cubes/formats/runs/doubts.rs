//! Signs that an RLE file which could be read is not what its author meant. Each gets a note.

use super::read::Ending;
use crate::cubes::Pattern;
use crate::cubes::formats::{Comment, Reader, fields};
use crate::{Note, text};

/// Compares `pattern` with the `sizes` that its header gave, and looks at how its runs ended.
pub fn note(
    reader: &mut Reader,
    pattern: &Pattern,
    origin: &[i64],
    sizes: &[Option<u64>],
    ending: &Ending,
) {
    let is_empty = pattern.bounds()[0].is_empty();
    let reach =
        |axis: usize| if is_empty { 0 } else { pattern.bounds()[axis].end.abs_diff(origin[axis]) };

    // Some programs write 0 for a size that they do not know.
    let outgrows = |axis: usize| sizes[axis].is_some_and(|size| size > 0 && reach(axis) > size);
    if (0..sizes.len()).any(outgrows) {
        reader.notes.push(Note::LargerThanHeader);
    }
    match *ending {
        Ending::Closed(after) => read_after_end(reader, after),
        Ending::Open(_) if sizes[0].is_some_and(|size| reach(0) < size) => {
            reader.notes.push(Note::CutShort);
        }
        Ending::Open(column) => {
            let x = sizes.len() - 1;
            let width = reach(x).max(sizes[x].unwrap_or(0));
            if (1..width).contains(&column.abs_diff(origin[x])) {
                reader.notes.push(Note::UnfinishedRow);
            }
        }
    }
}

/// Prose may follow the `!`. Its `#` lines are comments, and runs there were probably meant as cells.
fn read_after_end(reader: &mut Reader, after: &str) {
    for line in text::filled_lines(text::head(after, 1 << 20)) {
        if is_runs(line) || (fields::starts_with(line, "x") && line.contains('y')) {
            return reader.notes.push(Note::CellsAfterEnd { line: reader.line_of(line) });
        }
        if ["#C", "#N ", "#O "].iter().any(|tag| line.starts_with(tag)) {
            reader.keep_comment(line, Comment::from_tagged);
        }
    }
}

fn is_runs(line: &str) -> bool {
    line.bytes().all(|byte| b"bo.A$/!0123456789".contains(&byte)) && line.contains(['o', 'A'])
}
