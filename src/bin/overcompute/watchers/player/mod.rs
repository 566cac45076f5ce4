//! `--watch`: plays a run in the terminal.
//!
//! The simulation stays on the main thread. It sends a frame, and waits for a request for the next.
//! Another thread draws and handles the keys, so that they respond even during a slow cycle.

mod playback;
mod screen;
mod session;

use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use self::session::Message;
use super::{Moment, Watcher};
use crate::cli::{Common, Result};
use crate::interrupt;

pub use self::screen::check_terminal;
pub use self::session::start;

/// After this long, a frame is sent early, with fewer steps than were requested.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// The simulation's end of the connection to the drawing thread.
pub struct Player {
    /// The cycles in a step.
    every: u64,
    messages: Sender<Message>,
    steps: Receiver<u64>,
    /// The drawing thread, or `None` once it has been joined.
    thread: Option<JoinHandle<Result>>,
    /// The cycle of the next frame, and the time at which it was requested.
    goal: u64,
    requested: Instant,
}

impl Player {
    fn give_terminal_back(&mut self) -> Result {
        let Some(thread) = self.thread.take() else { return Ok(()) };
        // Sending fails only if the thread has ended already.
        let _ = self.messages.send(Message::End);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Watcher for Player {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        match self.requested.elapsed() < LONGEST_FRAME {
            true => Some(self.goal),
            false => cycle.checked_next_multiple_of(self.every),
        }
    }

    /// Sends a frame if one is due, and waits for the next request. Returns true if the user quit.
    fn ends_run(&mut self, moment: &Moment<'_>) -> Result<bool> {
        if self.steps.try_recv() == Err(TryRecvError::Disconnected) || interrupt::is_requested() {
            return Ok(true);
        }
        let cycle = moment.simulation.cycle();
        if moment.is_last || self.next_wanted(cycle) == Some(cycle) {
            // If the drawing thread has ended, the `recv` below notices that.
            let _ = self.messages.send(Message::Frame(moment.frame()?));
            let Ok(steps) = self.steps.recv() else { return Ok(true) };
            self.goal = cycle.saturating_add(steps.saturating_mul(self.every));
            self.requested = Instant::now();
        }
        Ok(false)
    }

    fn observe(&mut self, moment: &Moment<'_>) -> Result {
        if moment.is_last { self.give_terminal_back() } else { Ok(()) }
    }

    fn close(&mut self, _: &Common) -> Result {
        self.give_terminal_back()
    }
}
