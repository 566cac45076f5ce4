//! What RLE and RLE3 share: comments, a line of sizes, and a body of runs.

mod doubts;
mod pen;
mod read;
mod write;

pub(super) use self::write::write;
use super::{Comment, Reader, fields};
use crate::cubes::{Automaton, Pattern};
use crate::{Result, text};

/// Starts the comment that holds a rule which Golly would refuse, beside the part that it takes.
const WHOLE_RULE: &str = "#C In more dimensions, rule = ";

/// Takes what a `#` line says. If it is a [`WHOLE_RULE`], that goes to `whole_rule`.
#[inline]
pub(super) fn read_comment<'a>(
    reader: &mut Reader,
    line: &'a str,
    whole_rule: &mut Option<&'a str>,
) {
    if let Some(rule) = fields::tagged_rule(line, "#r") {
        reader.name_rule(rule);
    } else if let Some(rule) = line.strip_prefix(WHOLE_RULE) {
        whole_rule.get_or_insert(rule);
    } else if !["#CXRLE", "#P ", "#R "].iter().any(|position| line.starts_with(position)) {
        reader.keep_comment(line, Comment::from_tagged);
    }
}

/// Reads the line of sizes if there is one, and the runs, whose first cell is at `origin`.
pub(super) fn read(
    reader: &mut Reader,
    mut body: &str,
    origin: &[i64],
    whole_rule: Option<&str>,
) -> Result<Pattern> {
    let mut sizes = vec![None; origin.len()];
    if fields::starts_with(body, "x") {
        let line;
        (line, body) = text::split_line(body);
        read_sizes(reader, line, &mut sizes)?;
    }
    reader.settle_rule()?;
    if body.is_empty() && !sizes.contains(&Some(0)) {
        return Err(reader.expected("runs or `!` below the header", body));
    }
    let runs = read::read(reader, body, origin);
    // A comment among the runs may have named another rule.
    reader.settle_rule()?;
    let (pattern, ending) = runs?;

    // Once someone has edited the rule, the comment is out of date.
    if let Some(whole) = whole_rule.and_then(|rule| reader.parse_rule(rule).ok())
        && whole.within(origin.len()) == reader.own
    {
        reader.own = whole;
    }
    doubts::note(reader, &pattern, origin, &sizes, &ending);
    if sizes.iter().any(Option::is_some) {
        let sides: Vec<u64> = sizes.iter().map(|size| size.unwrap_or(0)).collect();
        reader.set_frame(origin, &sides);
    }
    Ok(pattern)
}

/// Reads a line such as `x = 3, y = 3, rule = B3/S23`. The `sizes` are in the order of an array's
/// axes. They are often wrong, and bind nothing.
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
            reader.name_rule(value);
        } else if value.contains('/') {
            // Old programs add settings of their own, but a misspelt `rule` must not pass for one.
            return Err(reader.expected("`rule`", key));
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
    if rule.within(dims) == *rule { String::new() } else { format!("{WHOLE_RULE}{rule}\n") }
}
