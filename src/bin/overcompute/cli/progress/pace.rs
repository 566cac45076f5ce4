//! How fast work goes, and when it will end, from the times at which parts of it were done.
//!
//! A pattern that grows makes each cycle cost more than the last, so the time so far is no simple
//! guide. It is taken to go as a power of the share done: 1 for a steady cost, and 3 for a pattern
//! that fills the plane. An end is foretold only if two stretches of the past agree on it.

/// The two forecasts may differ by this factor.
const AGREEMENT: f64 = 1.25;
/// With less of the work done than this, growth that is too slow to see could still outweigh it.
const LEAST_SHARE: f64 = 0.05;
/// A mark is kept once the time has grown by this factor, so a week takes under a thousand.
const SPACING: f64 = 1.02;

#[derive(Clone, Copy)]
struct Mark {
    seconds: f64,
    share: f64,
}

#[derive(Default)]
pub struct Pace {
    marks: Vec<Mark>,
    /// The last time that the share was seen to grow.
    latest: Option<Mark>,
}

impl Pace {
    pub fn record(&mut self, seconds: f64, share: f64) {
        if share <= self.latest.map_or(0.0, |latest| latest.share) {
            return;
        }
        self.latest = Some(Mark { seconds, share });
        if self.marks.last().is_none_or(|last| seconds >= SPACING * last.seconds) {
            self.marks.extend(self.latest);
        }
    }

    /// The share that has lately been done in a second.
    pub fn rate(&self, now: f64) -> Option<f64> {
        let latest = self.latest?;
        let earlier = self.by(0.8 * latest.seconds)?;
        Some((latest.share - earlier.share) / (now - earlier.seconds))
    }

    pub fn seconds_left(&self, now: f64) -> Option<f64> {
        let latest = self.latest.filter(|latest| latest.share >= LEAST_SHARE)?;
        let half = self.by(latest.seconds / 2.0)?;
        let quarter = self.by(half.seconds / 2.0)?;
        let [older, newer] = [power(quarter, half), power(half, latest)]
            .map(|power| latest.seconds / latest.share.powf(power));
        if older.max(newer) > AGREEMENT * older.min(newer) {
            return None;
        }
        // Work that has been getting cheaper cannot be trusted to go on doing so.
        let at_this_rate = latest.seconds + (1.0 - latest.share) / self.rate(latest.seconds)?;
        Some(newer.max(at_this_rate) - now).filter(|left| (0.0..1e9).contains(left))
    }

    /// The last mark that was made by that time.
    fn by(&self, seconds: f64) -> Option<Mark> {
        self.marks.iter().rev().find(|mark| mark.seconds <= seconds).copied()
    }
}

/// The power of the share that the time went as, between two marks.
fn power(from: Mark, to: Mark) -> f64 {
    (to.seconds / from.seconds).ln() / (to.share / from.share).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What has been spent when a share of the cycles is done.
    type Work = fn(f64) -> f64;

    /// Each forecast in a run of an hour, over the time that was really left.
    fn forecasts(cycles: u32, work: Work) -> Vec<f64> {
        let (mut pace, mut ratios) = (Pace::default(), Vec::new());
        for cycle in 1..cycles {
            let share = f64::from(cycle) / f64::from(cycles);
            let now = 3600.0 * work(share) / work(1.0);
            pace.record(now, share);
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
            let share = 0.001 * f64::from(second.min(10)) + 0.0001 * f64::from(second);
            pace.record(f64::from(second), share);
        }
        approx::assert_relative_eq!(pace.rate(100.0).unwrap(), 0.0001, max_relative = 1e-9);
        assert_eq!(pace.seconds_left(100.0), None);
    }
}
