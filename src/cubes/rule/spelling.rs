//! The ways in which people spell rules, read and written.

use std::fmt;
use std::str::FromStr;

use super::{Counts, Rule, count_too_high};
use crate::Remedy;
use crate::error::{expected, quoted};
use crate::{Error, Result};

impl Counts {
    /// The counts with commas between them, and three or more in a row as a range.
    fn listed(self) -> String {
        let counts: Vec<u8> = self.iter().collect();
        let items = counts.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{first}..{last}")],
            _ => run.iter().map(u8::to_string).collect(),
        });
        items.collect::<Vec<_>>().join(",")
    }
}

/// `B3/S23`, or `B14..19/S13,15` where a count has two digits. [`str::parse`] reads it back.
/// The alternate form, `{:#}`, is Golly's for three dimensions: `3D2,3/3`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sets = [self.births, self.survivals];
        let [mut births, mut survivals] = sets.map(Counts::listed);
        if f.alternate() {
            return f.pad(&format!("3D{survivals}/{births}"));
        }
        if sets.iter().all(|set| set.highest() < Some(10)) {
            [births, survivals] = sets.map(|set| set.iter().map(|n| n.to_string()).collect());
        } else if !is_list(&births) && !is_list(&survivals) {
            // A lone `14` would be read as 1 and 4.
            let lone = if births.len() > 1 { &mut births } else { &mut survivals };
            *lone = format!("{lone}..{lone}");
        }
        f.pad(&format!("B{births}/S{survivals}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(&text.trim().to_ascii_lowercase()).map_err(|error| {
            Error::input(format!("cannot run the rule {}: {}", quoted(text), error.message()))
                .with_remedies([Remedy::SpellRule])
        })
    }
}

fn parse(text: &str) -> Result<Rule> {
    match text {
        "life" => return Ok(Rule::LIFE),
        "highlife" => return Rule::new([3, 6], [2, 3]),
        _ => {}
    }
    let golly_3d = text.strip_prefix("3d");
    let body = golly_3d.unwrap_or(text);
    if let Some(cause) = unsupported(body, golly_3d.is_some()) {
        return Err(Error::input(cause));
    }
    let (births, survivals) =
        halves(body).ok_or_else(|| Error::input("expected births and survivals, as in B3/S23"))?;
    let whole_numbers = golly_3d.is_some() || is_list(body);
    let could_be_tens =
        !whole_numbers && births.trim().len() == 2 && births.trim_end().ends_with('0');
    Rule::new(counts(births, whole_numbers)?, counts(survivals, whole_numbers)?).map_err(|error| {
        let hint = format!("; each digit is a count, and {births} itself is {births}..{births}");
        if could_be_tens { Error::input(error.message().to_owned() + &hint) } else { error }
    })
}

fn is_list(text: &str) -> bool {
    text.contains([',', '.'])
}

/// Names the family of a rule that is well known, but not Life-like.
fn unsupported(text: &str, is_3d: bool) -> Option<&'static str> {
    /// Hensel's letters for the arrangements of a count.
    const ARRANGEMENTS: &str = "-cekainyqjrtwz";
    let is_plain = |c: char| c.is_ascii_digit() || "bs/,. ".contains(c);
    let plain_or = |text: &str, more: &str| text.chars().all(|c| is_plain(c) || more.contains(c));
    let starts_plain = text.starts_with(is_plain) && text.contains(|c: char| c.is_ascii_digit());
    let without_suffix = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());

    if let Some((rule, _bounds)) = text.split_once(':') {
        unsupported(rule, is_3d)
            .or(Some("bounded grids are not supported, as space here has no edge"))
    } else if starts_plain && text.matches('/').count() > 1 {
        Some("rules with more than two states are not supported")
    } else if plain_or(text, "") {
        None
    } else if starts_plain && plain_or(text, "-") {
        Some("a range of counts is written with two dots, as in 4..5")
    } else if (starts_plain
        && plain_or(without_suffix, "")
        && (is_3d || text.ends_with(['v', 'h', 'l'])))
        || (text.starts_with('r') && text.contains(",c"))
    {
        Some("other neighbourhoods than the full box around a cell are not supported")
    } else if text.starts_with("map")
        || (starts_plain && plain_or(text, &format!("{ARRANGEMENTS}hopm")))
    {
        Some("non-totalistic rules are not supported")
    } else if text.starts_with(|c: char| c.is_ascii_alphabetic()) && !text.contains('/') {
        Some("named rule tables are not supported, and most have more than two states")
    } else {
        None
    }
}

/// The births and the survivals. Without letters, survival comes first.
fn halves(text: &str) -> Option<(&str, &str)> {
    fn split(text: &str, letter: char) -> (&str, &str) {
        let (first, second) = text.split_once(letter).unwrap_or((text, ""));
        (first.trim_end().strip_suffix('/').unwrap_or(first), second)
    }
    if let Some(rest) = text.strip_prefix('b') {
        return Some(split(rest, 's'));
    }
    let (survivals, births) = match text.strip_prefix('s') {
        Some(rest) => split(rest, 'b'),
        None => text.split_once('/')?,
    };
    Some((births, survivals))
}

fn counts(text: &str, whole_numbers: bool) -> Result<Vec<u8>> {
    let count = |item: &str| {
        if item.is_empty() || !item.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(expected("a count", item));
        }
        item.parse::<u8>().map_err(|_| count_too_high())
    };
    let text = text.trim();
    if !whole_numbers || text.is_empty() {
        return text.split_inclusive(|_| true).map(count).collect();
    }
    let mut all = Vec::new();
    for item in text.split(',').map(str::trim) {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let range = count(first)?..=count(last)?;
        if range.is_empty() {
            return Err(Error::input(format!("the range {item} runs backwards")));
        }
        all.extend(range);
        all.sort_unstable();
        all.dedup();
    }
    Ok(all)
}
