//! The numbers that define an input, and `--sweep`, which varies them.

use overcompute::limits::{MAX_CYCLES, MAX_DIMS};

use crate::cli::{Failure, Result, prose, values};

/// The most values in one list. Each is a race of its own.
pub const MOST_VALUES: usize = 100;
/// The largest count accepted. It is small enough for an `f64` to hold exactly.
const LARGEST: u64 = 10u64.pow(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Dims,
    Cycles,
    Boards,
    Size,
    Density,
    Draws,
}

impl Parameter {
    const ALL: [Self; 6] =
        [Self::Dims, Self::Cycles, Self::Boards, Self::Size, Self::Density, Self::Draws];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// An optional value for each parameter. All but the density are whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Values([Option<f64>; Parameter::ALL.len()]);

impl Values {
    pub fn get(self, parameter: Parameter) -> Option<f64> {
        self.0[parameter as usize]
    }

    pub fn with(mut self, parameter: Parameter, value: impl Into<Option<f64>>) -> Self {
        self.0[parameter as usize] = value.into();
        self
    }

    /// Returns the value of `parameter`, after setting it to `default` if it has none.
    pub fn or_set(&mut self, parameter: Parameter, default: f64) -> f64 {
        *self.0[parameter as usize].get_or_insert(default)
    }

    /// Only the values of the parameters that are `wanted`.
    pub fn only(self, wanted: impl Fn(Parameter) -> bool) -> Self {
        Self(Parameter::ALL.map(|parameter| self.get(parameter).filter(|_| wanted(parameter))))
    }

    pub fn iter(self) -> impl Iterator<Item = (Parameter, f64)> {
        Parameter::ALL.into_iter().filter_map(move |it| Some((it, self.get(it)?)))
    }
}

/// A parameter and the values that it takes in turn.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub parameter: Parameter,
    pub values: Vec<f64>,
}

/// Each of `inputs` with every combination of the sweeps' values. The first sweep changes fastest.
pub fn combinations(mut inputs: Vec<Values>, sweeps: &[Sweep]) -> Vec<Values> {
    for Sweep { parameter, values } in sweeps {
        let all_with = |&value| inputs.iter().map(move |input| input.with(*parameter, value));
        inputs = values.iter().flat_map(all_with).collect();
    }
    inputs
}

/// Refuses sweeps that clash with each other, with the values that flags fix, or with a file.
pub fn check(sweeps: &[Sweep], fixed: Values, has_file: bool) -> Result {
    for (index, &Sweep { parameter, .. }) in sweeps.iter().enumerate() {
        let name = parameter.name();
        let problem = if sweeps.len() > 2 {
            "--sweep can be given twice at most: a map has two axes".into()
        } else if index > 0 && parameter == sweeps[0].parameter {
            format!("{name} is swept twice")
        } else if has_file && !matches!(parameter, Parameter::Dims | Parameter::Cycles) {
            format!("--sweep {name} generates its own inputs, so it cannot take a FILE")
        } else if fixed.get(parameter).is_some() {
            format!("{name} is both swept and fixed by a flag: leave one out")
        } else {
            continue;
        };
        return Err(Failure::usage(problem));
    }
    Ok(())
}

/// A whole number of 1 or more.
pub fn count(text: &str) -> Result<f64, String> {
    whole(text, 1, LARGEST).map(|count| count as f64)
}

fn whole(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a whole number from {least} to {most}, not {text:?}"))
}

/// Parses `NAME=LIST`, where NAME is one of `known`. Sorts the values and removes duplicates.
pub fn parse(text: &str, known: &[Parameter]) -> Result<Sweep, String> {
    let (name, list) = text.split_once('=').unwrap_or((text, ""));
    let parameter = known.iter().copied().find(|known| known.name() == name.trim());
    let Some(parameter) = parameter.filter(|_| !list.is_empty()) else {
        let names = prose::join(known.iter().map(|known| known.name()), ", ");
        return Err(format!("expected NAME=LIST, where NAME is one of {names}"));
    };
    let items = list.split(',').map(|item| item_values(item.trim(), parameter));
    let mut values = items.collect::<Result<Vec<_>, _>>()?.concat();
    values.sort_unstable_by(f64::total_cmp);
    values.dedup();
    if values.len() > MOST_VALUES {
        return Err(format!("a sweep takes up to {MOST_VALUES} values"));
    }
    Ok(Sweep { parameter, values })
}

/// Parses one item of a list: a fraction, a whole number, or a range of whole numbers.
fn item_values(item: &str, parameter: Parameter) -> Result<Vec<f64>, String> {
    let (least, most) = match parameter {
        Parameter::Density => {
            let share = values::fraction(item).ok().filter(|&share| share > 0.0);
            // Round, so that 0.07% is exactly the same float as 0.0007, in the JSON too.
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
    // One value past the limit is enough for the caller to refuse the list.
    Ok(range.take(MOST_VALUES + 1).map(|value| value as f64).collect())
}
