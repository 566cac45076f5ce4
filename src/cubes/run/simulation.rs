//! [`Simulation`], which wraps an engine's driver and skips ahead once the pattern's fate is proven.

use std::fmt;

use ndarray::ArrayD;

use super::setup::{Setup, check_cycles};
use crate::cubes::engines::Driver;
use crate::cubes::fate::{FateDetector, Proof, Settled};
use crate::cubes::{Bounds, Engine, Formula, Pattern};
use crate::limits::MAX_DIMS;
use crate::{BigUint, Result};

/// The population at the end of a run. The puzzle's part 1 is `Setup::new(3, 6)`, and its part 2
/// `Setup::new(4, 6)`.
///
/// # Errors
/// As for [`Simulation::new`] and [`Simulation::step`].
pub fn solve(start: &Pattern, setup: &Setup) -> Result<BigUint> {
    let mut simulation = Simulation::new(start, setup)?;
    simulation.run()?;
    Ok(simulation.population())
}

/// A run of a pattern, which can be stepped and inspected.
///
/// ```
/// use overcompute::cubes::{Pattern, Setup, Simulation};
///
/// let blinker: Pattern = "###".parse()?;
/// let mut simulation = Simulation::new(&blinker, &Setup::new(2, 1))?;
/// simulation.step()?;
/// assert_eq!(simulation.cells()?.bounds(), [-1..2, 1..2]);
/// # Ok::<(), overcompute::Error>(())
/// ```
pub struct Simulation {
    run: Driver,
    setup: Setup,
    skip: Skip,
    /// The start, kept only if `auto` chose an engine that holds no cells.
    start: Option<Pattern>,
}

/// The progress of `auto` toward skipping the remaining cycles.
enum Skip {
    Never,
    Looking(FateDetector),
    /// The run has yet to reach the cycle from which the proof holds.
    Proven(Proof),
    Since(u64),
}

/// The share of a run's work that may go on looking for its fate.
const ATTEMPTS_SHARE: f64 = 0.04;

impl Simulation {
    /// Sets `start` up at cycle 0.
    ///
    /// # Errors
    /// Settings that do not suit the start, or a run that is already known not to fit in memory.
    pub fn new(start: &Pattern, setup: &Setup) -> Result<Self> {
        let run = Driver::new(start, setup.job(start)?, setup.engine)?;
        let may_skip = setup.skip_ahead && run.next_review.is_some();
        let skip =
            if may_skip { Skip::Looking(FateDetector::new(ATTEMPTS_SHARE)) } else { Skip::Never };
        let start = (setup.engine.is_none() && !run.engine.has_cells()).then(|| start.clone());
        Ok(Self { run, setup: setup.clone(), skip, start })
    }

    /// Runs one cycle. You may step beyond [`Setup::cycles`], but `auto` chose the engine for that
    /// many, and a short run stays on `packed`, however far its cells spread. So set it to the
    /// most that you will run.
    ///
    /// # Errors
    /// This cycle does not fit in memory, or the engine predicts that a later one will not. The
    /// state is then unchanged.
    pub fn step(&mut self) -> Result<()> {
        self.step_toward(self.cycle().saturating_add(1))
    }

    /// Runs on to cycle [`Setup::cycles`].
    ///
    /// # Errors
    /// As for [`step`](Self::step). The state is that of the last cycle that fitted.
    pub fn run(&mut self) -> Result<()> {
        self.advance_to(self.setup.cycles)
    }

    /// Runs on to `cycle`, unless that has been reached. It is faster than as many steps, because an
    /// engine may take several cycles at once.
    ///
    /// # Errors
    /// As for [`run`](Self::run), or `cycle` is beyond [`MAX_CYCLES`](crate::limits::MAX_CYCLES).
    pub fn advance_to(&mut self, cycle: u64) -> Result<()> {
        while self.cycle() < cycle {
            self.step_toward(cycle)?;
        }
        Ok(())
    }

    /// Does one part of [`advance_to`](Self::advance_to): one cycle, or several if they are quick.
    /// Call it in a loop to show progress, or to stop early.
    ///
    /// # Errors
    /// As for [`advance_to`](Self::advance_to).
    pub fn step_toward(&mut self, cycle: u64) -> Result<()> {
        check_cycles(cycle)?;
        self.look_for_fate();
        let stop = match &self.skip {
            Skip::Looking(detector) => detector.due,
            Skip::Proven(proof) => proof.cycle,
            Skip::Never | Skip::Since(_) => cycle,
        };
        self.run.advance_toward(cycle.min(stop))
    }

    fn look_for_fate(&mut self) {
        let now = self.cycle();
        if let Skip::Looking(detector) = &mut self.skip
            && detector.due == now
            && let Some(proof) = detector.check(&self.run)
        {
            self.skip = Skip::Proven(proof);
        }
        if let Skip::Proven(proof) = &self.skip
            && proof.cycle == now
        {
            self.skip = match Settled::new(&proof.parts, self.setup.dims, self.setup.max_memory) {
                Ok(settled) => {
                    // This stepper can jump to any later cycle, so the engine needs no more reviews.
                    (self.run.stepper, self.run.next_review) = (Box::new(settled), None);
                    Skip::Since(now)
                }
                // There is no memory to hold every phase at once, but the run can still go on by
                // stepping.
                Err(_) => Skip::Never,
            };
        }
    }

    /// The cycle at which `auto` began to skip, because it had proven the pattern's fate. From then
    /// on any cycle is reached at once, and [`engine`](Self::engine) gives the last engine that ran.
    pub fn skipped_from(&self) -> Option<u64> {
        match self.skip {
            Skip::Since(cycle) => Some(cycle),
            _ => None,
        }
    }

    /// The number of cycles run so far.
    pub fn cycle(&self) -> u64 {
        self.run.cycle
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.run.stepper.population()
    }

    /// The population that the same run has in each of `dims`.
    ///
    /// Only `tally` knows this. It knows every number from 2 up to [`Setup::dims`], and all others
    /// too if it has a [`formula`](Self::formula). In any other case the result is `None`.
    pub fn populations(&self, dims: &[usize]) -> Option<Vec<BigUint>> {
        let (formula, highest) = self.run.stepper.formula()?;
        dims.iter().map(|&dims| formula.population(dims).filter(|_| dims <= highest)).collect()
    }

    /// The population in every dimension, as a closed form.
    ///
    /// Only `tally` has one. Set [`Setup::needs_formula`] to be sure of it.
    pub fn formula(&self) -> Option<Formula> {
        let (formula, highest) = self.run.stepper.formula()?;
        (highest >= MAX_DIMS).then_some(formula)
    }

    /// The live cells. [`Pattern::to_array`] shows them as an ndarray.
    ///
    /// If `auto` chose `tally`, which only counts cells, each call runs the cycles so far again on an
    /// engine that holds them. [`Setup::needs_cells`] saves that work.
    ///
    /// # Errors
    /// The cells do not fit in memory, or [`Setup::engine`] names `tally`.
    pub fn cells(&self) -> Result<Pattern> {
        self.start.as_ref().map_or_else(|| self.run.cells(), |start| self.rerun(start)?.cells())
    }

    /// The same run up to the current cycle, on an engine that holds cells.
    fn rerun(&self, start: &Pattern) -> Result<Self> {
        let mut setup = self.setup.clone();
        (setup.cycles, setup.needs_cells, setup.needs_formula) = (self.cycle(), true, false);
        let mut again = Self::new(start, &setup)?;
        again.run()?;
        Ok(again)
    }

    /// The states as an array: the whole world along each axis that has edges, and the box around the
    /// live cells along the others. Under birth on 0, a 1 is a cell that differs from the
    /// [background](crate::cubes::Automaton::is_background_alive).
    ///
    /// # Errors
    /// As for [`cells`](Self::cells) and [`Pattern::to_states`].
    pub fn to_states(&self) -> Result<ArrayD<u8>> {
        let cells = self.cells()?;
        cells.to_states_in(&self.setup.rule.space().frame(cells.bounds(), self.setup.dims))
    }

    /// The smallest box that holds the live cells, as [`Pattern::bounds`] gives it, at less cost than
    /// the [`cells`](Self::cells). It is `None` if no cell is alive, or if the run is on `tally` and
    /// `cells` would fail.
    pub fn bounds(&self) -> Option<Bounds> {
        match &self.start {
            Some(start) => self.rerun(start).ok()?.bounds(),
            None => self.run.stepper.bounds(),
        }
    }

    /// The engine that is running. As a pattern thins out or fills up, `auto` may change it.
    pub fn engine(&self) -> Engine {
        self.run.engine
    }

    /// Why that engine runs, as a clause for a person to read.
    pub fn reason(&self) -> &str {
        self.run.reason
    }

    /// The work so far: the number of cells whose next state the engine computed, summed over all cycles.
    pub fn cells_touched(&self) -> u64 {
        self.run.cells_touched
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("engine", &self.engine())
            .field("cycle", &self.cycle())
            .field("setup", &self.setup)
            .finish_non_exhaustive()
    }
}
