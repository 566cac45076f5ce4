//! The numbers that define an input, and series of them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parameter {
    Dims,
    Cycles,
    Boards,
    Size,
    Density,
    Draws,
}

impl Parameter {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dims => "dims",
            Self::Cycles => "cycles",
            Self::Boards => "boards",
            Self::Size => "size",
            Self::Density => "density",
            Self::Draws => "draws",
        }
    }
}

/// A value for each of some parameters. All but a density are whole numbers that a float holds exactly.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(std::collections::BTreeMap<Parameter, f64>);

impl Values {
    pub fn get(&self, parameter: Parameter) -> Option<f64> {
        self.0.get(&parameter).copied()
    }

    /// These values with one more, if there is one.
    pub fn with(mut self, parameter: Parameter, value: impl Into<Option<f64>>) -> Self {
        self.0.extend(value.into().map(|value| (parameter, value)));
        self
    }

    /// The value of `parameter`, which becomes `default` if it has none.
    pub(super) fn settle(&mut self, parameter: Parameter, default: f64) -> f64 {
        *self.0.entry(parameter).or_insert(default)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Parameter, f64)> {
        self.0.iter().map(|(&parameter, &value)| (parameter, value))
    }
}

/// A parameter and the values that it takes in turn.
#[derive(Clone, Debug)]
pub struct Sweep {
    pub parameter: Parameter,
    pub values: Vec<f64>,
}

/// `fixed` with every combination of the sweeps' values. The first sweep changes fastest.
pub fn combinations(fixed: Values, sweeps: &[Sweep]) -> Vec<Values> {
    let mut all = vec![fixed];
    for sweep in sweeps {
        let so_far = std::mem::take(&mut all);
        for &value in &sweep.values {
            all.extend(so_far.iter().map(|rest| rest.clone().with(sweep.parameter, value)));
        }
    }
    all
}

/// The sweeps without the values that none of their first `count` combinations has.
pub fn reached(sweeps: &[Sweep], mut count: usize) -> Vec<Sweep> {
    let mut sweeps = sweeps.to_vec();
    for Sweep { values, .. } in &mut sweeps {
        values.truncate(count);
        count = count.div_ceil(values.len());
    }
    sweeps
}
