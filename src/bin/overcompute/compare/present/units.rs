//! Formats numbers and names for people, and gives each entrant its style in a chart.

use overcompute::limits::format_bytes;

use crate::cli::prose::{counted, grouped, join};
use crate::compare::measure::{Cost, Entrant, Figure, Variant};
use crate::compare::sweep::{Parameter, Values};
use crate::render::chart::Look;

/// Rounds `value` to `digits` significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Scales `value` to the largest of `units`, each 1000 times the last, and keeps three digits.
fn scaled<'a>(value: f64, units: &[&'a str]) -> (f64, &'a str) {
    let value = rounded(value, 3);
    let power = (1..units.len()).take_while(|&power| value >= 1e3f64.powi(power as i32)).count();
    (rounded(value / 1e3f64.powi(power as i32), 3), units[power])
}

const TIMES: &[&str] = &["ns", "µs", "ms", "s"];

pub fn time(nanoseconds: f64) -> String {
    let (value, unit) = scaled(nanoseconds, TIMES);
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

pub fn cost(cost: Cost, Figure { value, is_bound, .. }: Figure) -> String {
    let text = if cost == Cost::Time { time(value) } else { format_bytes(value) };
    if is_bound { format!(">{text}") } else { text }
}

/// A round time on an axis.
pub fn tick(nanoseconds: f64) -> String {
    let (value, unit) = scaled(nanoseconds, TIMES);
    format!("{value} {unit}")
}

/// A count to three digits: `848`, `12.3k`, `1.2e40`.
pub fn amount(count: f64) -> String {
    match scaled(count, &["", "k", "M", "G", "T"]) {
        (1000.0.., _) => format!("{count:.1e}"),
        (value, unit) => format!("{value}{unit}"),
    }
}

pub fn percent(share: f64, digits: usize) -> String {
    match rounded(100.0 * share, digits) {
        tiny if tiny > 0.0 && tiny < 1e-4 => format!("{tiny:e}%"),
        percent => format!("{percent}%"),
    }
}

/// A ratio to two digits, or three if it is close to 1: `1.04`, `2.5`, `1,300`.
pub fn ratio(value: f64) -> String {
    match value {
        ..1.05 => format!("{value:.2}"),
        ..9.95 => format!("{value:.1}"),
        _ => grouped(rounded(value, 2) as u64),
    }
}

/// A ratio in a sentence: `54`, or `over 900`. A bound is rounded down.
pub fn lead(Figure { value, is_bound, .. }: Figure) -> String {
    let unit = 10f64.powf(value.log10().floor() - 1.0);
    if is_bound { format!("over {}", ratio((value / unit).floor() * unit)) } else { ratio(value) }
}

/// The same in a table: `54×`, or `>900×`.
pub fn times(ratio: Figure) -> String {
    lead(ratio).replace("over ", ">") + "×"
}

/// A parameter's bare value.
pub fn value(parameter: Parameter, value: f64) -> String {
    match parameter {
        Parameter::Density => percent(value, 6),
        _ => value.to_string(),
    }
}

/// A parameter's value with its noun: `3 dimensions`, `density 1%`.
pub fn quantity(parameter: Parameter, number: f64) -> String {
    match parameter {
        Parameter::Dims => counted(number, "dimension"),
        Parameter::Size | Parameter::Density => {
            format!("{} {}", parameter.name(), value(parameter, number))
        }
        plural => counted(number, plural.name().trim_end_matches('s')),
    }
}

pub fn describe(values: Values) -> String {
    join(values.iter().map(|(parameter, value)| quantity(parameter, value)), ", ")
}

/// An engine has the same colour and marker in every chart. Its variants get dashed lines.
pub fn look(entrant: Entrant) -> Look {
    let dashes = match entrant.variant {
        Variant::Plain | Variant::Auto => None,
        Variant::Folded => Some([6, 3]),
        Variant::Threaded => Some([2, 3]),
    };
    Look { dashes, ..Look::nth(entrant.place) }
}
