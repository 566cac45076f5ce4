//! Decides when to attempt a proof of a pattern's fate during a run.
//!
//! Attempts get a budget that is a fixed share of the run's own estimated time, so a pattern that never
//! settles is slowed only a little. The window doubles whenever some island fails to repeat within it.

use super::proof::{Proof, recurring_parts, stay_apart};
use crate::cubes::engines::{Driver, Job};

/// Checks happen at multiples of this many cycles, where all the common periods are in the same phase.
const CHECK_INTERVAL: u64 = 60;
/// The length of the first window in cycles, which is enough for still lifes, blinkers and gliders.
const FIRST_WINDOW: u64 = 4;
/// Splitting into islands costs as much as this many cycles of a window.
const ISLANDS_CYCLES: f64 = 8.0;
/// The overhead of one cycle of a window, beyond the engine's own work: a time for each live cell
/// and axis, and a fixed time.
const CELL_NS: f64 = 15.0;
const CYCLE_NS: f64 = 2000.0;

/// Samples a run's population from time to time, and attempts a proof when the budget allows.
pub struct FateDetector {
    /// The share of the run's work that attempts may add.
    share: f64,
    /// The cycle at which [`check`](Self::check) must be called next.
    pub due: u64,
    /// The cycle and the population at each check so far.
    samples: Vec<(u64, f64)>,
    window: u64,
    run_ns: f64,
    attempts_ns: f64,
}

impl FateDetector {
    pub fn new(share: f64) -> Self {
        let (samples, window) = (Vec::new(), FIRST_WINDOW);
        Self { share, due: CHECK_INTERVAL, samples, window, run_ns: 0.0, attempts_ns: 0.0 }
    }

    /// Attempts a proof if the budget allows. A proof may hold only from a later cycle than the run's.
    pub fn check(&mut self, run: &Driver) -> Option<Proof> {
        let cycle = run.cycle;
        self.due = (cycle + 1 + cycle / 16).next_multiple_of(CHECK_INTERVAL);
        let Some(rest) = run.rest() else { return Some(proof_of_death(run)) };
        let cycle_ns = run.cycle_ns(&rest);
        let since = cycle - self.samples.last().map_or(0, |&(cycle, _)| cycle);
        self.run_ns += cycle_ns * since as f64;
        self.samples.push((cycle, rest.population));

        // A steady population proves nothing, but an attempt is then likely to succeed and save the
        // rest of the run. So the time of that rest counts toward the budget.
        let is_steady =
            matches!(self.samples[..], [.., (_, a), (_, b), (_, c)] if a == b && b == c);
        let to_save_ns = if is_steady { cycle_ns * rest.cycles as f64 } else { 0.0 };
        let cost_ns = attempt_ns(&rest, cycle_ns, self.window);
        if self.attempts_ns + cost_ns > self.share * (self.run_ns + to_save_ns) {
            return None;
        }
        self.attempts_ns += cost_ns;
        self.try_window(run, &rest)
    }

    /// Makes a last series of attempts, doubling the window up to the number of cycles run. They take
    /// about `most_ns` in all, since the last one takes as long as all the earlier ones together.
    pub fn final_check(&mut self, run: &Driver, most_ns: f64) -> Option<Proof> {
        let Some(rest) = run.rest() else { return Some(proof_of_death(run)) };
        while attempt_ns(&rest, run.cycle_ns(&rest), self.window) < most_ns / 2.0 {
            let window = self.window;
            let proof = self.try_window(run, &rest);
            if proof.is_some() || self.window == window {
                return proof;
            }
        }
        None
    }

    /// The cycle and the population at the last check that was no later than `cycle`.
    pub fn last_sample_by(&self, cycle: u64) -> Option<(u64, f64)> {
        self.samples.iter().copied().rfind(|&(at, _)| at <= cycle)
    }

    /// Whether the population is clearly above every sample from the first half of the run.
    pub fn is_growing(&self) -> bool {
        let Some(&(now, population)) = self.samples.last() else { return false };
        let mut earlier = self.samples.iter().filter(|&&(at, _)| at <= now / 2).peekable();
        earlier.peek().is_some() && earlier.all(|&(_, before)| population > 1.25 * before)
    }

    fn try_window(&mut self, run: &Driver, rest: &Job) -> Option<Proof> {
        // An attempt that does not fit in memory proves nothing, and the run itself may still fit.
        let window = rest.with_cycles(self.window);
        let parts =
            run.cells().and_then(|cells| recurring_parts(&cells, self.window, &window)).ok()?;
        let Some(parts) = parts else {
            // Some island may still be changing, or have a longer period than the window.
            self.window = (2 * self.window).min(run.cycle).max(self.window);
            return None;
        };
        stay_apart(&parts, &window).then_some(Proof { parts, cycle: run.cycle + self.window })
    }
}

fn proof_of_death(run: &Driver) -> Proof {
    Proof { parts: Vec::new(), cycle: run.cycle }
}

/// The time of an attempt. It runs two windows to find the trail, and a third for the islands one by one.
fn attempt_ns(rest: &Job, cycle_ns: f64, window: u64) -> f64 {
    let each_ns = CYCLE_NS + cycle_ns + CELL_NS * rest.dims as f64 * rest.population;
    each_ns * (3.0 * window as f64 + ISLANDS_CYCLES)
}
