//! Run-length encoding, in which most Life patterns are shared.
//!
//! ```text
//! #CXRLE Pos=0,0 Gen=0
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```

use super::writing::{Rectangle, beyond_32_bits};
use super::{AutomatonFile, Part, Reader, Spec, fields, runs};
use crate::cubes::Pattern;
use crate::{Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "rle",
    extension: Some("rle"),
    dims: 2..=2,
    keeps: &[Part::Rule, Part::Automaton, Part::States, Part::Origin, Part::Comments],
    read: Some((recognises, read)),
    write: Some(write),
    beyond_golly: |file| beyond_32_bits(file).or(file.automaton.beyond_golly(2)),
};

fn recognises(body: &str) -> bool {
    let (comments, rest) = fields::split_comments(body);
    let is_row = |line: &str| line.contains('.') && line.chars().all(|c| "#. ".contains(c));
    // One stray `$` or `!` must not turn the rows of a grid into comments.
    let has_rows = || text::head(comments, 1 << 20).lines().any(is_row);
    body.starts_with("#CXRLE")
        || fields::starts_with(rest, "x")
        || (is_bare_runs(rest) && !has_rows())
}

/// Whether `text` starts with runs, and has a `$` among them or ends in `!`.
fn is_bare_runs(text: &str) -> bool {
    let first = text::split_line(text::head(text, 4096)).0;
    if !is_line_of_runs(first.split_inclusive('!').next().unwrap_or_default()) {
        return false;
    }
    let (runs, after) = text.split_at(text.find('!').unwrap_or(text.len()));
    let is_fence = |byte: u8| matches!(byte, b'`' | b'~' | b' ' | b'\n');
    let is_closed = !after.is_empty() && after.bytes().skip(1).all(is_fence);
    (is_closed || runs.contains('$')) && ['b', 'o', 'A'].iter().any(|&cell| runs.contains(cell))
}

/// Whether `line` is more like runs, even damaged ones, than like a title.
fn is_line_of_runs(line: &str) -> bool {
    let others = line.bytes().filter(|byte| !b"bo.A$/!0123456789 ".contains(byte)).count();
    // A word such as "robot" is also valid RLE, but programs do not write such short lines.
    let is_word = || line.len() < 20 && !line.contains(|c: char| c.is_ascii_digit());
    match others {
        0 => true,
        _ if line.contains(' ') => line.contains('$') && 4 * others < line.len(),
        _ => line.contains('$') || (2 * others < line.len() && !is_word()),
    }
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (comments, rest) = fields::split_comments(body);
    let (mut origin, mut is_extended) = ([0; 2], false);
    for settings in text::filled_lines(comments).filter_map(|line| line.strip_prefix("#CXRLE")) {
        // Golly's extended RLE has `Pos=-4,7 Gen=12`. `Centre=4,3` is ours, and Golly ignores it.
        for (key, value) in reader.fields(settings)? {
            match &*key.to_ascii_lowercase() {
                "pos" => (origin, reader.is_placed) = (runs::position(reader, value)?, true),
                "centre" => reader.set_centre(value)?,
                "gen" => reader.set_cycle(value)?,
                _ => reader.note_lost_on_save("this setting", key),
            }
        }
        is_extended = true;
    }
    // `Pos` is counted from the world's centre, as Golly's coordinates are.
    if let (Some(centre), true) = (&reader.centre, reader.is_placed) {
        origin.iter_mut().rev().zip(centre).for_each(|(at, centre)| *at += centre);
    }
    let comments = text::filled_lines(comments).filter(|line| !line.starts_with("#CXRLE"));
    runs::read(reader, comments, rest, &origin, is_extended)
}

fn write(file: &AutomatonFile) -> Result<Vec<u8>> {
    let Rectangle { left, top, width, height, .. } = Rectangle::of(&file.drawn_box());
    let centre = file.automaton.space().centre();
    let mut header =
        format!("#CXRLE Pos={},{} Gen={}", left - centre[0], top - centre[1], file.cycle);
    header.extend(file.stated_centre().map(|centre| format!(" Centre={centre}")));
    let comments = runs::comments(file, &file.automaton);
    let rule = file.automaton.without_impossible_counts(2);
    header += &format!("\n{comments}x = {width}, y = {height}, rule = {rule}\n");
    runs::write(header, file)
}
