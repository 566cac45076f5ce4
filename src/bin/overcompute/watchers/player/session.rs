//! The thread that draws. It sleeps until a key or a frame comes, or the next frame is due.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};
use std::{iter, process};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use super::Player;
use super::playback::Playback;
use super::screen::{self, Screen};
use crate::cli::rule::Counted;
use crate::cli::{Failure, Result, terminal};
use crate::interrupt;
use crate::render::scene::Frame;
use crate::render::terminal::{Viewport, status};
use crate::watchers::{Request, stopped_line};

/// The longest sleep. A signal only sets a flag, so the flag is polled at this interval.
const TICK: Duration = Duration::from_millis(100);
/// How long to wait for the current cycle to end, once the user has quit.
const QUIT_TIMEOUT: Duration = Duration::from_millis(300);

pub enum Message {
    Frame(Frame),
    Terminal(Event),
    /// The run is over, because it is done or because it failed.
    End,
}

struct Session {
    viewport: Viewport,
    playback: Playback,
    steps: Sender<u64>,
    is_endless: bool,
    /// Whether files are written after the run, which must then finish the cycle that it is in.
    writes_files: bool,
    has_quit: bool,
}

/// Starts the drawing thread, and returns the watcher that sends it messages. The thread requests
/// each frame by sending the number of steps to advance, and closes that channel when the user quits.
pub fn start(request: &Request<'_>, writes_files: bool) -> Result<Player> {
    let ((messages, inbox), (steps, requests)) = (mpsc::channel(), mpsc::channel());
    let every = request.every.unwrap_or(1);
    let (automaton, view) = (request.start.automaton.clone(), request.view.clone());
    let playback = Playback::new(request.setup.dims, every, Instant::now());
    let (is_endless, for_keys) = (request.is_endless, messages.clone());
    let thread = thread::Builder::new().spawn(move || {
        // A run that is refused never takes the screen.
        let Ok(Message::Frame(first)) = inbox.recv() else { return Ok(()) };
        let viewport = Viewport::new(automaton, view, first);
        Session { viewport, playback, steps, is_endless, writes_files, has_quit: false }
            .run(&inbox, for_keys)
    });
    let refused = |error| Failure::new(format!("--watch cannot start a thread: {error}"));
    let thread = Some(thread.map_err(refused)?);
    Ok(Player { every, messages, steps: requests, thread, goal: 0, requested: Instant::now() })
}

/// Reads keys on a separate thread, because a read may never return if the terminal is closed. It
/// stops within a [`TICK`] after the result is dropped, and leaves later keys for the shell.
fn listen_for_keys(messages: Sender<Message>) -> io::Result<Arc<()>> {
    let guard = Arc::new(());
    let listening = Arc::downgrade(&guard);
    let send = move |event| drop(messages.send(Message::Terminal(event)));
    thread::Builder::new().spawn(move || {
        while listening.strong_count() > 0 {
            match event::poll(TICK).and_then(|is_ready| is_ready.then(event::read).transpose()) {
                Ok(event) => event.into_iter().for_each(&send),
                // With no way to read keys, there would be no way to quit.
                Err(_) => return send(Event::Key(KeyCode::Esc.into())),
            }
        }
    })?;
    Ok(guard)
}

impl Session {
    fn run(mut self, inbox: &Receiver<Message>, for_keys: Sender<Message>) -> Result {
        #[cfg(unix)]
        interrupt::listen_for_hangup();
        // Even a second signal must wait until the terminal has been restored.
        interrupt::shielded(|| {
            let mut screen = Screen::open()?;
            let _listening = listen_for_keys(for_keys)?;
            self.play(&mut screen, inbox)
        })?;
        match self.has_quit {
            true => self.stop_run(inbox),
            false if interrupt::is_requested() => Ok(()),
            false => self.leave_picture(),
        }
    }

    /// Draws and handles events until the run is over or the user quits.
    fn play(&mut self, screen: &mut Screen, inbox: &Receiver<Message>) -> Result {
        let (mut has_changed, mut was_late) = (true, false);
        loop {
            // The terminal may be closed without a signal.
            if !io::stdout().is_terminal() {
                interrupt::hang_up();
            }
            if interrupt::is_requested() {
                self.has_quit = true;
                return Ok(());
            }
            if self.until_due() == Some(Duration::ZERO) {
                let steps = self.playback.request(Instant::now());
                // Sending fails only if the run has failed, and then its `End` is on the way.
                let _ = self.steps.send(if self.viewport.is_dead() { u64::MAX } else { steps });
            }
            let is_late = self.playback.is_late(Instant::now());
            if has_changed || is_late != was_late || screen.shown.is_empty() {
                screen.draw(self.lines(screen.size))?;
            }
            (has_changed, was_late) = (false, is_late);

            let sleep = self.until_due().map_or(TICK, |wait| wait.min(TICK));
            // Handle all waiting messages before drawing again.
            for message in inbox.recv_timeout(sleep).into_iter().chain(inbox.try_iter()) {
                has_changed = true;
                match message {
                    Message::End => return Ok(()),
                    Message::Frame(frame) => {
                        self.playback.receive(frame.cycle, Instant::now());
                        self.viewport.frame = frame;
                    }
                    Message::Terminal(Event::Resize(..)) => screen.invalidate(),
                    Message::Terminal(Event::Key(key)) if !key.is_release() => {
                        self.handle_key(key, screen)?;
                    }
                    Message::Terminal(_) => {}
                }
                if self.has_quit {
                    return Ok(());
                }
            }
        }
    }

    fn handle_key(&mut self, key: KeyEvent, screen: &mut Screen) -> Result {
        use KeyCode::{BackTab, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up};
        let Self { viewport, playback, .. } = self;
        let code = key.code.as_char().map_or(key.code, |letter| Char(letter.to_ascii_lowercase()));
        match (key.modifiers == KeyModifiers::CONTROL, code) {
            // The terminal sends no signals while it gives us every key.
            (true, Char('c')) => interrupt::press(),
            #[cfg(unix)]
            (true, Char('z')) => screen.suspend()?,
            (true, Char('l')) => screen.invalidate(),
            (true, Char(_)) => {}
            (_, Char('q') | Esc) => self.has_quit = true,
            (_, Char(' ' | 'p')) => playback.pause_or_resume(),
            (_, Char('n' | '.') | Enter) => playback.step(),
            (_, Char('+' | '=')) => playback.change_speed(1),
            (_, Char('-' | '_')) => playback.change_speed(-1),
            (_, Left | Char('h')) => viewport.camera.pan(-1, 0),
            (_, Right | Char('l')) => viewport.camera.pan(1, 0),
            (_, Up | Char('k')) => viewport.camera.pan(0, -1),
            (_, Down | Char('j')) => viewport.camera.pan(0, 1),
            (_, Char('i')) => viewport.camera.zoom(1),
            (_, Char('o')) => viewport.camera.zoom(-1),
            (_, Char('f')) => viewport.fit(),
            (_, Char(']') | PageUp) => viewport.layer.go(1, &viewport.frame.cells),
            (_, Char('[') | PageDown) => viewport.layer.go(-1, &viewport.frame.cells),
            (_, Tab) => viewport.layer.choose_axis(1),
            (_, BackTab) => viewport.layer.choose_axis(-1),
            _ => {}
        }
        Ok(())
    }

    /// The time until the next frame should be requested. An endless run pauses once it dies out.
    fn until_due(&self) -> Option<Duration> {
        let is_over = self.is_endless && self.viewport.is_dead();
        self.playback.until_due(Instant::now()).filter(|_| !is_over)
    }

    /// The status line, the picture and the keys.
    fn lines(&mut self, (columns, rows): (usize, usize)) -> Vec<String> {
        let mut keys = status::keys(self.viewport.frame.cells.dims(), columns);
        keys.truncate(rows / 5);
        let picture = self.viewport.draw(columns, rows.saturating_sub(1 + keys.len()));
        let pace = match self.viewport.is_dead() {
            true => "died out".into(),
            false => self.playback.describe(Instant::now()),
        };
        [vec![status::line(&self.viewport, Some(pace), columns)], picture, keys].concat()
    }

    /// Prints the last picture on the normal screen, so that it stays visible after the run ends.
    fn leave_picture(&mut self) -> Result {
        let (columns, rows) = screen::size();
        // The answer and the prompt need room below it.
        let mut picture = self.viewport.draw(columns, rows.saturating_sub(4));
        while picture.pop_if(|line| line.is_empty()).is_some() {}
        let picture = picture.into_iter().skip_while(String::is_empty);
        let mut lines = iter::once(status::line(&self.viewport, None, columns)).chain(picture);
        terminal::print(|out| Ok(lines.try_for_each(|line| writeln!(out, "{line}"))?))
    }

    /// Stops the run. If it is in a slow cycle and has no file to write, exits without waiting.
    fn stop_run(self, inbox: &Receiver<Message>) -> Result {
        drop(self.steps);
        while let Ok(message) = inbox.recv_timeout(QUIT_TIMEOUT) {
            if matches!(message, Message::End) {
                return Ok(());
            }
        }
        if self.writes_files {
            terminal::tell(terminal::NOTE, "note", "the files are written once this cycle is done");
            return Ok(());
        }
        let Frame { cycle, cells } = &self.viewport.frame;
        let counted = Counted::at(&self.viewport.automaton, cells.dims(), *cycle as u64);
        let line = stopped_line(cells.dims(), *cycle, counted.answer(cells.population()));
        terminal::print(|out| Ok(writeln!(out, "{line}")?))?;
        interrupt::end_if_requested();
        process::exit(0)
    }
}
