//! The source of time, which tests replace.

use std::time::{Duration, Instant};

pub trait Clock {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// What `work` returns, and how long it took.
pub fn timed<T>(clock: &dyn Clock, work: impl FnOnce() -> T) -> (T, Duration) {
    let start = clock.now();
    (work(), clock.now() - start)
}

/// The system's monotonic clock.
pub struct WallClock(Instant);

impl WallClock {
    pub fn start() -> Self {
        Self(Instant::now())
    }
}

impl Clock for WallClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }
}

/// A clock that moves only when it is told to.
#[cfg(test)]
#[derive(Default)]
pub struct FakeClock(std::cell::Cell<Duration>);

#[cfg(test)]
impl FakeClock {
    pub fn advance(&self, time: Duration) {
        self.0.set(self.0.get() + time);
    }
}

#[cfg(test)]
impl Clock for FakeClock {
    fn now(&self) -> Duration {
        self.0.get()
    }
}
