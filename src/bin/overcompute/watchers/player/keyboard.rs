//! The thread that reads the keys. It is one of its own because a read may never return, once the
//! terminal has gone.

use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self, Event, KeyCode};

/// Keys are read for as long as this lives. Those typed later are left to the shell.
pub struct Keyboard {
    _alive: Arc<()>,
}

impl Keyboard {
    /// Its thread ends within a `tick` of the drop.
    pub fn listen(tick: Duration, pass_on: impl Fn(Event) + Send + 'static) -> io::Result<Self> {
        let alive = Arc::new(());
        let keyboard = Arc::downgrade(&alive);
        thread::Builder::new().spawn(move || {
            while keyboard.strong_count() > 0 {
                match event::poll(tick).and_then(|is_ready| is_ready.then(event::read).transpose())
                {
                    Ok(Some(event)) => pass_on(event),
                    Ok(None) => {}
                    // With no way to read keys, there would be no way to quit.
                    Err(_) => return pass_on(Event::Key(KeyCode::Esc.into())),
                }
            }
        })?;
        Ok(Self { _alive: alive })
    }
}
