//! Enforces the timeout, by refusing to start a step that is forecast to take too long.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::{Status, Stop};

/// A forecast is rough, so it stops a run only if it passes the timeout by this factor.
const FORECAST_MARGIN: f64 = 2.0;
/// When growth is estimated, the previous step counts as at least this fraction of the timeout.
/// Otherwise one interruption after a tiny step would look like explosive growth.
const SHORTEST_STEP: f64 = 1.0 / 500.0;

/// The two clocks, which tests replace. Each counts from an arbitrary origin.
#[derive(Clone, Copy)]
pub struct Clocks<'a> {
    /// Wall time, which is used for budgets, timeouts and multithreaded runs.
    pub wall: &'a dyn Fn() -> Duration,
    /// This thread's CPU time, which does not advance while other programs use the core.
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
    /// The duration of the last step, and the forecast for the next, in seconds of CPU time. On the
    /// wall clock, a wait for the core would look like explosive growth.
    last: Option<f64>,
    next: f64,
}

impl<'a> Stopwatch<'a> {
    pub fn new(clocks: Clocks<'a>, timeout: Duration) -> Self {
        let (wall, processor) = Default::default();
        Self { clocks, timeout, wall, processor, last: None, next: 0.0 }
    }

    /// Times `work` without changing the forecast.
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
        self.wall <= self.timeout && end <= FORECAST_MARGIN * self.timeout.as_secs_f64()
    }

    /// Raises the forecast for the next step to at least `growth` times the last step.
    pub fn expect_growth(&mut self, growth: f64) {
        self.next = self.next.max(growth * self.last.unwrap_or(0.0));
    }

    /// Cuts a run off. The CPU time so far is a lower bound on its full time.
    pub fn cut_off(&self, reason: String) -> Stop {
        Stop { status: Status::CutOff(self.processor.as_nanos().max(1) as f64), reason }
    }

    /// Runs a step, if there is time for it.
    pub fn step<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        let before = self.processor;
        let result = self.has_time().then(|| self.time(work))?;
        let seconds = (self.processor - before).as_secs_f64();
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

    /// How many of `steps`, given in microseconds of work, are run under a timeout of one second.
    /// The third step also has to `wait` this long for the core.
    fn steps_run(steps: &[u64], wait: u64) -> usize {
        let done = Cell::new(0);
        let processor = || Duration::from_micros(steps[..done.get()].iter().sum());
        let wall = || processor() + Duration::from_micros(if done.get() > 2 { wait } else { 0 });
        let clocks = Clocks { wall: &wall, processor: &processor };
        let mut watch = Stopwatch::new(clocks, Duration::from_secs(1));
        steps.iter().map_while(|_| watch.step(|| done.set(done.get() + 1))).count()
    }

    #[test]
    fn steps_stop_once_the_time_is_spent_or_the_next_would_take_far_too_long() {
        assert_eq!(steps_run(&[300_000; 10], 0), 4);
        assert_eq!(steps_run(&[1_000, 20_000, 400_000, 8_000_000], 0), 3);
    }

    #[test]
    fn an_interruption_or_a_wait_for_the_core_is_not_taken_for_growth() {
        assert_eq!(steps_run(&[5, 5, 40_000, 5, 5], 0), 5);
        assert_eq!(steps_run(&[3_000; 6], 300_000), 6);
    }
}
