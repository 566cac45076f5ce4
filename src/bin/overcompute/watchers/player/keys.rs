//! What each key does, and the thread that reads them.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::Message;

#[derive(Clone, Copy)]
pub enum Action {
    Pause,
    Step,
    Speed(isize),
    Pan { right: i8, down: i8 },
    Zoom(i32),
    Fit,
    Layer(i64),
    Axis(isize),
    Redraw,
    Suspend,
    Interrupt,
    Quit,
}

/// The keys that are shown on the screen, and the fewest dimensions in which each is of use.
pub const LEGEND: [(&str, &str, usize); 9] = [
    ("q", "quit", 2),
    ("space", "pause", 2),
    ("n", "step", 2),
    ("+ -", "speed", 2),
    ("arrows", "pan", 2),
    ("i o", "zoom", 2),
    ("f", "fit", 2),
    ("[ ]", "layer", 3),
    ("tab", "axis", 4),
];

fn action_of(key: KeyEvent) -> Option<Action> {
    use KeyCode::{BackTab, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up};
    let code = match key.code {
        Char(letter) => Char(letter.to_ascii_lowercase()),
        other => other,
    };
    Some(match (key.modifiers == KeyModifiers::CONTROL, code) {
        // The terminal sends no signals while it gives us every key.
        (true, Char('c')) => Action::Interrupt,
        (true, Char('z')) => Action::Suspend,
        (true, Char('l')) => Action::Redraw,
        (true, Char(_)) => return None,
        (_, Char('q') | Esc) => Action::Quit,
        (_, Char(' ' | 'p')) => Action::Pause,
        (_, Char('n' | '.') | Enter) => Action::Step,
        (_, Char('+' | '=')) => Action::Speed(1),
        (_, Char('-' | '_')) => Action::Speed(-1),
        (_, Left | Char('h')) => Action::Pan { right: -1, down: 0 },
        (_, Right | Char('l')) => Action::Pan { right: 1, down: 0 },
        (_, Up | Char('k')) => Action::Pan { right: 0, down: -1 },
        (_, Down | Char('j')) => Action::Pan { right: 0, down: 1 },
        (_, Char('i')) => Action::Zoom(1),
        (_, Char('o')) => Action::Zoom(-1),
        (_, Char('f')) => Action::Fit,
        (_, Char(']') | PageUp) => Action::Layer(1),
        (_, Char('[') | PageDown) => Action::Layer(-1),
        (_, Tab) => Action::Axis(1),
        (_, BackTab) => Action::Axis(-1),
        _ => return None,
    })
}

/// Keys are read for as long as this lives. Those typed later are left to the shell.
pub struct Keyboard {
    _alive: Arc<()>,
}

impl Keyboard {
    /// Its thread ends within a `tick` of the drop.
    pub fn listen(messages: Sender<Message>, tick: Duration) -> io::Result<Self> {
        let alive = Arc::new(());
        let keyboard = Arc::downgrade(&alive);
        thread::Builder::new().spawn(move || {
            while keyboard.strong_count() > 0 {
                // With no way to read keys, there would be no way to quit.
                let action = next_action(tick).unwrap_or(Some(Action::Quit));
                if action.is_some_and(|action| messages.send(Message::Key(action)).is_err()) {
                    return;
                }
            }
        })?;
        Ok(Self { _alive: alive })
    }
}

fn next_action(patience: Duration) -> io::Result<Option<Action>> {
    if !event::poll(patience)? {
        return Ok(None);
    }
    Ok(match event::read()? {
        Event::Key(key) if key.kind != KeyEventKind::Release => action_of(key),
        Event::Resize(..) => Some(Action::Redraw),
        _ => None,
    })
}
