//! Estimates the rate of work and the time left, from the times at which progress was recorded.
//!
//! A growing pattern makes each cycle cost more than the last, so linear extrapolation fails. We
//! model the time as a power of the fraction done: 1 for a steady cost, and 3 for a pattern that
//! fills the plane. A forecast is shown only if two intervals of the past agree on it.

/// The two forecasts may differ by this factor.
const AGREEMENT: f64 = 1.25;
/// Below this fraction, growth that is still too slow to measure could dominate the total time.
const LEAST_FRACTION: f64 = 0.05;
/// A mark is stored each time the elapsed time grows by this factor: under 1,000 in a week.
const SPACING: f64 = 1.02;

#[derive(Clone, Copy)]
struct Mark {
    seconds: f64,
    fraction: f64,
}

#[derive(Default)]
pub struct Pace {
    marks: Vec<Mark>,
    /// The last time that the fraction was seen to grow.
    latest: Option<Mark>,
}

impl Pace {
    pub fn record(&mut self, seconds: f64, fraction: f64) {
        if fraction <= self.latest.map_or(0.0, |latest| latest.fraction) {
            return;
        }
        self.latest = Some(Mark { seconds, fraction });
        if self.marks.last().is_none_or(|last| seconds >= SPACING * last.seconds) {
            self.marks.extend(self.latest);
        }
    }

    /// The recent rate, as a fraction of the work per second.
    pub fn rate(&self, now: f64) -> Option<f64> {
        let latest = self.latest?;
        let earlier = self.mark_at(0.8 * latest.seconds)?;
        Some((latest.fraction - earlier.fraction) / (now - earlier.seconds))
    }

    pub fn seconds_left(&self, now: f64) -> Option<f64> {
        let latest = self.latest.filter(|latest| latest.fraction >= LEAST_FRACTION)?;
        let half = self.mark_at(latest.seconds / 2.0)?;
        let quarter = self.mark_at(half.seconds / 2.0)?;
        let [older, newer] = [power(quarter, half), power(half, latest)]
            .map(|power| latest.seconds / latest.fraction.powf(power));
        if older.max(newer) > AGREEMENT * older.min(newer) {
            return None;
        }
        // Work that has been getting cheaper cannot be trusted to go on doing so.
        let at_this_rate = latest.seconds + (1.0 - latest.fraction) / self.rate(latest.seconds)?;
        Some(newer.max(at_this_rate) - now).filter(|left| (0.0..1e9).contains(left))
    }

    /// The last mark at or before `seconds`.
    fn mark_at(&self, seconds: f64) -> Option<Mark> {
        self.marks.iter().rev().find(|mark| mark.seconds <= seconds).copied()
    }
}

/// The exponent `p` for which `seconds ∝ fraction^p` between two marks.
fn power(from: Mark, to: Mark) -> f64 {
    (to.seconds / from.seconds).ln() / (to.fraction / from.fraction).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The work spent by the time that a fraction of the cycles is done.
    type Work = fn(f64) -> f64;

    /// The ratio of each forecast to the true time left, in a run of one hour.
    fn forecasts(cycles: u32, work: Work) -> Vec<f64> {
        let (mut pace, mut ratios) = (Pace::default(), Vec::new());
        for cycle in 1..cycles {
            let fraction = f64::from(cycle) / f64::from(cycles);
            let now = 3600.0 * work(fraction) / work(1.0);
            pace.record(now, fraction);
            ratios.extend(pace.seconds_left(now).map(|left| left / (3600.0 - now)));
        }
        ratios
    }

    #[test]
    fn a_steady_cost_or_a_steady_growth_is_foretold_for_most_of_the_run() {
        for work in [|x| x, |x| x * x, |x| x * x * x] {
            let ratios = forecasts(10_000, work);
            assert!(ratios.len() > 9000);
            assert!(ratios.iter().all(|ratio| (0.99..1.01).contains(ratio)));
        }
    }

    #[test]
    fn a_cost_that_changes_its_course_is_never_far_underrated() {
        let courses: [(u32, Work); 5] = [
            (10_000, |x| x + x * x),
            (10_000, |x| x + 30.0 * x * x),
            (10_000, |x| x + 100.0 * x * x * x),
            (10_000, |x| x.sqrt() + x),
            (10, |x| 10f64.powf(10.0 * x)),
        ];
        for (index, (cycles, work)) in courses.into_iter().enumerate() {
            let least = forecasts(cycles, work).into_iter().fold(1.0, f64::min);
            assert!(least > 0.4, "course {index}: {least}");
        }
    }

    #[test]
    fn the_rate_is_the_recent_one() {
        let mut pace = Pace::default();
        for second in 1..=100 {
            let fraction = 0.001 * f64::from(second.min(10)) + 0.0001 * f64::from(second);
            pace.record(f64::from(second), fraction);
        }
        approx::assert_relative_eq!(pace.rate(100.0).unwrap(), 0.0001, max_relative = 1e-9);
        assert_eq!(pace.seconds_left(100.0), None);
    }
}
