//! Runs a pattern until its fate is proven.

use std::fmt;

use super::Setup;
use crate::cubes::Pattern;
use crate::cubes::engines::{Driver, Job};
use crate::cubes::fate::{Fate, FateDetector, Proof, Verdict, fate_from_proof};
use crate::{BigUint, Result};

/// The share of the search's time that may be spent on failed attempts at a proof.
const ATTEMPTS_SHARE: f64 = 0.25;
/// The time to spend after the last cycle on looking for long periods. A pattern that is still
/// growing gets much less.
const FINAL_CHECK_NS: f64 = 5e9;
const FINAL_CHECK_IF_GROWING_NS: f64 = 5e7;

/// What becomes of `start`, from a search of up to [`Setup::cycles`].
///
/// ```
/// use overcompute::cubes::{Setup, Verdict, fate};
///
/// let r_pentomino = ".##\n##.\n.#.".parse()?;
/// let found = fate(&r_pentomino, &Setup::new(2, 100_000))?;
/// assert_eq!((found.verdict, found.cycle), (Verdict::Settles, 1103));
/// assert_eq!(found.escaping.iter().map(|gliders| gliders.count).sum::<u64>(), 6);
/// # Ok::<(), overcompute::Error>(())
/// ```
///
/// # Errors
/// As for [`Simulation::new`](crate::cubes::Simulation::new) and its `run`.
pub fn fate(start: &Pattern, setup: &Setup) -> Result<Fate> {
    let mut search = FateSearch::new(start, setup)?;
    while !search.is_over() {
        search.step()?;
    }
    search.finish()
}

/// The search that [`fate`] makes, in small steps. Use it to show progress, or to give up on a
/// pattern that has grown too large.
pub struct FateSearch<'a> {
    start: &'a Pattern,
    job: Job,
    run: Driver,
    detector: FateDetector,
    proof: Option<Proof>,
}

impl<'a> FateSearch<'a> {
    /// Sets the search up at cycle 0. It chooses its own engines, whatever `setup` names.
    ///
    /// # Errors
    /// As for [`fate`].
    pub fn new(start: &'a Pattern, setup: &Setup) -> Result<Self> {
        let job = Job { needs_cells: true, needs_formula: false, ..setup.job(start)? };
        let run = Driver::on_cheapest(start, job.clone())?;
        Ok(Self { start, job, run, detector: FateDetector::new(ATTEMPTS_SHARE), proof: None })
    }

    /// Whether the fate is proven, or the last cycle has been reached.
    pub fn is_over(&self) -> bool {
        self.proof.is_some() || self.run.cycle >= self.job.cycles
    }

    /// Runs one cycle, or several if they are quick, unless the search [is over](Self::is_over).
    ///
    /// # Errors
    /// The cycle does not fit in memory.
    pub fn step(&mut self) -> Result<()> {
        if !self.is_over() {
            self.run.advance_toward(self.detector.due.min(self.job.cycles))?;
            if self.run.cycle == self.detector.due {
                self.proof = self.detector.check(&self.run);
            }
        }
        Ok(())
    }

    /// The number of cycles run so far.
    pub fn cycle(&self) -> u64 {
        self.run.cycle
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.run.stepper.population()
    }

    /// The fate, after a last attempt at a proof if there is none yet. It runs the pattern once
    /// more from the start, to find the least cycle.
    ///
    /// # Errors
    /// That run does not fit in memory.
    pub fn finish(mut self) -> Result<Fate> {
        let unknown = self.unknown();
        let most_ns =
            if self.detector.is_growing() { FINAL_CHECK_IF_GROWING_NS } else { FINAL_CHECK_NS };
        let Some(proof) = self.proof.or_else(|| self.detector.final_check(&self.run, most_ns))
        else {
            return Ok(unknown);
        };
        drop(self.run);
        let again = Driver::on_cheapest(self.start, self.job.clone())?;
        Ok(fate_from_proof(again, &proof, &self.job)?.unwrap_or(unknown))
    }

    /// The verdict "unknown" at the cycle reached, for a caller who cannot wait for
    /// [`finish`](Self::finish).
    pub fn unknown(&self) -> Fate {
        let (cycle, population) = (self.cycle(), self.population());
        let (earlier, then) =
            self.detector.last_sample_by(cycle / 2).unwrap_or((0, self.job.population));
        let halfway = (earlier < cycle).then(|| (earlier, BigUint::from(then as u128)));
        Fate { verdict: Verdict::Unknown, cycle, population, halfway, ..Fate::default() }
    }
}

impl fmt::Debug for FateSearch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FateSearch").field("cycle", &self.cycle()).finish_non_exhaustive()
    }
}
