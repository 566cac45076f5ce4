//! A progress bar that appears on a terminal once a run has gone on for a while.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::Common;

const DELAY: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);

/// The bar has a thread of its own, so that it moves during a single long step too. Dropping the
/// value clears it.
pub struct Progress(Option<Drawer>);

struct Drawer {
    state: Arc<Mutex<State>>,
    stop: mpsc::Sender<()>,
    thread: JoinHandle<()>,
}

#[derive(Clone, Copy)]
struct State {
    steps: u64,
    share: f64,
    since: Instant,
}

impl Progress {
    /// A bar for `total` steps, each called a `label`, as in "cycle 3 of 6".
    pub fn new(label: String, total: u64, common: &Common) -> Self {
        if common.quiet || !io::stderr().is_terminal() {
            return Self(None);
        }
        let start = Instant::now();
        let state = Arc::new(Mutex::new(State { steps: 0, share: 0.0, since: start }));
        let ((stop, stopped), shared) = (mpsc::channel(), Arc::clone(&state));
        let draw = move || {
            let goes_on = |wait| stopped.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout);
            if !goes_on(DELAY) {
                return;
            }
            let style = ProgressStyle::with_template("{prefix} {wide_bar} {msg}")
                .expect("a valid template");
            let bar = ProgressBar::new(1000).with_style(style);
            while let Ok(State { steps, share, since }) = shared.lock().map(|state| *state) {
                bar.set_prefix(format!("{label} {} of {total}", total.min(steps + 1)));
                bar.set_position((share * 1000.0) as u64);
                bar.set_message(estimate(since - start, share, start.elapsed()));
                if !goes_on(REDRAW) {
                    break;
                }
            }
            bar.finish_and_clear();
        };
        Self(thread::Builder::new().spawn(draw).ok().map(|thread| Drawer { state, stop, thread }))
    }

    /// Records that `steps` are done, and that they are this `share` of the work, from 0 to 1.
    pub fn set(&self, steps: u64, share: f64) {
        if let Some(Ok(mut state)) = self.0.as_ref().map(|drawer| drawer.state.lock()) {
            *state = State { steps, share, since: Instant::now() };
        }
    }
}

/// The time left at `elapsed`, given that `share` of the work took `spent`.
fn estimate(spent: Duration, share: f64, elapsed: Duration) -> String {
    let total = Duration::try_from_secs_f64(spent.as_secs_f64() / share).ok();
    match total.and_then(|total| total.checked_sub(elapsed)) {
        Some(left) if left.as_secs() < 1 << 32 => {
            format!("about {} left", HumanDuration(left.max(Duration::from_secs(1))))
        }
        _ => format!("{} so far", HumanDuration(elapsed)),
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Drawer { stop, thread, .. }) = self.0.take() {
            drop(stop);
            // The bar is only a courtesy, so its failure is not the run's.
            let _ = thread.join();
        }
    }
}
