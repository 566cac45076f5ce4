//! Keeps a run within its time, by refusing to start a step that it could not afford.

use std::time::Duration;

use super::clock::{Clock, timed};

/// A forecast is rough, so it stops a run only if it passes the timeout by this factor.
const BENEFIT_OF_DOUBT: f64 = 2.0;
/// A step counts as this share of the timeout at least, when the next is measured against it.
/// Otherwise one interruption after a tiny step would look like explosive growth.
const TELLING: f64 = 1.0 / 500.0;

pub struct Watch<'a> {
    clock: Clock<'a>,
    timeout: Duration,
    pub spent: Duration,
    /// The seconds that the last step took, and those forecast for the next.
    last: Option<f64>,
    next: f64,
}

/// The run has passed its timeout, or its next step would.
#[derive(Debug)]
pub struct OutOfTime;

impl<'a> Watch<'a> {
    pub fn new(clock: Clock<'a>, timeout: Duration) -> Self {
        Self { clock, timeout, spent: Duration::ZERO, last: None, next: 0.0 }
    }

    /// Another watch with the same timeout, and nothing spent.
    pub fn fresh(&self) -> Self {
        Self::new(self.clock, self.timeout)
    }

    /// Counts work that says nothing about the steps to come.
    pub fn count<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, time) = timed(self.clock, work);
        self.spent += time;
        result
    }

    /// Whether there is time for a step that grows as much as the last one did.
    pub fn check(&self) -> Result<(), OutOfTime> {
        let end = self.spent.as_secs_f64() + self.next;
        if self.spent > self.timeout || end > BENEFIT_OF_DOUBT * self.timeout.as_secs_f64() {
            return Err(OutOfTime);
        }
        Ok(())
    }

    /// Forecasts the next step at `growth` times the last, if that is more.
    pub fn foresee(&mut self, growth: f64) {
        self.next = self.next.max(growth * self.last.unwrap_or(0.0));
    }

    /// Runs a step if there is time for it.
    pub fn step<T>(&mut self, work: impl FnOnce() -> T) -> Result<T, OutOfTime> {
        self.check()?;
        let (result, time) = timed(self.clock, work);
        let (seconds, least) = (time.as_secs_f64(), TELLING * self.timeout.as_secs_f64());
        let growth = self.last.map_or(1.0, |before| seconds / before.max(least));
        self.spent += time;
        (self.last, self.next) = (Some(seconds), seconds * growth.max(1.0));
        Ok(result)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// How many steps of these many microseconds are run under a timeout of a second.
    fn steps_run(steps: &[u64]) -> usize {
        let micros = Cell::new(0);
        let clock = || Duration::from_micros(micros.get());
        let mut watch = Watch::new(&clock, Duration::from_secs(1));
        steps
            .iter()
            .take_while(|&step| watch.step(|| micros.set(micros.get() + step)).is_ok())
            .count()
    }

    #[test]
    fn even_steps_stop_once_the_time_is_spent() {
        assert_eq!(steps_run(&[300_000; 10]), 4);
    }

    #[test]
    fn a_step_that_would_take_far_too_long_is_never_started() {
        assert_eq!(steps_run(&[1_000, 20_000, 400_000, 8_000_000]), 3);
    }

    #[test]
    fn one_interruption_does_not_stop_a_quick_run() {
        assert_eq!(steps_run(&[5, 5, 40_000, 5, 5]), 5);
    }
}
