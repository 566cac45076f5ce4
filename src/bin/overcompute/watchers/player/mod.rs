//! `--watch`: plays a run in the terminal.
//!
//! The run stays on the main thread. It hands over a frame, and waits until the next is ordered.
//! Another thread draws and obeys the keys, so they answer at once however slow a cycle is.

mod keyboard;
mod playback;
mod screen;
mod session;

use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use self::session::{Link, Message};
use super::{Moment, Request, Watcher};
use crate::cli::{Common, Failure, Result};
use crate::interrupt;

pub use self::screen::check_terminal;

/// A frame that takes longer than this comes with fewer steps than were ordered.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// The run's side of the play.
pub struct Player {
    /// The cycles in a step.
    every: u64,
    link: Link,
    /// The cycle of the next frame, and when that was ordered.
    goal: u64,
    ordered: Instant,
}

impl Player {
    pub fn new(request: &Request<'_>, writes_files: bool) -> Result<Self> {
        let link = session::start(request, writes_files)
            .map_err(|error| Failure::new(format!("--watch cannot start a thread: {error}")))?;
        Ok(Self { every: request.every.unwrap_or(1), link, goal: 0, ordered: Instant::now() })
    }

    /// Shows a frame if one is due, and waits for the order for the next. Says whether that came.
    fn show_if_due(&mut self, moment: &Moment<'_>) -> Result<bool> {
        let cycle = moment.simulation.cycle();
        if !moment.is_last && self.next_wanted(cycle) != Some(cycle) {
            return Ok(true);
        }
        // If nobody listens, no order comes either.
        let _ = self.link.messages.send(Message::Frame(moment.frame()?));
        let Ok(steps) = self.link.orders.recv() else { return Ok(false) };
        self.goal = cycle.saturating_add(steps.saturating_mul(self.every));
        self.ordered = Instant::now();
        Ok(true)
    }

    fn give_terminal_back(&mut self) -> Result {
        let Some(thread) = self.link.thread.take() else { return Ok(()) };
        // If nobody listens, the thread has ended already.
        let _ = self.link.messages.send(Message::End);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl Watcher for Player {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        match self.ordered.elapsed() < LONGEST_FRAME {
            true => Some(self.goal),
            false => cycle.checked_next_multiple_of(self.every),
        }
    }

    fn ends_run(&mut self, moment: &Moment<'_>) -> Result<bool> {
        let has_quit = self.link.orders.try_recv() == Err(TryRecvError::Disconnected);
        Ok(has_quit || interrupt::is_requested() || !self.show_if_due(moment)?)
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        if moment.is_last { self.give_terminal_back() } else { Ok(()) }
    }

    fn close(&mut self, _: &Common) -> Result {
        self.give_terminal_back()
    }
}
