//! Life 1.05: small pictures, each at a place of its own.
//!
//! ```text
//! #Life 1.05
//! #R 23/3
//! #P -1 -1
//! .*
//! ..*
//! ***
//! ```

use super::rows::RowReader;
use super::writing::{beyond_32_bits, check_size};
use super::{AutomatonFile, Comment, Format, Part, Reader, Spec, comments, fields, grid};
use crate::cubes::{Pattern, Rule};
use crate::{Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "life105",
    keeps: &[Part::Rule, Part::Origin, Part::Comments],
    read: Some((recognises, read)),
    write: Some(write),
    beyond_golly: beyond_32_bits,
    ..Spec::DEFAULT
};

/// The `#Life 1.05` line may be missing. RLE has `#P` lines too, so the first row decides.
fn recognises(body: &str) -> bool {
    let (comments, below) = fields::split_comments(text::head(body, 1 << 16));
    let row = text::split_line(below).0;
    let is_row = !row.is_empty() && row.chars().all(|c| ".…*O".contains(c));
    // `#P.#` is the row of a grid with a stray letter.
    let starts_block = |line| block_position(line).is_some_and(|pair| !pair.contains(['#', '.']));
    has_version(body, "1.05") || (is_row && text::filled_lines(comments).any(starts_block))
}

/// What follows `#P` in a line that starts a block: `x y`, or nothing.
#[inline]
fn block_position(line: &str) -> Option<&str> {
    let pair = line.strip_prefix("#P")?;
    (!pair.starts_with(char::is_alphabetic)).then(|| pair.trim_ascii_start())
}

/// Whether `body` starts with `#Life` and this version.
pub(super) fn has_version(body: &str, version: &str) -> bool {
    body.split_at_checked(5).is_some_and(|(name, rest)| {
        name.eq_ignore_ascii_case("#Life") && rest.trim_start_matches(' ').starts_with(version)
    })
}

/// The `x y` of `pair`, as `[y, x]`.
#[inline]
fn read_point(reader: &Reader, pair: &str) -> Result<[i64; 2]> {
    let mut numbers = pair.split([' ', ',', ';']).filter(|number| !number.is_empty());
    let [Some(x), Some(y), None] = [numbers.next(), numbers.next(), numbers.next()] else {
        return Err(reader.expected("two whole numbers, x and y", pair));
    };
    Ok([reader.coordinate(y)?, reader.coordinate(x)?])
}

/// Reads either version. They have the same `#` lines, but 1.06 has points in place of blocks.
pub(super) fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (mut cells, mut rows) = (reader.builder(2), RowReader::for_picture(true, ""));
    let (has_points, mut at) = (reader.file.format == Format::Life106, [0, 0]);
    for line in text::filled_lines(body).skip(has_version(body, "1.0").into()) {
        if has_points && (!line.starts_with('#') || block_position(line).is_some()) {
            let [y, x] = read_point(reader, line)?;
            cells.word(&[y], x, 1)?;
        } else if !line.starts_with('#') {
            rows.read_row(reader, line, &at[..1], at[1], &mut cells)?;
            at[0] += 1;
        } else if let Some(pair) = block_position(line) {
            at = if pair.is_empty() { [0, 0] } else { read_point(reader, pair)? };
        } else if line == "#N" {
            reader.name_rule(line)?;
        } else if let Some(rule) = fields::tagged_rule(line, "#R") {
            reader.name_rule(rule)?;
        } else if let Some(text) = line.strip_prefix("#D") {
            reader.keep_comment(text, Comment::from_labelled);
        } else if has_version(line, "1.0") {
            return Err(grid::second_grid().at(reader.text, line));
        } else {
            reader.keep_comment(line, Comment::from_tagged);
        }
    }
    reader.is_placed = true;
    rows.check_spaces(reader)?;
    Ok(cells.finish())
}

/// Blocks are at most 64 cells wide, which keeps lines within the format's 80 characters.
fn write(file: &AutomatonFile) -> Result<Vec<u8>> {
    let rule = file.automaton.as_rule().expect("the rule was checked");
    let spelled = rule.to_string();
    let rule = match spelled[1..].split_once("/S") {
        _ if rule == Rule::LIFE => "#N".into(),
        // Survivals come before births if all counts have one digit.
        Some((births, survivals)) if !spelled.contains([',', '.']) => {
            format!("#R {survivals}/{births}")
        }
        _ => format!("#R {spelled}"),
    };
    let comments = comments::write(&file.comments, "#D ", comments::LABELS);
    let mut out = format!("#Life 1.05\n{comments}{rule}\n").into_bytes();
    let mut strips: Vec<_> = file.pattern.strips().collect();
    strips.sort_by_key(|strip| strip.x);
    for block in strips.chunk_by(|a, b| a.x == b.x && a.row[0] + 1 == b.row[0]) {
        let left = block.iter().map(|strip| strip.span().start).fold(i64::MAX, i64::min);
        out.extend(format!("#P {left} {}\n", block[0].row[0]).bytes());
        for strip in block {
            let symbol = |x: i64| if strip.bits >> (x - strip.x) & 1 == 1 { b'*' } else { b'.' };
            out.extend((left..strip.span().end).map(symbol).chain([b'\n']));
            check_size(out.len() as f64)?;
        }
    }
    Ok(out)
}
