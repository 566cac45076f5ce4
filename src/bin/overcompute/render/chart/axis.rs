//! A chart's axis, linear or logarithmic, and its labels.

use ndarray_stats::QuantileExt;

pub struct Axis {
    is_log: bool,
    /// The values at the two ends, or their decimal logarithms.
    ends: [f64; 2],
    /// Each label with its value, in ascending order. A plot skips labels that would overlap.
    pub(super) labels: Vec<(f64, String)>,
    pub(super) has_grid: bool,
}

impl Axis {
    fn new(is_log: bool, ends: [f64; 2]) -> Self {
        Self { is_log, ends, labels: Vec::new(), has_grid: true }
    }

    /// A linear axis for whole numbers, which is at least 1 long.
    pub fn linear(low: f64, high: f64) -> Self {
        Self::new(false, [low, high.max(low + 1.0)])
    }

    /// A logarithmic axis from just below the least of `values` to just above the greatest.
    pub fn around(values: &[f64]) -> Self {
        let [low, high] = logarithms(values);
        let room = if high > low { 0.04 * (high - low) } else { 0.5 };
        Self::new(true, [low - room, high + room])
    }

    /// A logarithmic axis that ends on powers of ten, and starts low enough for every bar to show.
    pub fn decades(values: &[f64]) -> Self {
        let [low, high] = logarithms(values);
        Self::new(true, [(low - 0.1).floor(), (high + 0.1).ceil()])
    }

    /// An axis of named rows, with the values 0, 1, 2 and so on from the top down.
    pub fn rows(names: Vec<String>) -> Self {
        let axis = Self::columns(names);
        Self { ends: [axis.ends[1], axis.ends[0]], ..axis }
    }

    /// An axis of named columns, with the values 0, 1, 2 and so on from left to right.
    pub fn columns(names: Vec<String>) -> Self {
        let ends = [-0.5, names.len() as f64 - 0.5];
        let labels = (0..).map(f64::from).zip(names).collect();
        Self { is_log: false, ends, labels, has_grid: false }
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub(super) fn fraction(&self, value: f64) -> f64 {
        let [low, high] = self.ends;
        (if self.is_log { value.log10() } else { value } - low) / (high - low)
    }

    /// Puts a label at each of `values` that lies within the axis.
    pub fn labelled_at(mut self, values: &[f64], label: &dyn Fn(f64) -> String) -> Self {
        let within =
            values.iter().filter(|&&value| (-1e-9..=1.0 + 1e-9).contains(&self.fraction(value)));
        self.labels = within.map(|&value| (value, label(value))).collect();
        self
    }

    /// Puts labels at round values. On a logarithmic axis these are the powers of ten, and also
    /// twice and five times each power if the axis is short.
    pub fn labelled(self, label: &dyn Fn(f64) -> String) -> Self {
        const MOST_STEPS: f64 = 8.0;
        let [low, high] = self.ends;
        let values: Vec<f64> = if self.is_log {
            let steps: &[f64] = if high - low < 2.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let powers = (low.floor() as i32..=high.ceil() as i32).map(|power| 10f64.powi(power));
            powers.flat_map(|power| steps.iter().map(move |step| step * power)).collect()
        } else {
            let step = round_step((high - low) / MOST_STEPS);
            ((low / step) as i64..=(high / step) as i64).map(|count| count as f64 * step).collect()
        };
        self.labelled_at(&values, label)
    }
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is `least` or more.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1.0).log10().floor());
    let steps = [power, 2.0 * power, 5.0 * power];
    steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
}

/// The decimal logarithms of the minimum and maximum of `values`, or zeros if it is empty.
fn logarithms(values: &[f64]) -> [f64; 2] {
    let values = ndarray::aview1(values);
    [values.min(), values.max()].map(|end| end.map_or(0.0, |end| end.log10()))
}
