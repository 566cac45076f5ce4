//! Reads keys on a separate thread, because a read may never return if the terminal is closed.

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self, Event, KeyCode};

/// Keys are read until this is dropped. Those typed later are left for the shell.
pub struct Keyboard {
    _alive: Arc<()>,
}

impl Keyboard {
    /// Calls `on_event` for each event. The thread ends within one `tick` after this is dropped.
    pub fn listen(tick: Duration, on_event: impl Fn(Event) + Send + 'static) -> io::Result<Self> {
        let alive = Arc::new(());
        let keyboard = Arc::downgrade(&alive);
        thread::Builder::new().spawn(move || {
            while keyboard.strong_count() > 0 {
                match event::poll(tick).and_then(|is_ready| is_ready.then(event::read).transpose())
                {
                    Ok(Some(event)) => on_event(event),
                    Ok(None) => {}
                    // With no way to read keys, there would be no way to quit.
                    Err(_) => return on_event(Event::Key(KeyCode::Esc.into())),
                }
            }
        })?;
        Ok(Self { _alive: alive })
    }
}
