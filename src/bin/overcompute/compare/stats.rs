//! From samples to a median, a spread and a ratio.

use ndarray::{Array1, ArrayRef1};

/// The standard deviation of a normal distribution, in median absolute deviations: 1 / Φ⁻¹(3/4).
const SIGMA_PER_MAD: f64 = 1.4826;
/// A spread above this share of the median is worth a warning.
const NOISY: f64 = 0.1;

/// The nanoseconds that one run takes.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub min: f64,
    pub median: f64,
    /// An estimate of the standard deviation that a few interrupted samples do not move.
    pub spread: f64,
    pub samples: usize,
}

impl Timing {
    /// Sums up one or more samples.
    pub fn of(samples: Vec<f64>) -> Self {
        // A clock too coarse to see a run must not lead to a division by zero.
        let samples = Array1::from(samples).mapv_into(|time| time.max(1e-3));
        let middle = median(&samples);
        Self {
            min: samples.fold(f64::INFINITY, |least, &time| least.min(time)),
            median: middle,
            spread: SIGMA_PER_MAD * median(&(&samples - middle).abs()),
            samples: samples.len(),
        }
    }

    pub fn relative_spread(&self) -> f64 {
        self.spread / self.median
    }

    pub fn is_noisy(&self) -> bool {
        self.relative_spread() > NOISY
    }

    /// How many times as long as `other` this takes. Relative spreads add in quadrature.
    pub fn over(&self, other: &Self) -> Ratio {
        let value = self.median / other.median;
        Ratio { value, uncertainty: value * self.relative_spread().hypot(other.relative_spread()) }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ratio {
    pub value: f64,
    pub uncertainty: f64,
}

impl Ratio {
    /// Whether 1 lies within the uncertainty. On a log scale it does not matter which time is on top.
    pub fn is_tie(&self) -> bool {
        self.value.ln().abs() <= self.uncertainty / self.value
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
    fn an_outlier_moves_neither_median_nor_spread() {
        // The deviations from 11 are 2, 1, 0, 1 and 989.
        let timing = Timing::of(vec![12.0, 9.0, 1000.0, 11.0, 10.0]);
        assert_relative_eq!(timing.min, 9.0);
        assert_relative_eq!(timing.median, 11.0);
        assert_relative_eq!(timing.spread, 1.4826);
        assert!(timing.is_noisy() && !Timing::of(vec![99.0, 100.0, 101.0]).is_noisy());
    }

    #[test]
    fn an_even_count_takes_the_middle_of_two() {
        assert_relative_eq!(Timing::of(vec![4.0, 1.0, 2.0, 9.0]).median, 3.0);
    }

    #[test]
    fn a_long_run_of_equal_samples_has_no_spread() {
        let timing = Timing::of(vec![7.0; 200_000]);
        assert_relative_eq!(timing.median, 7.0);
        assert_relative_eq!(timing.spread, 0.0);
    }

    #[test]
    fn spreads_of_3_and_4_percent_make_a_ratio_uncertain_by_5() {
        let timing = |median, spread| Timing { min: median, median, spread, samples: 9 };
        let ratio = timing(200.0, 6.0).over(&timing(50.0, 2.0));
        assert_relative_eq!(ratio.value, 4.0);
        assert_relative_eq!(ratio.uncertainty, 0.2);
        assert!(!ratio.is_tie() && timing(52.0, 1.56).over(&timing(50.0, 2.0)).is_tie());
    }
}
