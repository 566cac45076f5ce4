//! Takes the terminal over, draws on it, and gives it back as it was.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::{env, panic};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, DisableLineWrap, EnableLineWrap,
    EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use crate::cli::{Failure, Result};

/// Whether the terminal is in raw mode. The panic hook, on any thread, reads this too.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Refuses `--watch` unless stdout is a terminal that can move its cursor.
pub fn check_terminal() -> Result {
    let problem = if !io::stdout().is_terminal() {
        "stdout is a file or a pipe"
    } else if env::var_os("TERM").is_some_and(|name| name == "dumb") {
        "TERM=dumb says that this one cannot move its cursor"
    } else {
        return Ok(());
    };
    let help = "--show --history prints every cycle, and --picture run.gif draws them";
    Err(Failure::with_help(format!("--watch needs a terminal, and {problem}"), help))
}

/// The terminal's columns and rows, or 80 × 24 if it does not report them.
pub fn size() -> (usize, usize) {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}

/// Keeps the terminal in raw mode, on the alternate screen, until it is dropped.
pub struct Screen {
    pub size: (usize, usize),
    /// What each row holds now. It is empty if the screen needs a full redraw.
    pub shown: Vec<String>,
}

impl Screen {
    pub fn open() -> Result<Self> {
        // A panic prints its message before any `drop`, so it would vanish with the alternate screen.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        let screen = Self { size: size(), shown: Vec::new() };
        take().map_err(|error| {
            Failure::new(format!("--watch needs a terminal to read keys from: {error}"))
        })?;
        Ok(screen)
    }

    /// Makes the next `draw` write every row, at the terminal's current size.
    pub fn invalidate(&mut self) {
        (self.size, self.shown) = (size(), Vec::new());
    }

    /// Writes the rows that have changed, all at once and over the old ones, so nothing flickers.
    pub fn draw(&mut self, lines: Vec<String>) -> Result {
        let mut text = Vec::new();
        queue!(text, BeginSynchronizedUpdate)?;
        for (row, line) in lines.iter().enumerate() {
            if self.shown.get(row) != Some(line) {
                queue!(text, MoveTo(0, row as u16))?;
                text.extend(line.as_bytes());
                // After a full line the cursor is on its last character, which this would erase.
                if anstream::adapter::strip_str(line).flat_map(str::chars).count() < self.size.0 {
                    queue!(text, Clear(ClearType::UntilNewLine))?;
                }
            }
        }
        queue!(text, EndSynchronizedUpdate)?;
        self.shown = lines;
        let mut out = io::stdout().lock();
        if !IS_TAKEN.load(SeqCst) {
            return Ok(());
        }
        match out.write_all(&text).and_then(|()| out.flush()) {
            // The terminal was closed, which the session will find next.
            Err(_) if !out.is_terminal() => Ok(()),
            written => Ok(written?),
        }
    }

    /// Does what Ctrl-Z does, and takes the terminal again when the shell gives it back.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> Result {
        give_back();
        crate::interrupt::suspend();
        // `kill %1` wakes a suspended job only to end it, and the terminal is then not ours.
        if !crate::interrupt::is_requested() {
            take()?;
        }
        self.invalidate();
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    // In the background, this waits until the job is brought to the front.
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)
}

fn give_back() {
    // Holding the lock ensures that no `draw` is in progress, and later ones write nothing.
    let mut out = io::stdout().lock();
    if IS_TAKEN.swap(false, SeqCst) {
        // These fail only if the terminal has gone.
        let _ = execute!(out, EnableLineWrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
