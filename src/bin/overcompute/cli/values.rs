//! Parsers for the values of flags.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use overcompute::limits::MAX_DIMS;

use super::Failure;

/// An engine, or none for `auto`. Under this name, clap does not take it for an optional flag.
pub type Choice<E> = Option<E>;

/// `auto`, or one of `all` by name.
pub fn engine<E>(all: &'static [E]) -> impl TypedValueParser<Value = Choice<E>>
where
    E: Display + FromStr + Clone + Send + Sync,
{
    let names = ["auto".to_owned()].into_iter().chain(all.iter().map(E::to_string));
    PossibleValuesParser::new(names).map(|name| name.parse().ok())
}

/// A part of a puzzle: 1 or 2.
pub fn part() -> impl TypedValueParser<Value = usize> {
    PossibleValuesParser::new(["1", "2"]).try_map(|part| part.parse::<usize>())
}

pub fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number from 1 up")
}

/// A number of cycles: `1000000`, `1_000_000`, `1,000,000`, `1e6` or `2.5e6`.
pub fn cycles(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a whole number, as in 100, 1e6, 1_000_000 or 1,000,000";
    let text = text.strip_prefix('+').unwrap_or(text);
    let (whole, rest) = text.split_at(text.find(['.', 'e', 'E']).unwrap_or(text.len()));
    let number = without_separators(whole).and_then(|whole| (whole + rest).parse::<f64>().ok());
    // `1.000` means a thousand in some countries, and one in others.
    let is_ambiguous = rest.starts_with('.') && !rest.contains(['e', 'E']);
    match number.filter(|_| !is_ambiguous) {
        // A float holds every whole number up to 2^53, which is far above any limit on cycles.
        Some(9e15..) => Err("the number is too large"),
        Some(number) if number.fract() == 0.0 => Ok(number as u64),
        _ => Err(EXPECTED),
    }
}

/// Like [`cycles`], but refuses 0.
pub fn some_cycles(text: &str) -> Result<u64, &'static str> {
    Some(cycles(text)?).filter(|&cycles| cycles > 0).ok_or("expected a whole number from 1 up")
}

/// The digits of a whole number. Commas must set off thousands, as `1,5` may be meant as a list.
fn without_separators(text: &str) -> Option<String> {
    let separator = if text.contains(',') { ',' } else { '_' };
    let groups: Vec<&str> = text.split(separator).collect();
    let are_thousands = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let is_number = groups.iter().all(|group| is_digits(group));
    (is_number && (separator == '_' || are_thousands)).then(|| groups.concat())
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Numbers of dimensions, as typed: `5`, `3,4,10` or `3-8`.
#[derive(Clone)]
pub struct Dims(Vec<RangeInclusive<usize>>);

impl Dims {
    /// Each number once, in the order typed.
    pub fn list(&self) -> Result<Vec<usize>, Failure> {
        if let Some(most) = self.0.iter().map(|range| *range.end()).find(|&end| end > MAX_DIMS) {
            let problem = format!("dimensions go up to {MAX_DIMS}, and --dims has {most}");
            return Err(Failure::new(problem));
        }
        let all: indexmap::IndexSet<usize> = self.0.iter().cloned().flatten().collect();
        Ok(all.into_iter().collect())
    }
}

pub fn dims(text: &str) -> Result<Dims, String> {
    let range = |item: &str| {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(0 | 1), _) => Err("the fewest dimensions are 2".to_owned()),
            (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
            (Ok(_), Ok(_)) => Err(format!("the range {item} runs backwards")),
            _ => Err("expected a number, a list or a range, as in 5, 3,4,10 or 3-8".to_owned()),
        }
    };
    text.split(',').map(range).collect::<Result<_, _>>().map(Dims)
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

/// A fraction from 0 to 1: `0.35` or `35%`.
pub fn fraction(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let fraction = number.trim().parse::<f64>().ok().map(|number| number / whole);
    fraction
        .filter(|fraction| (0.0..=1.0).contains(fraction))
        .ok_or("expected 0 to 1, or 0% to 100%")
}

/// A number of bytes: `4096`, `512M`, `1.5GiB`. All units are powers of 1024, including KB and MB.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size such as 512M or 4GiB";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = match &*unit.to_ascii_uppercase() {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(EXPECTED),
    };
    let number: f64 = number.trim().parse().map_err(|_| EXPECTED)?;
    let bytes = number * 1024f64.powi(power);
    if (1.0..2f64.powi(64)).contains(&bytes) { Ok(bytes as u64) } else { Err(EXPECTED) }
}

/// A time with its unit: `2s`, `50ms`, `1.5min`. A bare number is seconds.
pub fn time(text: &str) -> Result<Duration, &'static str> {
    const DAY: f64 = 86_400.0;
    let units = [("ms", 1e-3), ("s", 1.0), ("min", 60.0), ("", 1.0)];
    let seconds = |(unit, seconds): (&str, f64)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds)
    };
    let seconds =
        units.into_iter().find_map(seconds).filter(|seconds| (1e-3..=DAY).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a time from 1ms to a day, as in 50ms or 2s")
}
