//! From samples to a median, a spread and a ratio.

use ndarray::{Array1, ArrayRef1};

/// The standard deviation of a normal distribution, in median absolute deviations: 1 / Φ⁻¹(3/4).
const SIGMA_PER_MAD: f64 = 1.4826;
/// A spread above this share of the median is worth a warning.
const NOISY: f64 = 0.1;
/// A lead counts only if it passes its spread by this share.
const LEAST_LEAD: f64 = 0.05;

/// Something measured, or the ratio of two such things.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub value: f64,
    /// Its uncertainty, as a share of the value.
    pub spread: f64,
}

impl Figure {
    pub fn exact(value: f64) -> Self {
        Self { value, spread: 0.0 }
    }

    /// How many times `other` this is. Relative spreads add in quadrature, to `least_spread` or more.
    pub fn over(self, other: Self, least_spread: f64) -> Self {
        let spread = self.spread.hypot(other.spread).max(least_spread);
        Self { value: self.value / other.value, spread }
    }

    /// The spread to either side on a log scale, where it cannot reach below zero.
    pub fn range(self) -> [f64; 2] {
        [self.value / self.spread.exp(), self.value * self.spread.exp()]
    }

    /// How far from 0 the logarithm of this ratio may be in a tie.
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

/// The nanoseconds that one run takes.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub min: f64,
    /// Its spread estimates the standard deviation, and a few interrupted samples do not move it.
    pub median: Figure,
    pub samples: usize,
}

impl Timing {
    /// Sums up one or more samples.
    pub fn of(samples: Vec<f64>) -> Self {
        // A clock too coarse to see a run must not lead to a division by zero.
        let samples = Array1::from(samples).mapv_into(|time| time.max(1e-3));
        let value = median(&samples);
        let spread = SIGMA_PER_MAD * median(&(&samples - value).abs()) / value;
        let min = samples.fold(f64::INFINITY, |least, &time| least.min(time));
        Self { min, median: Figure { value, spread }, samples: samples.len() }
    }
}

fn median(values: &ArrayRef1<f64>) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

#[cfg(test)]
mod tests {
    use approx::assert_relative_eq;

    use super::*;

    #[test]
    fn the_median_and_its_spread_ignore_an_outlier() {
        // The deviations from 11 are 2, 1, 0, 1 and 989.
        let Timing { min, median, .. } = Timing::of(vec![12.0, 9.0, 1000.0, 11.0, 10.0]);
        assert_eq!([min, median.value, median.spread], [9.0, 11.0, 1.4826 / 11.0]);
        assert!(median.is_noisy() && !Timing::of(vec![99.0, 100.0, 101.0]).median.is_noisy());
        assert_relative_eq!(Timing::of(vec![4.0, 1.0, 2.0, 9.0]).median.value, 3.0);
    }

    #[test]
    fn spreads_of_3_and_4_percent_make_a_ratio_uncertain_by_5() {
        let [a, b] = [0.03, 0.04].map(|spread| Figure { value: 1.0, spread });
        assert_relative_eq!(a.over(b, 0.0).spread, 0.05);
    }
}
