//! Parses rules in all the notations that people use.
//!
//! The full form is `rule:world name`. The name and the world are removed first, and then the
//! rule's first characters identify its family. The text is lowercased, except for a `MAP`.

mod larger_than_life;
mod names;
mod range_one;
mod world;

use std::str::FromStr;

use super::{Automaton, Notation, Space, Transition, counts, map};
use crate::cubes::Rule;
use crate::error::{expected, quoted};
use crate::limits::MAX_STATES;
use crate::text::{self, is_number};
use crate::{Error, Remedy, Result};

/// The longest rule text, in bytes. Listing every count that a `Rule` allows takes under 2,000.
const LONGEST: usize = 4096;

impl FromStr for Automaton {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text).map_err(|error| refusal(text, &error))
    }
}

/// Reads any spelling of a Life-like rule.
///
/// ```
/// use overcompute::cubes::Rule;
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!("3D5..7/6".parse::<Rule>()?.to_string(), "B6/S567");
/// # Ok::<(), overcompute::Error>(())
/// ```
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let automaton = text.parse().map_err(|error: Error| {
            Error::input(error.message()).with_remedies(error.remedies().to_vec())
        })?;
        Automaton::as_rule(&automaton).ok_or_else(|| {
            let cause = format!(
                "a `Rule` has two states, the full box of neighbours, counts up to {}, no birth \
                 on 0 and no edge, so this needs an `Automaton`",
                Rule::MAX_COUNT
            );
            refusal(text, &Error::input(cause))
        })
    }
}

/// The error for the rule `text`, which cannot be run because of `cause`.
fn refusal(text: &str, cause: &Error) -> Error {
    Error::new(cause.kind(), format!("cannot run the rule {}: {}", quoted(text), cause.message()))
        .with_remedies([Remedy::SpellRule])
}

/// Whether `text` names a rule such as `LifeHistory`, which has further states to mark cells with.
pub(crate) fn is_history(text: &str) -> bool {
    let text = text::head(text, LONGEST).trim().to_ascii_lowercase();
    split_world(&text).0.ends_with("history")
}

fn parse(text: &str) -> Result<Automaton> {
    if text.len() > LONGEST {
        return Err(Error::input(format!("a rule has at most {LONGEST} characters")));
    }
    let text = text.trim();
    let lower = text.to_ascii_lowercase();
    let (rule, world) = split_world(&lower);
    let marked = ["-history", "_history", "history"].iter().find_map(|end| rule.strip_suffix(end));
    let rule = marked.filter(|rule| !rule.is_empty()).unwrap_or(rule);
    let rule = names::lookup(rule).unwrap_or(rule.trim_end());

    let automaton = if rule.starts_with("map") {
        let (table, states) = map::parse(&text["map".len()..rule.len()])?;
        let states = states.map_or(Ok(2), |part| parse_states(&part.to_ascii_lowercase()))?;
        in_open_space(Transition::from_table(table), states, Notation::Plain)?
    } else if larger_than_life::matches(rule) {
        larger_than_life::parse(rule)?
    } else {
        range_one::parse(rule)?
    };
    let automaton = automaton.with_space(world.map_or(Ok(Space::default()), world::parse)?);
    automaton.check_joining().map_err(|error| Error::input(error.message()))?;
    Ok(automaton)
}

/// Splits `text` into the rule and the world after its `:`, and drops any trailing name.
fn split_world(text: &str) -> (&str, Option<&str>) {
    let text = if names::lookup(text).is_some() { text } else { names::without_name(text) };
    match text.split_once(':') {
        Some((rule, world)) => (rule.trim_end(), Some(world.trim_start())),
        None => (text, None),
    }
}

/// Parses the number of states: `3`, `c3` or `g3`.
fn parse_states(part: &str) -> Result<usize> {
    let states = part.strip_prefix(['c', 'g']).unwrap_or(part);
    if !is_number(states) {
        return Err(expected("the number of states after the last `/`", part));
    }
    match states.parse().unwrap_or(usize::MAX) {
        0 | 1 => Err(expected("2 states or more", states)),
        states => Ok(states),
    }
}

/// Builds an automaton with no edge, if the transition allows this number of states.
fn in_open_space(transition: Transition, states: usize, notation: Notation) -> Result<Automaton> {
    if states > MAX_STATES {
        return Err(Error::limit(format!("a rule has at most {MAX_STATES} states")));
    }
    if states > 2 && transition.has_birth_on_zero() {
        return Err(Error::input("birth on 0 needs two states, as the background would age"));
    }
    Ok(Automaton { transition, states, space: Space::default(), notation })
}
