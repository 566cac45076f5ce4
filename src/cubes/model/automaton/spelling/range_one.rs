//! Parses rules of radius 1: `survivals/births/states/neighbourhood`, and its many shorter forms.

use super::{counts, in_open_space, parse_states};
use crate::cubes::model::automaton::{Automaton, Neighbourhood, Notation, Transition, hensel};
use crate::error::expected;
use crate::text::is_number;
use crate::{Error, Result};

pub fn parse(text: &str) -> Result<Automaton> {
    let digits = text.strip_prefix("life").unwrap_or(text).trim_start();
    if let ([a, b, c, d], true) = (&Vec::from_iter(digits.chars())[..], is_number(digits)) {
        // Carter Bays' `4555`: the lowest and highest survival count, then the same for birth.
        return parse(&format!("3d{a}..{b}/{c}..{d}"));
    }
    check_known(text)?;
    let golly_3d = text.strip_prefix("3d");
    let (text, neighbourhood, is_3d) =
        split_neighbourhood(golly_3d.unwrap_or(text), golly_3d.is_some())?;
    let separator = if has_letters(text) && !text.contains('/') { '_' } else { '/' };
    let (text, states) = match text.match_indices(separator).nth(1) {
        Some((at, _)) => (&text[..at], parse_states(text[at + 1..].trim())?),
        None => (text, 2),
    };
    let Some((births, survivals)) = halves(text, separator) else {
        return Err(Error::input("expected births and survivals, as in B3/S23"));
    };
    if has_letters(births) || has_letters(survivals) {
        if neighbourhood != Neighbourhood::Box || is_3d {
            return Err(Error::input("non-totalistic letters need the 3 x 3 neighbourhood"));
        }
        let table = hensel::parse(births, survivals)?;
        return in_open_space(Transition::from_table(table), states, Notation::Plain);
    }

    let are_digits = !is_3d && !counts::is_list(text);
    if are_digits && is_number(births) && births.len() == 2 && births.ends_with('0') {
        // `B10` probably means ten neighbours, as birth on 0 would be written `B01`.
        return Err(Error::input(format!(
            "each digit is a count, so write birth on 0 first: {births} itself is {births}..{births}"
        )));
    }
    let read = if are_digits { counts::digits } else { counts::list };
    let (births, survivals) = (read(births)?, read(survivals)?);
    let highest = births.highest().max(survivals.highest());
    if neighbourhood == Neighbourhood::Hexagon && highest > Some(6) {
        return Err(Error::input("a hexagon has only 6 neighbours"));
    }
    // A count above 8 is impossible in 2-D, and ranges with a dash are customary in 3-D.
    let is_3d = is_3d || (text.contains('-') && highest > Some(8));
    let notation = if is_3d { Notation::For3d } else { Notation::Plain };
    let transition = Transition::Counting { neighbourhood, radius: 1, births, survivals };
    in_open_space(transition, states, notation)
}

/// Whether one of Hensel's letters follows a count.
fn has_letters(text: &str) -> bool {
    let mut after_counts = text.split(|c: char| c.is_ascii_digit()).skip(1);
    after_counts.any(|after| after.trim_start_matches('-').starts_with(hensel::is_letter))
}

/// Refuses a known but unsupported family of rules, with a message that names it.
fn check_known(text: &str) -> Result<()> {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts_with_counts = text.trim_start_matches(['b', 's', '/', ' ']).starts_with(is_digit);
    let marks = text.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let marks = marks.trim_start_matches(['b', 's']);
    let has_halves = text.contains('/') || ["b", "s", "bs", "sb"].contains(&text);
    let is_name = text.starts_with(char::is_alphabetic) && !starts_with_counts && !has_halves;
    let is_triangular =
        marks == "ht" || (marks.starts_with('l') && marks.len() <= 2) || text.contains("triang");
    let cause = match marks {
        _ if text.strip_prefix('w').is_some_and(is_number) => "Wolfram's rules are not supported",
        _ if is_name => "no rule has this name, and named rule tables are not supported",
        "c" | "e" | "h" if text.starts_with("3d") => {
            "the corner, edge and hexahedral neighbourhoods are not supported"
        }
        _ if is_triangular => "the tripod and triangular neighbourhoods are not supported",
        _ if text.contains("hex") || text.contains("neumann") => {
            "other neighbourhoods are spelled with `H` or `V` straight after the counts"
        }
        _ if text.ends_with('h') && text.contains(['o', 'm', 'p']) => {
            "non-totalistic rules on hexagons are supported only as a MAP"
        }
        _ => return Ok(()),
    };
    Err(Error::input(cause))
}

/// Removes the neighbourhood from the end of `text`. The flag is true for a 3-D notation.
fn split_neighbourhood(text: &str, is_golly_3d: bool) -> Result<(&str, Neighbourhood, bool)> {
    if let Some((slash, _)) = text.match_indices('/').nth(2) {
        let neighbourhood = match text[slash + 1..].trim() {
            "m" | "moore" => Neighbourhood::Box,
            "n" | "vn" | "v" => Neighbourhood::Diamond,
            other => {
                let what = "the neighbourhood `M`, `N` or `VN` after the third `/`";
                return Err(expected(what, other));
            }
        };
        return Ok((&text[..slash], neighbourhood, true));
    }
    let letters: &[_] = match is_golly_3d {
        true => &[('f', Neighbourhood::Diamond), ('m', Neighbourhood::Box)],
        false => &[('v', Neighbourhood::Diamond), ('h', Neighbourhood::Hexagon)],
    };
    let mut found = letters.iter().filter_map(|&(it, shape)| Some((text.strip_suffix(it)?, shape)));
    let (text, neighbourhood) = found.next().unwrap_or((text, Neighbourhood::Box));
    Ok((text, neighbourhood, is_golly_3d))
}

/// Splits `text` into births and survivals. One `b` or `s` is enough to tell which is which. With
/// neither, the survivals come first.
fn halves(text: &str, separator: char) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once(separator) {
        Some((first, second)) => (first, second.trim_start()),
        None if text.starts_with('b') => text.split_at(text.find('s').unwrap_or(text.len())),
        None if text.starts_with('s') => text.split_at(text.find('b').unwrap_or(text.len())),
        None => return None,
    };
    let are_births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if are_births_first { (first, second) } else { (second, first) };
    let births = births.strip_prefix('b').unwrap_or(births).trim();
    Some((births, survivals.strip_prefix('s').unwrap_or(survivals).trim()))
}
