//! Larger than Life: `R5,C0,M1,S34..58,B34..45,NM`, Kellie Evans' `5,34,45,34,58`, and HROT's
//! `R2,C2,S6-9,B7-8`.

use super::{counts, in_open_space};
use crate::cubes::model::automaton::{Automaton, Counts, Neighbourhood, Notation, Transition};
use crate::error::{expected, quoted};
use crate::limits::MAX_RANGE;
use crate::text::is_number;
use crate::{Error, Result};

pub fn matches(text: &str) -> bool {
    let has_range =
        text.strip_prefix('r').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    (has_range && text.contains(',')) || five_numbers(text).is_some()
}

fn five_numbers(text: &str) -> Option<[&str; 5]> {
    let items: Vec<&str> = text.split(',').map(str::trim).collect();
    items.iter().all(|item| is_number(item)).then(|| items.try_into().ok())?
}

pub fn parse(text: &str) -> Result<Automaton> {
    if let Some([range, b_low, b_high, s_low, s_high]) = five_numbers(text) {
        return parse(&format!("r{range},c0,m1,s{s_low}..{s_high},b{b_low}..{b_high},nm"));
    }
    let [range, states, middle, survivals, births, neighbourhood] = parts(text)?;
    let neighbourhood = match neighbourhood.unwrap_or("m") {
        "m" => Neighbourhood::Box,
        "n" => Neighbourhood::Diamond,
        "c" => Neighbourhood::Circle,
        other => Err(expected("a supported neighbourhood, `M`, `N` or `C`, after `N`", other))?,
    };
    let radius = number(range.unwrap_or_default(), "a range after `R`")?;
    if !(1..=MAX_RANGE).contains(&radius) {
        return Err(Error::limit(format!("the range goes from 1 to {MAX_RANGE}")));
    }
    // `C0` and `C1` both mean two states.
    let states = number(states.unwrap_or("0"), "the number of states after `C`")?.max(2);
    let (Some(survivals), Some(births)) = (survivals, births) else {
        return Err(Error::input("expected both `S` and `B`, as in R2,C0,M1,S5..12,B6..9,NM"));
    };
    let (births, survivals) = (counts::list(births)?, counts::list(survivals)?);
    let survivals = match middle.unwrap_or("0") {
        "0" => survivals,
        "1" => {
            // These totals include the cell itself, so the counts of its neighbours are one less.
            let totals = survivals.ranges().iter().filter(|totals| *totals.end() > 0);
            Counts::new(totals.map(|totals| totals.start().saturating_sub(1)..=totals.end() - 1))
        }
        other => return Err(expected("0 or 1 after `M`", other)),
    };
    let notation = if middle.is_some() { Notation::MCell } else { Notation::Hrot };
    let transition = Transition::Counting { neighbourhood, radius, births, survivals };
    in_open_space(transition, states, notation)
}

/// The text after each of `R`, `C`, `M`, `S`, `B` and `N`. It may contain commas.
fn parts(text: &str) -> Result<[Option<&str>; 6]> {
    let starts_part = |rest: &str| rest.trim_start().starts_with(char::is_alphabetic);
    let (mut parts, mut rest) = ([None; 6], text);
    while !rest.is_empty() {
        let end = rest.match_indices(',').find(|&(at, _)| starts_part(&rest[at + 1..]));
        let part;
        (part, rest) = end.map_or((rest, ""), |(at, _)| (&rest[..at], rest[at + 1..].trim_start()));
        let Some(slot) = "rcmsbn".chars().position(|letter| part.starts_with(letter)) else {
            return Err(expected("a part that starts with `R`, `C`, `M`, `S`, `B` or `N`", part));
        };
        if parts[slot].replace(part[1..].trim()).is_some() {
            let letter = quoted(&part[..1].to_ascii_uppercase());
            return Err(Error::input(format!("{letter} is given twice")));
        }
    }
    Ok(parts)
}

fn number(text: &str, what: &str) -> Result<usize> {
    if is_number(text) { Ok(text.parse().unwrap_or(usize::MAX)) } else { Err(expected(what, text)) }
}
