//! The time and the memory that a comparison may take.

use std::time::Duration;

use overcompute::{Error, ErrorKind};

use super::{Status, Stop};

/// More fresh memory than any engine works through in a second.
const BYTES_A_SECOND: f64 = (2u64 << 30) as f64;
/// About as many random cells or numbers as a generator makes in a second.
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
    /// The memory limit for an engine. A step cannot be interrupted, and the first has no earlier
    /// one to be forecast from. But engines know their memory in advance, and filling it takes time.
    pub fn memory(&self) -> u64 {
        self.max_memory.min((BYTES_A_SECOND * self.timeout.as_secs_f64().max(0.125)) as u64)
    }

    /// An engine's refusal, with the flag that would lift it.
    pub(super) fn refusal(&self, error: &Error) -> Stop {
        let flag = if self.memory() < self.max_memory { "--timeout" } else { "--max-memory" };
        let (status, reason) = match error.kind() {
            ErrorKind::Limit => (Status::Skipped, format!("{}, set by {flag}", error.message())),
            _ => (Status::Unsuited, error.message().into()),
        };
        Stop { status, reason }
    }

    /// Refuses to generate an input of so many `items` that making it would stall the comparison.
    pub fn check_input(&self, items: f64) -> Result<(), String> {
        if items > 3.0 * ITEMS_A_SECOND * self.timeout.as_secs_f64().max(1.0) {
            return Err(format!(
                "this input is too large to generate within a --timeout of {:?}",
                self.timeout
            ));
        }
        Ok(())
    }
}
