//! The thread that draws. It sleeps until a key or a frame comes, or the next frame is due.

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};
use std::{iter, process};

use super::keys::{Action, Keyboard};
use super::playback::Playback;
use super::scene::Scene;
use super::screen::{self, Screen};
use super::{Frame, Message, Settings, status};
use crate::cli::{Result, terminal};
use crate::interrupt;
use crate::watchers::stopped_line;

/// The longest sleep. A signal only sets a flag, which is seen this soon.
const TICK: Duration = Duration::from_millis(100);
/// How long the run gets to end its cycle, once the user has quit.
const PATIENCE: Duration = Duration::from_millis(300);

struct Session<'a> {
    settings: &'a Settings,
    scene: Scene<'a>,
    playback: Playback,
    orders: Sender<u64>,
}

enum Ending {
    RunIsOver,
    UserQuit,
}

pub fn run(
    settings: &Settings,
    first: Frame,
    inbox: &Receiver<Message>,
    for_keys: Sender<Message>,
    orders: Sender<u64>,
) -> Result {
    let playback = Playback::new(&first, settings.every, Instant::now());
    let mut session = Session { settings, scene: Scene::new(settings, first), playback, orders };
    interrupt::listen_for_hangup();
    // Not even a second signal may leave the terminal as it is here.
    let ending = interrupt::shielded(|| {
        let mut screen = Screen::open()?;
        let _keyboard = Keyboard::listen(for_keys, TICK)?;
        session.play(&mut screen, inbox)
    })?;
    match ending {
        Ending::RunIsOver if interrupt::is_requested() => Ok(()),
        Ending::RunIsOver => session.leave_picture(),
        Ending::UserQuit => session.see_run_off(inbox),
    }
}

impl Session<'_> {
    fn play(&mut self, screen: &mut Screen, inbox: &Receiver<Message>) -> Result<Ending> {
        let (mut has_changed, mut was_late) = (true, false);
        loop {
            screen.heed_signals()?;
            if interrupt::is_requested() {
                return Ok(Ending::UserQuit);
            }
            self.order_if_due();
            let is_late = self.playback.is_late(Instant::now());
            if has_changed || is_late != was_late || screen.is_blank() {
                screen.draw(self.lines(screen.size()))?;
            }
            (has_changed, was_late) = (false, is_late);

            let sleep = self.until_due().map_or(TICK, |wait| wait.min(TICK));
            // All that has piled up is taken before the next drawing.
            for message in inbox.recv_timeout(sleep).into_iter().chain(inbox.try_iter()) {
                has_changed = true;
                match message {
                    Message::End => return Ok(Ending::RunIsOver),
                    Message::Key(Action::Quit) => return Ok(Ending::UserQuit),
                    Message::Key(action) => self.obey(action, screen)?,
                    Message::Frame(frame) => {
                        self.playback.receive(frame.cycle, Instant::now());
                        self.scene.frame = frame;
                    }
                }
            }
        }
    }

    fn obey(&mut self, action: Action, screen: &mut Screen) -> Result {
        match action {
            Action::Pause => self.playback.pause_or_resume(),
            Action::Step => self.playback.step(),
            Action::Speed(change) => self.playback.change_speed(change),
            Action::Pan { right, down } => self.scene.camera.pan(right, down),
            Action::Zoom(change) => self.scene.camera.zoom(change),
            Action::Fit => self.scene.fit(),
            Action::Layer(change) => self.scene.layer.go(change, &self.scene.frame.cells),
            Action::Axis(change) => self.scene.layer.choose_axis(change),
            Action::Interrupt => interrupt::press(),
            Action::Suspend => screen.suspend()?,
            Action::Redraw => screen.forget(),
            Action::Quit => {}
        }
        Ok(())
    }

    /// The time until the next frame should be ordered. A dead world has none to wait for.
    fn until_due(&self) -> Option<Duration> {
        let is_over = self.settings.is_endless && self.scene.is_dead();
        self.playback.until_due(Instant::now()).filter(|_| !is_over)
    }

    fn order_if_due(&mut self) {
        if self.until_due() == Some(Duration::ZERO) {
            let steps = self.playback.order(Instant::now());
            // A run that has failed takes no order, and its `End` is on the way.
            let _ = self.orders.send(if self.scene.is_dead() { u64::MAX } else { steps });
        }
    }

    /// The status line, the picture and the keys.
    fn lines(&mut self, (columns, rows): (usize, usize)) -> Vec<String> {
        let mut keys = status::keys(self.scene.frame.cells.dims(), columns);
        keys.truncate(rows / 5);
        let picture = self.scene.draw(columns, rows.saturating_sub(1 + keys.len()));
        [vec![status::line(&self.scene, Some(&self.playback), columns)], picture, keys].concat()
    }

    /// Prints the last picture where it stays, as the screen has vanished with no key pressed.
    fn leave_picture(&mut self) -> Result {
        let (columns, rows) = screen::size();
        // The answer and the prompt need room below it.
        let mut picture = self.scene.draw(columns, rows.saturating_sub(4));
        while picture.pop_if(|line| line.is_empty()).is_some() {}
        let picture = picture.into_iter().skip_while(String::is_empty);
        let mut lines = iter::once(status::line(&self.scene, None, columns)).chain(picture);
        terminal::print(|out| Ok(lines.try_for_each(|line| writeln!(out, "{line}"))?))
    }

    /// Stops the run. If that is deep in a slow cycle which no file needs, it is not waited for.
    fn see_run_off(self, inbox: &Receiver<Message>) -> Result {
        drop(self.orders);
        while let Ok(message) = inbox.recv_timeout(PATIENCE) {
            if matches!(message, Message::End) {
                return Ok(());
            }
        }
        if self.settings.writes_files {
            terminal::tell(terminal::NOTE, "note", "the files are written once this cycle is done");
            return Ok(());
        }
        let Frame { cycle, cells } = &self.scene.frame;
        let line = stopped_line(cells.dims(), *cycle, cells.population());
        terminal::print(|out| Ok(writeln!(out, "{line}")?))?;
        process::exit(interrupt::exit_status().unwrap_or(0).into())
    }
}
