//! Plaintext, or `.cells`: a picture in `.` and `O`.
//!
//! ```text
//! !Name: Glider
//! .O
//! ..O
//! OOO
//! ```
//!
//! It comes from David Bell's program `dblife`, whose own files also have commands such as `5k10h@!`,
//! and counts as in `3O2.O`. As in Golly, those are read only under a `!` line.

mod spaces;

use self::spaces::Spaces;
use super::rows::RowReader;
use super::writing::{Rectangle, check_size};
use super::{Comment, Part, Read, Reader, Saving, Spec, comments};
use crate::cubes::{Automaton, Pattern};
use crate::{Result, text};

pub(super) const SPEC: Spec = Spec {
    name: "plaintext",
    extension: Some("cells"),
    dims: 2..=2,
    keeps: &[Part::Comments],
    read: Read::Text { claims, read },
    write: Some(write),
    beyond_golly: |file| {
        (Rectangle::of(&file.drawn_box()).width >= 20_000)
            .then_some("line of 20,000 characters or more")
    },
};

fn claims(body: &str) -> bool {
    let line = first_telling_line(body);
    // `![` starts a picture in Markdown.
    let is_comment = line.starts_with('!') && !line.starts_with("![");
    is_comment || is_command(line) || is_row(line) || starts_with_crosses(text::onward(body, line))
}

/// The first line with more than dead cells, or the part of it around there if it is long.
fn first_telling_line(body: &str) -> &str {
    const REACH: usize = 4096;
    let rest = body.trim_start_matches(['.', '…', ' ', ',', '\n']);
    let dead = text::before(body, rest);
    let start = dead.rfind('\n').map_or(0, |end| end + 1);
    let start = start.max(text::head(dead, dead.len().saturating_sub(REACH)).len());
    text::split_line(text::head(&body[start..], 2 * REACH)).0.trim_ascii_start()
}

/// Whether `line` is more like a row with a live cell, even a damaged one, than like a title.
fn is_row(line: &str) -> bool {
    const LIVE: [char; 3] = ['O', 'o', '*'];
    if line.contains('#') || !line.contains(LIVE) {
        return false;
    }
    // Many words are half `o`, so it counts only in a line that starts as a row does.
    let starts_well = line.starts_with(['.', '…']) || line.starts_with(LIVE);
    let is_cell = |c: char| ".…O*".contains(c) || (c == 'o' && starts_well);
    let marks = || line.chars().filter(|c| !" ,".contains(*c));
    let is_mostly_cells = 2 * marks().filter(|&c| is_cell(c)).count() > marks().count();
    is_mostly_cells || (starts_well && !line.contains(' ') && line.ends_with(['.', 'O']))
}

/// Whether the first rows of `body` are drawn in `x` and `.` alone. One such row among others is
/// a title, or a grid with a stray letter.
fn starts_with_crosses(body: &str) -> bool {
    let rows = || text::filled_lines(text::head(body, 1 << 16)).filter(|row| !row.starts_with('!'));
    let is_drawn = |row: &str| row.chars().all(|c| "xX.… ,".contains(c));
    rows().next().is_some_and(|row| row.contains(['x', 'X'])) && rows().take(2).all(is_drawn)
}

/// Whether `line` moves the cursor of `dblife` and marks the place, as `5k10h@!` does.
#[inline]
pub(super) fn is_command(line: &str) -> bool {
    let moves = line.strip_suffix('!').unwrap_or(line).strip_suffix('@');
    moves.is_some_and(|moves| moves.bytes().all(|byte| b"0123456789hjklyubn".contains(&byte)))
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let has_header = body.starts_with('!') || is_command(text::split_line(body).0);
    let mut rows = RowReader::new(has_header.then_some(body));
    let (mut cells, mut spaces) = (reader.builder(2), Spaces::default());
    let (mut height, mut width) = (0, 0);
    for line in text::lines(body) {
        let row = line.trim_ascii();
        if let Some(comment) = row.strip_prefix('!') {
            if !is_cycle_line(comment) {
                reader.keep_comment(comment, Comment::from_labelled);
            }
            continue;
        }
        // Golly counts a command as a row, with no cells.
        if !row.is_empty() && !is_command(row) {
            let drawn = rows.read_row(reader, row, [height, 0], &mut cells)?;
            spaces.add(reader.text, row, drawn);
            width = width.max(drawn.width);
        }
        height += 1;
    }
    spaces.check(reader, has_header)?;
    reader.set_frame(&[0, 0], &[height as u64, width as u64]);
    Ok(cells.finish())
}

/// Whether `comment` is the one that `write` puts first, which is out of date in a later file.
fn is_cycle_line(comment: &str) -> bool {
    let Some(rest) = comment.strip_prefix("Cycle ") else { return false };
    let is_rule = |rule: &str| rule.parse::<Automaton>().is_ok_and(|it| it.to_string() == rule);
    rest.split_once(" under ").is_some_and(|(cycle, rule)| text::is_number(cycle) && is_rule(rule))
}

fn write(file: &Saving) -> Result<Vec<u8>> {
    let rectangle = Rectangle::of(&file.drawn_box());
    let comments = comments::labelled(file.comments, "! ");
    // Without a comment, an empty world would be an empty file.
    let mut out =
        format!("!Cycle {} under {}\n{comments}", file.cycle, file.automaton).into_bytes();
    check_size(out.len() as f64 + rectangle.bytes())?;
    rectangle.draw(file.pattern.strips(), b'O', &mut out);
    Ok(out)
}
