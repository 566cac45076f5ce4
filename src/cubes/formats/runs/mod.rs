//! What RLE and RLE3 share: comments, a line of sizes, and a body of runs.

mod checks;
mod cursor;
mod read;
mod write;

use self::checks::Header;
pub(super) use self::write::write;
use super::named_rules::{self, NamedRule};
use super::{Comment, Reader, fields};
use crate::cubes::{Automaton, Pattern};
use crate::{Result, text};

/// Starts a comment with the full rule, when the header holds only the part that Golly supports.
const WHOLE_RULE: &str = "#C In more dimensions, rule = ";

/// Reads a line that starts with `#`.
fn read_comment(reader: &mut Reader, line: &str) -> Result<()> {
    let is_position = |tag| line.strip_prefix(tag).is_some_and(text::starts_with_numbers);
    if let Some(rule) = fields::tagged_rule(line, "#r") {
        reader.name_rule(rule)?;
    } else if line.starts_with("#CXRLE") || is_position("#P ") || is_position("#R ") {
        // Golly ignores these too.
        reader.note_lost_on_save("this position", line);
    } else if line.starts_with(WHOLE_RULE) {
        reader.note_lost_on_save("this line", line);
    } else {
        // Golly ignores `#R`, but Life 1.05 gives its rule that way, and so do some RLE files.
        let is_rule = |rule: &&str| {
            rule.parse::<Automaton>().is_ok() || (rule.contains('/') && !rule.contains("://"))
        };
        if let Some(rule) = fields::tagged_rule(line, "#R").filter(is_rule) {
            named_rules::add(&mut reader.rules.in_comment, reader.text, rule);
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
    let mut header = Header { origin, sizes: vec![None; origin.len()], promises_end };
    if fields::starts_with(body, "x") {
        let line;
        (line, body) = text::split_line(body);
        read_sizes(reader, line, &mut header.sizes)?;
    }
    reader.check_rule()?;
    if body.is_empty() && !header.sizes.contains(&Some(0)) {
        let cause = "runs or `!` below the header, as the file is otherwise cut short";
        return Err(reader.expected(cause, body));
    }
    let (pattern, ending) = read::read(reader, body, origin)?;
    header.check(reader, body, pattern.bounds(), ending)?;
    whole_rule.inspect(|rule| take_whole_rule(reader, rule, origin.len()));
    if header.sizes.iter().any(Option::is_some) {
        let sides: Vec<u64> = header.sizes.iter().map(|size| size.unwrap_or(0)).collect();
        reader.set_frame(origin, &sides);
    }
    Ok(pattern)
}

/// Uses the rule of a [`WHOLE_RULE`] comment, unless the header has been edited and no longer matches it.
fn take_whole_rule(reader: &mut Reader, spelling: &str, dims: usize) {
    match spelling.parse::<Automaton>() {
        Ok(whole) if whole.without_impossible_counts(dims) == *reader.own_rule() => {
            let spelling = &text::onward(reader.text, spelling)[..spelling.len()];
            reader.rules.in_header = Some(NamedRule { spelling, automaton: Ok(whole) });
        }
        _ => reader.note_lost_on_save("this rule", spelling),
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

/// The comment line that keeps the counts which cannot occur in `dims` dimensions, if there are any.
pub(super) fn whole_rule(rule: &Automaton, dims: usize) -> String {
    if rule.without_impossible_counts(dims) == *rule {
        String::new()
    } else {
        format!("{WHOLE_RULE}{rule}\n")
    }
}
