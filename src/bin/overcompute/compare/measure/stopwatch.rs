//! Keeps a run within its time, by refusing to start a step that it could not afford.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::{Status, Stop};

/// A forecast is rough, so it stops a run only if it passes the timeout by this factor.
const BENEFIT_OF_DOUBT: f64 = 2.0;
/// A step counts as this share of the timeout at least, when the next is measured against it.
/// Otherwise one interruption after a tiny step would look like explosive growth.
const SHORTEST_STEP: f64 = 1.0 / 500.0;

/// The two sources of time, which tests replace. Each counts from some fixed moment.
#[derive(Clone, Copy)]
pub struct Clocks<'a> {
    /// The time that the user waits. Budgets and timeouts go by it, and so do runs with threads.
    pub wall: &'a dyn Fn() -> Duration,
    /// The time that this thread has had a core. It stands still while other programs have theirs.
    pub processor: &'a dyn Fn() -> Duration,
}

impl Clocks<'_> {
    pub const REAL: Clocks<'static> = Clocks { wall: &wall, processor: &processor };
}

fn wall() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn processor() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

// Windows counts processor time in ticks of 16 ms, which is longer than a sample.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
use self::wall as processor;

/// The time that some work has taken so far, on both clocks.
#[derive(Clone)]
pub struct Stopwatch<'a> {
    clocks: Clocks<'a>,
    timeout: Duration,
    pub wall: Duration,
    pub processor: Duration,
    /// The seconds that the last step took, and those forecast for the next.
    last: Option<f64>,
    next: f64,
}

impl<'a> Stopwatch<'a> {
    pub fn new(clocks: Clocks<'a>, timeout: Duration) -> Self {
        let (wall, processor) = Default::default();
        Self { clocks, timeout, wall, processor, last: None, next: 0.0 }
    }

    /// Times work that says nothing about the steps to come.
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (wall, processor) = ((self.clocks.wall)(), (self.clocks.processor)());
        let result = work();
        self.processor += (self.clocks.processor)() - processor;
        self.wall += (self.clocks.wall)() - wall;
        result
    }

    /// Whether there is time for a step that grows as much as the last one did.
    pub fn has_time(&self) -> bool {
        let end = self.wall.as_secs_f64() + self.next;
        self.wall <= self.timeout && end <= BENEFIT_OF_DOUBT * self.timeout.as_secs_f64()
    }

    /// Forecasts the next step at `growth` times the last, if that is more.
    pub fn foresee(&mut self, growth: f64) {
        self.next = self.next.max(growth * self.last.unwrap_or(0.0));
    }

    /// Ends a run on the way. All of it would have taken longer than the work so far.
    pub fn cut_off(&self, reason: String) -> Stop {
        Stop { status: Status::CutOff(self.processor.as_nanos().max(1) as f64), reason }
    }

    /// Runs a step, if there is time for it.
    pub fn step<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        let before = self.wall;
        let result = self.has_time().then(|| self.time(work))?;
        let seconds = (self.wall - before).as_secs_f64();
        let shortest = SHORTEST_STEP * self.timeout.as_secs_f64();
        let growth = self.last.map_or(1.0, |last| seconds / last.max(shortest));
        (self.last, self.next) = (Some(seconds), seconds * growth.max(1.0));
        Some(result)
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
        let clocks = Clocks { wall: &clock, processor: &clock };
        let mut watch = Stopwatch::new(clocks, Duration::from_secs(1));
        steps
            .iter()
            .take_while(|&step| watch.step(|| micros.set(micros.get() + step)).is_some())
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
