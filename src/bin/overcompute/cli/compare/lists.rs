//! Parsers for the values of this subcommand's flags.

use std::time::Duration;

use overcompute::limits::{MAX_CYCLES, MAX_DIMS};

use crate::cli::{prose, values};
use crate::compare::sweep::{Parameter, Sweep};

/// The most values in one list. Each is a comparison of its own.
pub const MOST_VALUES: usize = 100;
/// The largest whole number, which a float holds exactly.
const LARGEST: u64 = 10u64.pow(15);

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

/// A whole number of 1 or more.
pub fn count(text: &str) -> Result<f64, String> {
    whole(text, 1, LARGEST).map(|count| count as f64)
}

fn whole(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a whole number from {least} to {most}, not {text:?}"))
}

/// `NAME=LIST`, for one of `known`. The values come out in rising order, each once.
pub fn sweep(text: &str, known: &[Parameter]) -> Result<Sweep, String> {
    let (name, list) = text.split_once('=').unwrap_or((text, ""));
    let parameter = known.iter().copied().find(|known| known.name() == name.trim());
    let Some(parameter) = parameter.filter(|_| !list.is_empty()) else {
        let names = prose::join(known.iter().map(|known| known.name()), ", ");
        return Err(format!("expected NAME=LIST, where NAME is one of {names}"));
    };
    let items = list.split(',').map(|item| item_values(item.trim(), parameter));
    let mut values = items.collect::<Result<Vec<_>, _>>()?.concat();
    values.sort_by(f64::total_cmp);
    values.dedup();
    if values.len() > MOST_VALUES {
        return Err(format!("a sweep takes up to {MOST_VALUES} values"));
    }
    Ok(Sweep { parameter, values })
}

/// One item of a list: a share, a whole number, or a range of those.
fn item_values(item: &str, parameter: Parameter) -> Result<Vec<f64>, String> {
    let (least, most) = match parameter {
        Parameter::Density => {
            let share = values::share(item).ok().filter(|&share| share > 0.0);
            // So that 0.07% is the same number as 0.0007, in the JSON too.
            let share = share.and_then(|share| format!("{share:.14e}").parse().ok());
            let expected = || format!("expected a share above 0, as in 0.01 or 1%, not {item:?}");
            return Ok(vec![share.ok_or_else(expected)?]);
        }
        Parameter::Dims => (2, MAX_DIMS as u64),
        Parameter::Cycles => (0, MAX_CYCLES),
        _ => (1, LARGEST),
    };
    let (first, last) =
        item.split_once('-').filter(|ends| !ends.0.is_empty()).unwrap_or((item, item));
    let range = whole(first, least, most)?..=whole(last, least, most)?;
    if range.is_empty() {
        return Err(format!("the range {item} runs backwards"));
    }
    // One too many is enough to be refused.
    Ok(range.take(MOST_VALUES + 1).map(|value| value as f64).collect())
}
