//! The two sources of time, which tests replace.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Tells the time since some fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

/// What `work` returns, and how long it took.
pub fn timed<T>(clock: Clock<'_>, work: impl FnOnce() -> T) -> (T, Duration) {
    let start = clock();
    (work(), clock() - start)
}

/// The time that the user waits.
pub fn wall() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The time that this thread has had a core. It stands still while other programs have their turn.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn processor() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

// Windows counts processor time in ticks of 16 ms, which is longer than a sample.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub use self::wall as processor;
