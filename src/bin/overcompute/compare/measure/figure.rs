//! Statistics of timing samples: the median, its spread, and ratios.

use ndarray::Array1;
use ndarray_stats::Quantile1dExt;
use ndarray_stats::interpolate::Midpoint;
use noisy_float::types::{N64, n64};

/// The standard deviation of a normal distribution, in median absolute deviations: 1 / Φ⁻¹(3/4).
const SIGMA_PER_MAD: f64 = 1.4826;
/// A spread above this fraction of the median causes a warning.
const NOISY: f64 = 0.1;
/// A lead is a tie unless it exceeds its spread by this fraction.
const LEAST_LEAD: f64 = 0.05;

/// A measurement, or the ratio of two measurements.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub value: f64,
    /// The uncertainty, as a fraction of the value.
    pub spread: f64,
    /// Whether the value is only a lower bound, because the run was cut off.
    pub is_bound: bool,
}

impl Figure {
    pub fn exact(value: f64) -> Self {
        Self { value, spread: 0.0, is_bound: false }
    }

    /// The median of one or more positive samples. The spread estimates their standard deviation
    /// from the median absolute deviation, so a few interrupted samples do not affect it.
    pub fn median_of(samples: &Array1<f64>) -> Self {
        let value = median(samples.mapv(n64));
        let deviation = median(samples.mapv(|sample| n64((sample - value).abs())));
        Self { spread: SIGMA_PER_MAD * deviation / value, ..Self::exact(value) }
    }

    /// The ratio `self / other`. The spreads add in quadrature, with a minimum of `least_spread`.
    pub fn over(self, other: Self, least_spread: f64) -> Self {
        let spread = self.spread.hypot(other.spread).max(least_spread);
        Self { value: self.value / other.value, spread, ..self }
    }

    /// The value minus and plus its spread, on a log scale so that both ends stay positive.
    pub fn range(self) -> [f64; 2] {
        [self.value / self.spread.exp(), self.value * self.spread.exp()]
    }

    /// The largest absolute logarithm at which this ratio counts as a tie.
    pub fn margin(self) -> f64 {
        self.spread + LEAST_LEAD
    }

    pub fn is_tie(self) -> bool {
        self.value.ln().abs() <= self.margin()
    }

    pub fn is_noisy(self) -> bool {
        self.spread > NOISY
    }
}

/// ndarray-stats has to sort, so it takes floats that cannot be NaN.
fn median(mut values: Array1<N64>) -> f64 {
    values.quantile_mut(n64(0.5), &Midpoint).expect("there is a sample").raw()
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn the_median_and_its_spread_ignore_an_outlier() {
        // The deviations from 11 are 2, 1, 0, 1 and 989.
        let median = Figure::median_of(&array![12.0, 9.0, 1000.0, 11.0, 10.0]);
        assert_relative_eq!(median.value, 11.0);
        assert_relative_eq!(median.spread, 1.4826 / 11.0);
        assert!(median.is_noisy() && !Figure::median_of(&array![99.0, 100.0, 101.0]).is_noisy());
        assert_relative_eq!(Figure::median_of(&array![4.0, 1.0, 2.0, 9.0]).value, 3.0);
    }

    #[test]
    fn spreads_of_3_and_4_percent_make_a_ratio_uncertain_by_5() {
        let [a, b] = [0.03, 0.04].map(|spread| Figure { spread, ..Figure::exact(1.0) });
        assert_relative_eq!(a.over(b, 0.0).spread, 0.05);
    }
}
