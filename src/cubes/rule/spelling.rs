//! Reads the ways in which people spell rules.
//!
//! In full, a spelling is `survivals/births/states/neighbourhood:world name`. The parts are taken
//! off from the right, until only the counts are left.

use std::str::FromStr;

use super::{Rule, count_too_high, families, names};
use crate::error::{expected, quoted};
use crate::text::{self, is_number};
use crate::{Error, Note, Remedy, Result};

/// The most bytes in a spelling. A list of every count takes under 2,000.
const LONGEST: usize = 4096;

/// A rule, and what the way it was spelled says about it.
///
/// ```
/// use overcompute::{Note, cubes::Spelling};
/// let bays: Spelling = "Life 4555".parse()?;
/// assert_eq!(bays.rule.to_string(), "B5/S45");
/// assert_eq!((bays.note_for(&[2]), bays.note_for(&[3])), (Some(Note::RuleFor3d), None));
/// # Ok::<(), overcompute::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spelling {
    /// The rule.
    pub rule: Rule,
    /// Whether it is in a form that is used for three dimensions.
    pub is_3d: bool,
}

impl Spelling {
    /// A warning, if the rule was meant for three dimensions and all of `dims` are 2.
    pub fn note_for(&self, dims: &[usize]) -> Option<Note> {
        (self.is_3d && dims.iter().all(|&dims| dims == 2)).then_some(Note::RuleFor3d)
    }
}

impl FromStr for Spelling {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text).map_err(|error| {
            Error::input(format!("cannot run the rule {}: {}", quoted(text), error.message()))
                .with_remedies([Remedy::SpellRule])
        })
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(|spelling: Spelling| spelling.rule)
    }
}

/// Whether `text` names a rule such as `LifeHistory`, which has further states to mark cells with.
pub(crate) fn is_history(text: &str) -> bool {
    let text = text::head(text, LONGEST).trim().to_ascii_lowercase();
    split_world(&text).0.ends_with("history")
}

fn parse(text: &str) -> Result<Spelling> {
    if text.len() > LONGEST {
        return Err(Error::input(format!("a rule has at most {LONGEST} characters")));
    }
    let text = text.trim().to_ascii_lowercase();
    let (rule, world) = split_world(&text);
    let rule = rule.strip_suffix("history").filter(|rule| !rule.is_empty()).unwrap_or(rule);
    let rule = names::lookup(rule).unwrap_or(rule.trim_end());
    let spelling = match bays_digits(rule) {
        Some(digits) => parse_bays(digits)?,
        None => parse_parts(rule)?,
    };
    world.map_or(Ok(()), families::check_world)?;
    Ok(spelling)
}

/// What stands before and after the `:`, without any name that follows.
fn split_world(text: &str) -> (&str, Option<&str>) {
    let text = if names::lookup(text).is_some() { text } else { names::without_name(text) };
    match text.split_once(':') {
        Some((rule, world)) => (rule.trim_end(), Some(world.trim_start())),
        None => (text, None),
    }
}

/// The digits of `4555` or `life 4555`.
fn bays_digits(text: &str) -> Option<[char; 4]> {
    let digits = text.strip_prefix("life").unwrap_or(text).trim_start();
    let symbols: Vec<char> = digits.chars().collect();
    symbols.try_into().ok().filter(|_| is_number(digits))
}

/// Carter Bays' form: survival from and to, then birth from and to.
fn parse_bays([a, b, c, d]: [char; 4]) -> Result<Spelling> {
    let (survivals, births) = (list(&format!("{a}..{b}"))?, list(&format!("{c}..{d}"))?);
    Ok(Spelling { rule: Rule::new(births, survivals)?, is_3d: true })
}

/// Counts, and after them the states and the neighbourhood if they are given.
fn parse_parts(text: &str) -> Result<Spelling> {
    let golly_3d = text.strip_prefix("3d");
    let text = golly_3d.unwrap_or(text);
    let (counts, more) = match text.match_indices('/').nth(1) {
        Some((slash, _)) => (&text[..slash], Some(&text[slash + 1..])),
        None => (text, None),
    };
    let mut is_3d = golly_3d.is_some();
    // Base64 may hold slashes.
    if let Some(more) = more.filter(|_| !text.starts_with("map")) {
        let (states, neighbourhood) = more.split_once('/').unzip();
        // Golly puts the letter of a neighbourhood straight after the states.
        let states = states.unwrap_or(more).trim();
        let number = states.strip_suffix(['v', 'h']);
        families::check_states(number.unwrap_or(states))?;
        if let Some(neighbourhood) = number.map(|_| "v").or(neighbourhood) {
            families::check_neighbourhood(neighbourhood.trim())?;
            is_3d = true;
        }
    }
    families::check_family(counts, is_3d)?;
    let rule = parse_counts(counts, is_3d || is_list(counts))?;
    // No cell of a plane has more than 8 neighbours, and ranges with a dash are the custom in 3-D.
    is_3d |= counts.contains('-') && rule.births().chain(rule.survivals()).any(|count| count > 8);
    Ok(Spelling { rule, is_3d })
}

/// Whether `text` has a comma or a range, which makes its counts whole numbers and not digits.
pub(super) fn is_list(text: &str) -> bool {
    text.contains([',', '.', '-'])
}

fn parse_counts(text: &str, are_whole_numbers: bool) -> Result<Rule> {
    let Some((births, survivals)) = halves(text) else {
        return Err(Error::input("expected births and survivals, as in B3/S23"));
    };
    let (births, survivals) = (births.trim(), survivals.trim());
    if are_whole_numbers {
        return Rule::new(list(births)?, list(survivals)?);
    }
    Rule::new(digits(births)?, digits(survivals)?).map_err(|error| {
        if births.len() != 2 || !births.ends_with('0') {
            return error;
        }
        let hint = format!("each digit is a count, and {births} itself is {births}..{births}");
        Error::input(format!("{}; {hint}", error.message()))
    })
}

/// The births and the survivals. One letter is enough to tell them apart, and with none, survival
/// comes first.
fn halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once('/') {
        Some((first, second)) => (first, second.trim_start()),
        None if text.starts_with('b') => text.split_at(text.find('s').unwrap_or(text.len())),
        None if text.starts_with('s') => text.split_at(text.find('b').unwrap_or(text.len())),
        None => return None,
    };
    let are_births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if are_births_first { (first, second) } else { (second, first) };
    Some((
        births.strip_prefix('b').unwrap_or(births),
        survivals.strip_prefix('s').unwrap_or(survivals),
    ))
}

/// A count for each digit, as in `236`.
fn digits(text: &str) -> Result<Vec<u8>> {
    text.split_inclusive(|_| true).map(count).collect()
}

/// Whole numbers and ranges, as in `4,13..19` or `4,13-19`.
fn list(text: &str) -> Result<Vec<u8>> {
    let mut counts = Vec::new();
    if text.is_empty() {
        return Ok(counts);
    }
    for item in text.split(',').map(str::trim) {
        let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        let range = count(first.trim_end())?..=count(last.trim_start())?;
        if range.is_empty() {
            return Err(Error::input(format!("the range {} runs backwards", quoted(item))));
        }
        counts.extend(range);
    }
    Ok(counts)
}

fn count(text: &str) -> Result<u8> {
    if !is_number(text) {
        return Err(expected("a count", text));
    }
    text.parse().map_err(|_| count_too_high())
}
