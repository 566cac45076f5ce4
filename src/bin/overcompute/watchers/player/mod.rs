//! `--watch`: plays a run in the terminal.
//!
//! The run stays on the main thread. It hands over a [`Frame`], and waits until the next is ordered.
//! Another thread draws and obeys the keys, so they answer at once however slow a cycle is.

mod camera;
mod grid;
mod keys;
mod layers;
mod paint;
mod playback;
mod scene;
mod screen;
mod session;
mod status;

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use overcompute::cubes::{Automaton, Pattern};

use self::keys::Action;
pub use self::screen::check_terminal;
use crate::cli::{Failure, Result};
use crate::interrupt;
use crate::render::scene::View;
use crate::watchers::{Moment, Watcher};

/// A frame that takes longer than this comes with fewer steps than were ordered.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// What the flags say about the play.
#[derive(Clone)]
pub struct Settings {
    pub automaton: Automaton,
    pub view: Option<View>,
    /// The cycles in a step.
    pub every: u64,
    /// Whether only the user ends the run.
    pub is_endless: bool,
    /// Whether files are written after the run, which must then finish the cycle that it is in.
    pub writes_files: bool,
}

/// The world at one cycle.
struct Frame {
    /// As a person sees it.
    cycle: u128,
    cells: Pattern,
}

/// What the thread that draws is told.
enum Message {
    Frame(Frame),
    Key(Action),
    /// The run is over, because it is done or because it failed.
    End,
}

/// The run's side of the play.
pub struct Player {
    settings: Settings,
    /// There is none before the first frame, so a run that is refused never takes the screen.
    link: Option<Link>,
    /// The cycle of the next frame, and when that was ordered.
    goal: u64,
    ordered: Instant,
}

/// The way to the thread that draws, and back.
struct Link {
    messages: Sender<Message>,
    /// Each is the number of steps to the next frame. It is closed once the user has quit.
    orders: Receiver<u64>,
    thread: JoinHandle<Result>,
}

impl Player {
    pub fn new(settings: Settings) -> Self {
        Self { settings, link: None, goal: 0, ordered: Instant::now() }
    }

    /// Gives the terminal back.
    pub fn close(&mut self) -> Result {
        let Some(Link { messages, thread, .. }) = self.link.take() else { return Ok(()) };
        // If nobody listens, the thread has ended already.
        let _ = messages.send(Message::End);
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Shows a frame if one is due, and waits for the order for the next. Says whether that came.
    fn show_if_due(&mut self, moment: &Moment<'_>) -> Result<bool> {
        let cycle = moment.simulation.cycle();
        if !moment.is_last && self.next_wanted(cycle) != Some(cycle) {
            return Ok(true);
        }
        let frame = Frame { cycle: moment.cycle(), cells: moment.simulation.cells()? };
        match &self.link {
            Some(link) => drop(link.messages.send(Message::Frame(frame))),
            None => self.link = Some(Link::open(self.settings.clone(), frame)?),
        }
        let Some(Ok(steps)) = self.link.as_ref().map(|link| link.orders.recv()) else {
            return Ok(false);
        };
        self.goal = cycle.saturating_add(steps.saturating_mul(self.settings.every));
        self.ordered = Instant::now();
        Ok(true)
    }

    fn has_quit(&self) -> bool {
        let is_closed = |link: &Link| link.orders.try_recv() == Err(TryRecvError::Disconnected);
        interrupt::is_requested() || self.link.as_ref().is_some_and(is_closed)
    }
}

impl Link {
    fn open(settings: Settings, first: Frame) -> Result<Self> {
        let ((messages, inbox), (order, orders)) = (mpsc::channel(), mpsc::channel());
        let for_keys = messages.clone();
        let thread = thread::Builder::new()
            .spawn(move || session::run(&settings, first, &inbox, for_keys, order))
            .map_err(|error| Failure::new(format!("--watch cannot start a thread: {error}")))?;
        Ok(Self { messages, orders, thread })
    }
}

impl Watcher for Player {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        match self.ordered.elapsed() < LONGEST_FRAME {
            true => Some(self.goal),
            false => cycle.checked_next_multiple_of(self.settings.every),
        }
    }

    fn ends_run(&mut self, moment: &Moment<'_>) -> Result<bool> {
        let goes_on = !self.has_quit() && self.show_if_due(moment)?;
        if !goes_on {
            self.close()?;
        }
        Ok(!goes_on)
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        if moment.is_last { self.close() } else { Ok(()) }
    }
}
