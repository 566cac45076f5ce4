//! Plaintext, or `.cells`: a picture in `.` and `O`.
//!
//! ```text
//! !Cycle 0 under B3/S23
//! !Name: Glider
//! .O
//! ..O
//! OOO
//! ```
//!
//! It comes from David Bell's program `dblife`, whose own files also have commands such as `5k10h@!`,
//! and counts as in `3O2.O`. As in Golly, those are read only under a `!` line.

use super::rows::{RowReader, is_command, is_live};
use super::writing::{Rectangle, check_size};
use super::{AutomatonFile, Comment, Part, Reader, Spec, comments, grid};
use crate::cubes::Pattern;
use crate::{Error, Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "plaintext",
    extension: Some("cells"),
    dims: 2..=2,
    keeps: &[Part::Rule, Part::Automaton, Part::Comments],
    read: Some((recognises, read)),
    write: Some(write),
    beyond_golly: |file| {
        (Rectangle::of(&file.drawn_box()).width >= 20_000)
            .then_some("line of 20,000 characters or more")
    },
};

fn recognises(body: &str) -> bool {
    let line = first_line_not_all_dead(body);
    // `![` starts a picture in Markdown.
    let is_comment = line.starts_with('!') && !line.starts_with("![");
    // Above a row with `#`, an `x` is a stray character in the puzzle's grid.
    let next = || text::split_line(text::split_line(text::onward(body, line)).1).0;
    let is_stray = || line.contains(['x', 'X']) && !next().starts_with('!') && next().contains('#');
    is_comment || (!line.contains('#') && (is_command(line) || (is_row(line) && !is_stray())))
}

/// The first line that has more than dead cells. A long line is cut to the part around its first
/// other character.
fn first_line_not_all_dead(body: &str) -> &str {
    const REACH: usize = 4096;
    let rest = body.trim_start_matches(['.', '…', '-', ' ', ',', '\n']);
    let dead = text::before(body, rest);
    let start = dead.rfind('\n').map_or(0, |end| end + 1);
    let start = start.max(text::head(dead, dead.len().saturating_sub(REACH)).len());
    text::split_line(text::head(&body[start..], 2 * REACH)).0.trim_ascii_start()
}

/// Whether `line` is more like a row with a live cell, even a damaged one, than like a title.
fn is_row(line: &str) -> bool {
    const LIVE: [char; 3] = ['O', 'o', '*'];
    let marks = || line.chars().filter(|c| !" ,".contains(*c));
    let is_whole = marks().all(|c| ".…-OoxX*".contains(c)) && line.bytes().any(is_live);
    // The letter `o` is common in words, so it counts as a cell only if the line starts like a row.
    let starts_well = line.starts_with(['.', '…']) || line.starts_with(LIVE);
    let is_cell = |c: char| ".…O*".contains(c) || (c == 'o' && starts_well);
    let is_mostly_cells = || 2 * marks().filter(|&c| is_cell(c)).count() > marks().count();
    let has_ends = starts_well && !line.contains(' ') && line.ends_with(['.', 'O']);
    is_whole || (line.contains(LIVE) && (has_ends || is_mostly_cells()))
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let has_header = body.starts_with('!') || is_command(text::split_line(body).0);
    let (mut rows, mut cells) = (RowReader::for_picture(has_header, body), reader.builder(2));
    rows.counted = has_header.then_some(body);
    let (mut height, mut width, mut last_width, mut has_blank) = (0, 0, 0, false);
    // The first heading below a row. If more rows follow it, they are a second picture.
    let mut heading = None;
    for line in body.lines().map(str::trim_ascii) {
        if let Some(comment) = line.strip_prefix('!') {
            let starts_with = |word| comment.trim_start().starts_with(word);
            let is_heading = ["Name:", "Cycle ", "Generation "].into_iter().any(starts_with);
            heading = heading.or((width > 0 && is_heading).then_some(line));
            // Our own `Cycle 12 under B36/S23` is a header, and all else is a comment.
            match comment.strip_prefix("Cycle ").and_then(|rest| rest.split_once(" under ")) {
                Some((cycle, rule)) if text::is_number(cycle) => {
                    reader.set_cycle(cycle)?;
                    reader.name_rule(rule)?;
                }
                _ => reader.keep_comment(comment, Comment::from_labelled),
            }
            continue;
        }
        if is_command(line) {
            // Golly counts a command as a row, with no cells.
            reader.note_lost_on_save("this position", line);
        } else if !line.is_empty() {
            if let Some(heading) = heading {
                return Err(grid::second_grid().at(reader.text, heading));
            }
            last_width = rows.read_row(reader, line, &[height], 0, &mut cells)?;
            width = width.max(last_width);
        }
        (height, has_blank) = (height + 1, has_blank || line.is_empty());
    }
    rows.check_spaces(reader)?;
    // Among ragged rows, a blank line is a dead row. Among padded rows, a dead row would be padded too.
    let (drawn, first) = (|| text::filled_lines(body), text::split_line(body).0);
    let is_padded = || drawn().all(|row| row.starts_with('!') || row.len() == first.len());
    if has_blank && !has_header && is_padded() && drawn().any(|row| row.ends_with(['.', '-'])) {
        grid::refuse_blank_lines(reader.text, body)?;
    }
    if reader.header_rule.is_some() && last_width < width && !reader.text.ends_with('\n') {
        let cause = "the file is cut short: it stops within a row";
        return Err(Error::input(cause).at(reader.text, &body[body.len()..]));
    }
    reader.set_frame(&[0, 0], &[height as u64, width as u64]);
    Ok(cells.finish())
}

fn write(file: &AutomatonFile) -> Result<Vec<u8>> {
    let rectangle = Rectangle::of(&file.drawn_box());
    let comments = comments::write(&file.comments, "! ", comments::LABELS);
    let mut out =
        format!("!Cycle {} under {}\n{comments}", file.cycle, file.automaton).into_bytes();
    check_size(out.len() as f64 + rectangle.bytes())?;
    rectangle.draw(file.pattern.strips(), b'O', &mut out);
    Ok(out)
}
