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

use super::rows::{RowReader, is_command};
use super::writing::{Rectangle, check_size};
use super::{AutomatonFile, Comment, Part, Read, Reader, Spec, comments, grid};
use crate::cubes::Pattern;
use crate::{Error, Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "plaintext",
    extension: Some("cells"),
    dims: 2..=2,
    keeps: &[Part::Rule, Part::Automaton, Part::Comments],
    read: Read::Text { recognises, read },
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
    let is_picture = || is_row(line) || starts_with_other_symbols(text::onward(body, line));
    is_comment || (!line.contains('#') && (is_command(line) || is_picture()))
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
    if !line.contains(LIVE) {
        return false;
    }
    // The letter `o` is common in words, so it counts as a cell only if the line starts like a row.
    let starts_well = line.starts_with(['.', '…']) || line.starts_with(LIVE);
    let is_cell = |c: char| ".…O*".contains(c) || (c == 'o' && starts_well);
    let marks = || line.chars().filter(|c| !" ,".contains(*c));
    let is_mostly_cells = 2 * marks().filter(|&c| is_cell(c)).count() > marks().count();
    is_mostly_cells || (starts_well && !line.contains(' ') && line.ends_with(['.', 'O']))
}

/// Whether the first two rows of `body` are drawn with `x` for live cells, or with `-` for dead ones.
/// A single such row is a title, or a row of a grid with a stray character.
fn starts_with_other_symbols(body: &str) -> bool {
    let rows = || text::filled_lines(text::head(body, 1 << 16)).filter(|row| !row.starts_with('!'));
    let starts_with = |live: &[char], others: &str| {
        let is_drawn = |row: &str| row.chars().all(|c| live.contains(&c) || others.contains(c));
        rows().next().is_some_and(|row| row.contains(live)) && rows().take(2).all(is_drawn)
    };
    starts_with(&['x', 'X'], ".… ,") || starts_with(&['x', 'X', 'O', 'o', '*'], "- ,")
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let has_header = body.starts_with('!') || is_command(text::split_line(body).0);
    let (mut rows, mut cells) = (RowReader::for_picture(has_header, body), reader.builder(2));
    if has_header {
        rows = rows.with_counts(body);
    }
    let (mut height, mut width, mut last_width) = (0, 0, 0);
    // The first heading below a row. If more rows follow it, they are a second picture.
    let mut heading = None;
    for line in text::lines(body).map(str::trim_ascii) {
        if let Some(comment) = line.strip_prefix('!') {
            heading = heading.or(Some(line).filter(|_| width > 0 && is_heading(comment)));
            read_comment(reader, comment)?;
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
        height += 1;
    }
    rows.check_spaces(reader)?;
    if !has_header {
        check_blank_lines(reader, body)?;
    }
    if reader.rules.in_header.is_some() && last_width < width && !reader.text.ends_with('\n') {
        let cause = "the file is cut short: it stops within a row";
        return Err(Error::input(cause).at(reader.text, &body[body.len()..]));
    }
    rows.other_live.inspect(|mark| reader.note_lost_on_save("the mark on this cell", mark));
    reader.set_frame(&[0, 0], &[height as u64, width as u64]);
    Ok(cells.finish())
}

/// Reads the text after a `!`. Our own `Cycle 12 under B36/S23` is a header, and all else is a comment.
fn read_comment(reader: &mut Reader, comment: &str) -> Result<()> {
    match comment.strip_prefix("Cycle ").and_then(|rest| rest.split_once(" under ")) {
        Some((cycle, rule)) if text::is_number(cycle) => {
            reader.set_cycle(cycle)?;
            reader.name_rule(rule)
        }
        _ => {
            reader.keep_comment(comment, Comment::from_labelled);
            Ok(())
        }
    }
}

fn is_heading(comment: &str) -> bool {
    ["Name:", "Cycle ", "Generation "].iter().any(|start| comment.trim_start().starts_with(start))
}

/// In a picture with ragged rows, a blank line is a dead row. If all rows are padded to one width, a
/// dead row would be padded too, so a blank line is an error.
fn check_blank_lines(reader: &Reader, body: &str) -> Result<()> {
    let Some(blank) = text::lines(body).find(|line| line.trim_ascii().is_empty()) else {
        return Ok(());
    };
    let rows = || text::filled_lines(body).filter(|line| !line.starts_with('!'));
    let length = text::split_line(body).0.len();
    if rows().all(|row| row.len() == length) && rows().any(|row| row.ends_with(['.', '-'])) {
        return Err(grid::unclear_blank_line().at(reader.text, blank));
    }
    Ok(())
}

fn write(file: &AutomatonFile) -> Result<Vec<u8>> {
    let rectangle = Rectangle::of(&file.drawn_box());
    let comments = comments::labelled(&file.comments, "! ");
    let mut out =
        format!("!Cycle {} under {}\n{comments}", file.cycle, file.automaton).into_bytes();
    check_size(out.len() as f64 + rectangle.bytes())?;
    rectangle.draw(file.pattern.strips(), b'O', &mut out);
    Ok(out)
}
