//! Decides when a proof is worth attempting, so that a pattern which never settles pays little.

use super::proof::{Attempt, Proof, attempt};
use crate::cubes::engines::{Driver, Job};

/// Looks are at multiples of this, where all the common periods are in the same phase.
const BEAT: u64 = 60;
/// The cycles of the first window: enough for still lifes, blinkers and gliders.
const FIRST_WINDOW: u64 = 4;
/// Splitting into islands costs as much as this many cycles of a window.
const ISLANDS_CYCLES: f64 = 8.0;
/// A cycle of a window, beyond the engine's own work: for each live cell and axis, and in any case.
const CELL_NS: f64 = 15.0;
const CYCLE_NS: f64 = 2000.0;

/// Watches a run from time to time, and attempts a proof when it can afford one.
pub struct Lookout {
    /// The share of the run's work that attempts may add.
    share: f64,
    /// The cycle of the next look.
    due: u64,
    /// The cycle and the population at each look so far.
    sightings: Vec<(u64, f64)>,
    window: u64,
    run_ns: f64,
    attempts_ns: f64,
}

impl Lookout {
    pub fn new(share: f64) -> Self {
        let (sightings, window) = (Vec::new(), FIRST_WINDOW);
        Self { share, due: BEAT, sightings, window, run_ns: 0.0, attempts_ns: 0.0 }
    }

    /// The cycle at which [`look`](Self::look) is to be called next.
    pub fn due(&self) -> u64 {
        self.due
    }

    /// A proof, if one is attempted now and succeeds. Its cycle may lie ahead of the run's.
    pub fn look(&mut self, run: &Driver) -> Option<Proof> {
        let cycle = run.cycle;
        self.due = (cycle + 1 + cycle / 16).next_multiple_of(BEAT);
        let Some(rest) = run.rest() else { return Some(nothing_lives(run)) };
        let cycle_ns = run.cycle_ns(&rest);
        let since = cycle - self.sightings.last().map_or(0, |&(cycle, _)| cycle);
        self.run_ns += cycle_ns * since as f64;
        self.sightings.push((cycle, rest.population));

        // A steady population proves nothing. But it makes an attempt likely to save the rest.
        let to_save_ns = if self.is_steady() { cycle_ns * rest.cycles as f64 } else { 0.0 };
        let cost_ns = attempt_ns(&rest, cycle_ns, self.window);
        if self.attempts_ns + cost_ns > self.share * (self.run_ns + to_save_ns) {
            return None;
        }
        self.attempts_ns += cost_ns;
        self.try_window(run, &rest)
    }

    /// Makes attempts with longer and longer windows, up to the cycles run, for about `most_ns` in
    /// all: the last takes as long as all before it.
    pub fn last_look(&mut self, run: &Driver, most_ns: f64) -> Option<Proof> {
        let Some(rest) = run.rest() else { return Some(nothing_lives(run)) };
        while attempt_ns(&rest, run.cycle_ns(&rest), self.window) < most_ns / 2.0 {
            let window = self.window;
            let proof = self.try_window(run, &rest);
            if proof.is_some() || self.window == window {
                return proof;
            }
        }
        None
    }

    /// The last look up to `cycle`, as its cycle and the population.
    pub fn sighting_by(&self, cycle: u64) -> Option<(u64, f64)> {
        self.sightings.iter().copied().rfind(|&(at, _)| at <= cycle)
    }

    /// Whether the population is clearly above all that was seen in the first half of the run.
    pub fn sees_growth(&self) -> bool {
        let Some(&(now, population)) = self.sightings.last() else { return false };
        let mut earlier = self.sightings.iter().filter(|&&(at, _)| at <= now / 2).peekable();
        earlier.peek().is_some() && earlier.all(|&(_, before)| population > 1.25 * before)
    }

    fn is_steady(&self) -> bool {
        matches!(self.sightings[..], [.., (_, a), (_, b), (_, c)] if a == b && b == c)
    }

    fn try_window(&mut self, run: &Driver, rest: &Job) -> Option<Proof> {
        // An attempt that does not fit in memory proves nothing, and the run itself may still fit.
        let window = rest.with_cycles(self.window);
        match run.cells().and_then(|cells| attempt(&cells, &window)).ok()? {
            Attempt::Proven(parts) => {
                return Some(Proof { parts, cycle: run.cycle + self.window });
            }
            Attempt::NotBack => self.window = (2 * self.window).min(run.cycle).max(self.window),
            Attempt::MayMeet => {}
        }
        None
    }
}

fn nothing_lives(run: &Driver) -> Proof {
    Proof { parts: Vec::new(), cycle: run.cycle }
}

/// What an attempt costs: the window is run twice for the trail, and once more island by island.
fn attempt_ns(rest: &Job, cycle_ns: f64, window: u64) -> f64 {
    let each_ns = CYCLE_NS + cycle_ns + CELL_NS * rest.dims as f64 * rest.population;
    each_ns * (3.0 * window as f64 + ISLANDS_CYCLES)
}
