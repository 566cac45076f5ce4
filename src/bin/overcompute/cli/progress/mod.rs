//! A progress bar that appears on a terminal once a run has gone on for a while.

mod pace;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use self::pace::Pace;
use super::Common;
use super::prose::grouped;
use crate::interrupt;

const DELAY: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);

/// A progress bar, which is cleared when this is dropped. It is drawn by its own thread, so that it
/// moves during one long step and adds no cost to short ones.
pub struct Progress {
    done: Arc<Done>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Done {
    steps: AtomicU64,
    /// The fraction of the work that is done, as the bits of an `f64`.
    fraction: AtomicU64,
    is_over: AtomicBool,
}

impl Progress {
    /// A bar for `total` steps, each called a `label`, as in "cycle 3 of 6". If its thread cannot
    /// start, the run continues without a bar.
    pub fn new(label: String, total: u64, common: &Common) -> Self {
        let done = Arc::new(Done::default());
        let shared = Arc::clone(&done);
        let start = || thread::Builder::new().spawn(move || draw(&label, total, &shared)).ok();
        Self { done, thread: (!common.quiet && io::stderr().is_terminal()).then(start).flatten() }
    }

    /// Records that `steps` are done, and that they are this `fraction` of the way, from 0 to 1.
    pub fn set(&self, steps: u64, fraction: f64) {
        self.done.steps.store(steps, Relaxed);
        self.done.fraction.store(fraction.to_bits(), Relaxed);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.done.is_over.store(true, Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

/// Keeps the bar up to date until the work is over.
fn draw(label: &str, total: u64, done: &Done) {
    const LENGTH: u64 = 1000;
    let (began, mut pace, mut bar) = (Instant::now(), Pace::default(), None);
    while !done.is_over.load(Relaxed) {
        thread::park_timeout(REDRAW);
        let (steps, fraction) =
            (done.steps.load(Relaxed), f64::from_bits(done.fraction.load(Relaxed)));
        let elapsed = began.elapsed();
        pace.record(elapsed.as_secs_f64(), fraction);
        if elapsed < DELAY {
            continue;
        }
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{prefix} {wide_bar} {msg}");
            ProgressBar::new(LENGTH).with_style(style.expect("a valid template"))
        });
        bar.set_prefix(format!("{label} {} of {}", grouped(total.min(steps + 1)), grouped(total)));
        bar.set_position((fraction * LENGTH as f64) as u64);
        bar.set_message(time_message(&pace, elapsed, total));
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
}

/// The time left if it can be estimated, or else the rate, or else the time so far.
fn time_message(pace: &Pace, elapsed: Duration, total: u64) -> String {
    let now = elapsed.as_secs_f64();
    if interrupt::is_requested() {
        "stopping (Ctrl-C again quits)".into()
    } else if let Some(left) = pace.seconds_left(now) {
        format!("about {} left", HumanDuration(Duration::from_secs_f64(left.max(1.0))))
    } else if let Some(rate @ 1.0..) = pace.rate(now).map(|fraction| fraction * total as f64) {
        format!("{} a second", grouped(rate.round() as u64))
    } else {
        format!("{} so far", HumanDuration(elapsed))
    }
}
