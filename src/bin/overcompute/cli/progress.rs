//! A progress bar that appears on a terminal once a run has gone on for a while.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::Common;
use super::prose::grouped;
use crate::interrupt;

const DELAY: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);
/// The bar's length, which is fine enough for the smallest step of the longest run.
const LENGTH: u64 = 1 << 32;

/// A progress bar, which is cleared when this is dropped. It is drawn by its own thread, so that it
/// moves during one long step and adds no cost to short ones.
pub struct Progress {
    /// The number of steps that are done, as the bits of an `f64`.
    done: Arc<AtomicU64>,
    stop: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Progress {
    /// A bar for `total` steps, each called a `label`, as in "cycle 3 of 6". If its thread cannot
    /// start, the run continues without a bar.
    pub fn new(label: String, total: u64, common: &Common) -> Self {
        let (done, (stop, stopped)) = (Arc::default(), mpsc::channel());
        let shared = Arc::clone(&done);
        let start = || thread::Builder::new().spawn(move || draw(&label, total, &shared, &stopped));
        let is_shown = !common.quiet && io::stderr().is_terminal();
        Self { done, stop, thread: is_shown.then(start).and_then(Result::ok) }
    }

    /// Records how many `steps` are done, which may include a part of one.
    pub fn set(&self, steps: f64) {
        self.done.store(steps.to_bits(), Relaxed);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = self.stop.send(());
        self.thread.take().map(JoinHandle::join);
    }
}

/// Keeps the bar up to date until the work has `stopped`. Dropping the bar clears it.
fn draw(label: &str, total: u64, done: &AtomicU64, stopped: &Receiver<()>) {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {msg}").expect("it is valid");
    let (bar, mut wait) = (ProgressBar::new(LENGTH).with_style(style), DELAY);
    while stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let steps = f64::from_bits(done.load(Relaxed));
        let (current, all) = (grouped(total.min(steps as u64 + 1)), grouped(total));
        bar.set_prefix(format!("{label} {current} of {all}"));
        bar.set_position((steps / total as f64 * LENGTH as f64) as u64);
        // A growing pattern makes each cycle slower than the last, so this promises no time.
        bar.set_message(match bar.eta() {
            _ if interrupt::is_requested() => "stopping (Ctrl-C again quits)".into(),
            Duration::ZERO => format!("{} so far", HumanDuration(bar.elapsed())),
            left => format!("{} left at this rate", HumanDuration(left)),
        });
        wait = REDRAW;
    }
}
