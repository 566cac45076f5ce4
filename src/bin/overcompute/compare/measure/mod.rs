//! Times the engines of a puzzle against each other. Nothing here prints.
//!
//! An [`Entrant`] is an engine with its settings. [`cubes`] and [`bingo`] make a runner for each,
//! and the [`Bench`] times them. A [`Race`] holds the results for one input, and a [`Duel`]
//! compares two entrants over several races.

mod bench;
pub mod bingo;
pub mod cubes;
mod duel;
mod entrant;
mod figure;
mod occupancy;
mod race;
mod stopwatch;
pub mod workload;

use std::time::Duration;

use overcompute::{Error, ErrorKind};

pub use self::bench::{Bench, Halt};
pub use self::duel::{Crossover, Duel};
pub use self::entrant::{Entrant, Role, Variant};
pub use self::figure::Figure;
pub use self::race::{Cost, Lead, Measured, Race, Rows, Status, Stop, entrants, in_order};
pub use self::stopwatch::Clocks;

/// An upper bound on the newly allocated memory that any engine processes in a second.
const BYTES_A_SECOND: f64 = (2u64 << 30) as f64;
/// Roughly how many random cells or numbers a generator makes in a second.
const ITEMS_A_SECOND: f64 = 1e8;

/// What each engine is allowed on each input.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The time spent on samples.
    pub sampling: Duration,
    /// The longest single run.
    pub timeout: Duration,
    pub max_memory: u64,
}

impl Budget {
    /// The memory limit for an engine, which also enforces the timeout on its first step. That step
    /// cannot be interrupted or forecast, but its memory is known and takes time to fill.
    pub fn memory(&self) -> u64 {
        self.max_memory.min((BYTES_A_SECOND * self.timeout.as_secs_f64().max(0.125)) as u64)
    }

    /// Turns an engine's error into a [`Stop`]. If it hit a limit, names the flag that set it.
    fn refusal(&self, error: &Error) -> Stop {
        let flag = if self.memory() < self.max_memory { "--timeout" } else { "--max-memory" };
        let (status, reason) = match error.kind() {
            ErrorKind::Limit => (Status::Skipped, format!("{}, set by {flag}", error.message())),
            _ => (Status::Unsuited, error.message().into()),
        };
        Stop { status, reason }
    }

    /// Refuses an input whose `items` would take so long to generate that the comparison stalls.
    pub fn check_input(&self, items: f64) -> Result<(), String> {
        if items > 3.0 * ITEMS_A_SECOND * self.timeout.as_secs_f64().max(1.0) {
            let timeout = self.timeout;
            return Err(format!(
                "this input is too large to generate within a --timeout of {timeout:?}"
            ));
        }
        Ok(())
    }
}
