//! Parsers for the values of flags.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use overcompute::cubes::Rule;
use overcompute::limits::MAX_DIMS;

use super::Failure;

/// One of `all`, by name.
pub fn one_of<T>(all: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Display + FromStr<Err = overcompute::Error> + Clone + Send + Sync,
{
    PossibleValuesParser::new(all.iter().map(T::to_string)).try_map(|name| name.parse::<T>())
}

/// An engine, or none for `auto`.
#[derive(Clone, Copy)]
pub struct Choice<E>(pub Option<E>);

/// `auto`, or one of `all` by name.
pub fn engine<E>(all: &'static [E]) -> impl TypedValueParser<Value = Choice<E>>
where
    E: Display + FromStr + Clone + Send + Sync,
{
    let names = ["auto".to_owned()].into_iter().chain(all.iter().map(E::to_string));
    PossibleValuesParser::new(names).map(|name| Choice(name.parse().ok()))
}

/// A part of a puzzle: 1 or 2.
pub fn part() -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(["1", "2"]).try_map(|part| part.parse::<usize>())
}

pub fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number from 1 up")
}

pub fn rule(text: &str) -> Result<Rule, String> {
    text.parse().map_err(|error: overcompute::Error| error.to_string())
}

/// Numbers of dimensions, as typed: `5`, `3,4,10` or `3-8`.
#[derive(Clone)]
pub struct Dims(Vec<RangeInclusive<usize>>);

impl Dims {
    /// Each number once, in the order typed.
    pub fn list(&self) -> Result<Vec<usize>, Failure> {
        if let Some(range) = self.0.iter().find(|range| *range.end() > MAX_DIMS) {
            let most = range.end();
            return Err(Failure::new(format!(
                "dimensions go up to {MAX_DIMS}, and --dims has {most}"
            )));
        }
        let all: indexmap::IndexSet<usize> = self.0.iter().cloned().flatten().collect();
        Ok(all.into_iter().collect())
    }
}

impl FromStr for Dims {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let range = |item: &str| {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            match (first.trim().parse(), last.trim().parse()) {
                (Ok(0 | 1), _) => Err("the fewest dimensions are 2".to_owned()),
                (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
                (Ok(_), Ok(_)) => Err(format!("the range {item} runs backwards")),
                _ => Err("expected a number, a list or a range, as in 5, 3,4,10 or 3-8".to_owned()),
            }
        };
        text.split(',').map(range).collect::<Result<_, _>>().map(Self)
    }
}

/// Sides of 1 or more, with an `x` between them.
pub fn sides(text: &str) -> Option<Vec<usize>> {
    text.split(['x', 'X', '×'])
        .map(|side| side.trim().parse().ok().filter(|&side| side > 0))
        .collect()
}

/// A board's rows and columns: `3x9`, or `5` for a square.
pub fn board(text: &str) -> Result<(usize, usize), &'static str> {
    match sides(text).as_deref() {
        Some(&[side]) => Ok((side, side)),
        Some(&[rows, columns]) => Ok((rows, columns)),
        _ => Err("expected rows and columns of 1 or more, as in 3x9"),
    }
}

/// A share from 0 to 1: `0.35` or `35%`.
pub fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0 to 1, or 0% to 100%")
}

/// A number of bytes: `4096`, `512M`, `1.5GiB`. K, M, G and T are powers of 1024, however they end.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let unit = unit
        .strip_suffix("IB")
        .filter(|rest| !rest.is_empty())
        .or(unit.strip_suffix('B'))
        .unwrap_or(&unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(n, power)| n * 1024f64.powi(power as i32));
    match bytes {
        Some(bytes) if (1.0..2f64.powi(64)).contains(&bytes) => Ok(bytes as u64),
        _ => Err("expected a size such as 512M or 4GiB"),
    }
}
