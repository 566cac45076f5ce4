//! What RLE and RLE3 share: comments, a line of sizes, and a body of runs.

mod cursor;
mod read;
mod write;

use self::cursor::Cursor;
pub(super) use self::read::reserve;
pub(super) use self::write::write;
use super::named_rules::NamedRule;
use super::{AutomatonFile, Comment, Reader, comments, fields};
use crate::cubes::{Automaton, Pattern};
use crate::{Error, Result, Skipped, text};

/// Starts a comment with the full rule, when the header holds only the part that Golly supports.
const WHOLE_RULE: &str = "#C In more dimensions, rule = ";

/// Reads a line that starts with `#`.
fn read_comment(reader: &mut Reader, line: &str) -> Result<()> {
    let is_position = |tag| line.strip_prefix(tag).is_some_and(text::starts_with_numbers);
    let is_misplaced = line.starts_with("#CXRLE") || line.starts_with(WHOLE_RULE);
    if let Some(rule) = fields::tagged_rule(line, "#r") {
        reader.name_rule(rule)?;
    } else if is_misplaced || is_position("#P ") || is_position("#R ") {
        // Golly ignores these too.
        reader.note_lost_on_save("this line", line);
    } else {
        // Golly ignores `#R`, but Life 1.05 gives its rule that way, and so do some RLE files.
        let is_rule = |rule: &&str| {
            rule.parse::<Automaton>().is_ok() || (rule.contains('/') && !rule.contains("://"))
        };
        if let Some(rule) = fields::tagged_rule(line, "#R").filter(is_rule) {
            NamedRule::add(&mut reader.comment_rule, reader.text, rule);
        }
        reader.keep_comment(line, Comment::from_tagged);
    }
    Ok(())
}

/// Reads the `comments` at the top, and then `body`, which has an optional line of sizes and the
/// runs. The first cell is at `origin`. If `promises_end` is set, the runs must end in `!`.
pub(super) fn read<'a>(
    reader: &mut Reader,
    comments: impl Iterator<Item = &'a str>,
    mut body: &str,
    origin: &[i64],
    promises_end: bool,
) -> Result<Pattern> {
    let mut whole_rule = None;
    for line in comments {
        match line.strip_prefix(WHOLE_RULE) {
            Some(rule) if whole_rule.is_none() => whole_rule = Some(rule),
            _ => read_comment(reader, line)?,
        }
    }
    // The sizes in a header are often wrong, and some programs write 0 for an unknown size.
    let (mut sizes, x) = (vec![None; origin.len()], origin.len() - 1);
    if fields::starts_with(body, "x") {
        let line;
        (line, body) = text::split_line(body);
        read_sizes(reader, line, &mut sizes)?;
    }
    reader.check_rule()?;
    if body.is_empty() && !sizes.contains(&Some(0)) {
        return Err(reader.expected("runs below the header, as the file may be cut short", body));
    }
    let mut cursor = Cursor::new(reader.builder(origin.len()), origin);
    let end = read::read(reader, body, &mut cursor)?;
    let (column, pattern) = (cursor.column().abs_diff(origin[x]), cursor.cells.finish());

    let sides = Vec::from_iter(sizes.iter().map(|size| size.unwrap_or(0)));
    let reach = |axis: usize| match &pattern.bounds()[axis] {
        cells if cells.is_empty() => 0,
        cells => cells.end.abs_diff(origin[axis]),
    };
    if (0..=x).any(|axis| (1..reach(axis)).contains(&sides[axis])) {
        // `bob` and `1970` are valid runs, but programs write such a short line only at the end.
        let above_last = &body[..body.rfind('\n').unwrap_or(0)];
        let runs = text::filled_lines(above_last).filter(|line| !line.starts_with('#'));
        let is_word = |line: &&str| line.len() < 20 && !line.contains('$');
        if let Some(line) = runs.take_while(|line| !line.contains('!')).find(is_word) {
            return Err(prose().at(reader.text, line));
        }
    }
    if let Some(after) = end.strip_prefix('!') {
        read_after_end(reader, after);
    } else if promises_end || reach(0) < sides[0] || (1..reach(x).max(sides[x])).contains(&column) {
        return Err(Error::input("the file is cut short: it has no `!`")
            .with_help("get the whole file, or add the `!` if you are sure that this is all of it")
            .at(reader.text, end));
    }
    // The comment with the whole rule no longer applies if the header has been edited.
    if let Some(whole) = whole_rule.map(|spelling| NamedRule::new(reader.text, spelling)) {
        match whole.automaton.as_ref().map(|rule| rule.without_impossible_counts(origin.len())) {
            Ok(rule) if rule == *reader.own_rule() => reader.header_rule = Some(whole),
            _ => reader.note_lost_on_save("this rule", whole.spelling),
        }
    }
    if sizes.iter().any(Option::is_some) {
        reader.set_frame(origin, &sides);
    }
    Ok(pattern)
}

/// The error for a line among the runs that may not be meant as cells.
fn prose() -> Error {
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

/// Reads a line such as `x = 3, y = 3, rule = B3/S23`. The `sizes` are in the order of an array's
/// axes.
fn read_sizes(reader: &mut Reader, line: &str, sizes: &mut [Option<u64>]) -> Result<()> {
    if let Some(at) = line.find(['$', '!']) {
        return Err(reader.expected("the runs on a line below the header", &line[at..]));
    }
    for (key, value) in reader.fields(line)? {
        let axis = ["x", "y", "z"].iter().position(|axis| key.eq_ignore_ascii_case(axis));
        if let Some(axis) = axis {
            if !text::is_number(value.strip_prefix('-').unwrap_or(value)) {
                return Err(reader.expected("a whole number", value));
            }
            if let Some(size) = sizes.iter_mut().rev().nth(axis) {
                *size = value.parse().ok();
            }
        } else if key.eq_ignore_ascii_case("rule") {
            reader.name_rule(value)?;
        } else if value.contains('/') || key.to_ascii_lowercase().starts_with("rul") {
            // Old programs add their own settings, but a misspelt `rule` must not be ignored as one.
            return Err(reader.expected("`rule`", key));
        } else {
            reader.note_lost_on_save("this setting", key);
        }
    }
    Ok(())
}

/// Coordinates such as `-4,7`, with x first, in the order of an array's axes.
pub(super) fn position<const N: usize>(reader: &Reader, list: &str) -> Result<[i64; N]> {
    let numbers = list.rsplit(',').take(N + 1).map(|number| reader.coordinate(number.trim()));
    let numbers = numbers.collect::<Result<Vec<_>>>()?;
    numbers.try_into().map_err(|_| reader.expected(&format!("{N} coordinates"), list))
}

/// The file's comments, and one that keeps any counts of `rule` which cannot occur in its dimensions.
pub(super) fn comments(file: &AutomatonFile, rule: &Automaton) -> String {
    let own = comments::write(&file.comments, "#", comments::TAGS);
    let is_whole = rule.without_impossible_counts(file.pattern.dims()) == *rule;
    if is_whole { own } else { format!("{own}{WHOLE_RULE}{rule}\n") }
}
