//! Runs an engine one cycle at a time, within the memory limit.

use std::fmt;

use super::builder::Builder;
use super::engines::{World, auto};
use super::{Engine, Formula, Pattern, Setup};
use crate::limits::{self, MAX_DIMS};
use crate::{BigUint, Error, Result};

/// A pattern under way.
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
    world: Box<dyn World>,
    engine: Engine,
    reason: &'static str,
    setup: Setup,
    /// The axes that the start was lifted into. The world stays symmetric along them.
    lifted: usize,
    /// What to try if a cycle does not fit.
    way_out: &'static str,
    cycle: u64,
    cells_touched: u64,
}

impl Simulation {
    /// Sets `start` up at cycle 0.
    ///
    /// # Errors
    /// Settings that do not suit the start, or a run that is already known not to fit in memory.
    pub fn new(start: &Pattern, setup: &Setup) -> Result<Self> {
        setup.check(start)?;
        let (engine, reason) = match setup.engine {
            Some(engine) => (engine, "it was asked for"),
            None => auto::choose(start, setup),
        };
        let world = begin(engine, start, setup)?;
        let (lifted, way_out) = (setup.dims - start.dims(), other_engine(engine, start, setup));
        Ok(Self {
            world,
            engine,
            reason,
            setup: setup.clone(),
            lifted,
            way_out,
            cycle: 0,
            cells_touched: 0,
        })
    }

    /// Runs one cycle. It may be called beyond [`Setup::cycles`], but `auto` chose for that many: a
    /// short run stays on `dense`, whose array grows in every cycle. So set the most that you will run.
    ///
    /// # Errors
    /// This cycle, or a later one that the engine foresees, does not fit in memory. The state stays
    /// as it was.
    pub fn step(&mut self) -> Result<()> {
        let left = self.setup.cycles.saturating_sub(self.cycle).max(1);
        let mut fits = self.fits(left);
        if self.setup.engine.is_none() && (!fits || auto::is_review_due(self.cycle)) {
            self.review(left);
            fits = self.fits(left);
        }
        if !fits {
            return Err(self.refusal(left));
        }
        self.cells_touched = self.cells_touched.saturating_add(self.world.step()?);
        self.cycle += 1;
        Ok(())
    }

    /// Runs on to cycle [`Setup::cycles`].
    ///
    /// # Errors
    /// As for [`step`](Self::step).
    pub fn run(&mut self) -> Result<()> {
        (self.cycle..self.setup.cycles).try_for_each(|_| self.step())
    }

    /// The number of cycles run so far.
    pub fn cycle(&self) -> u64 {
        self.cycle
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.world.population()
    }

    /// The population that the same run has in each of `dims`.
    ///
    /// Only `tally` knows this, at least from 2 up to [`Setup::dims`], and in every dimension if it
    /// has a [`formula`](Self::formula). Otherwise it is `None`.
    pub fn populations(&self, dims: &[usize]) -> Option<Vec<BigUint>> {
        let (formula, highest) = self.world.formula()?;
        dims.iter().map(|&dims| formula.population(dims).filter(|_| dims <= highest)).collect()
    }

    /// The population in every dimension, as a closed form.
    ///
    /// Only `tally` has one. Set [`Setup::needs_formula`] to be sure of it.
    pub fn formula(&self) -> Option<Formula> {
        self.world.formula().filter(|&(_, highest)| highest >= MAX_DIMS).map(|(formula, _)| formula)
    }

    /// The live cells. [`Pattern::to_array`] shows them as an ndarray.
    ///
    /// # Errors
    /// The cells do not fit in memory, or the engine is `tally`: see [`Setup::needs_cells`].
    pub fn cells(&self) -> Result<Pattern> {
        let mut cells = Builder::new(self.setup.dims, self.setup.max_memory);
        self.world.cells(&mut cells)?;
        Ok(cells.finish())
    }

    /// The engine that is running. As a pattern thins out or fills up, `auto` may change it.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Why that engine runs, as a clause for a person to read.
    pub fn reason(&self) -> &str {
        self.reason
    }

    /// The work so far: the cells whose next state the engine worked out, over all cycles.
    pub fn cells_touched(&self) -> u64 {
        self.cells_touched
    }

    fn fits(&self, cycles: u64) -> bool {
        limits::fits(self.world.memory(cycles), self.setup.max_memory)
    }

    /// Moves the run to another engine, if that has become the cheaper one and it fits.
    fn review(&mut self, left: u64) {
        let rest = Setup { cycles: left, mirrored: self.lifted, ..self.setup.clone() };
        let current = (self.engine, &*self.world);
        if let Some((engine, reason)) = auto::review(current, &rest)
            && let Ok(world) = self.cells().and_then(|cells| begin(engine, &cells, &rest))
            && limits::fits(world.memory(1), rest.max_memory)
        {
            (self.world, self.engine, self.reason) = (world, engine, reason);
        }
    }

    /// Names the first of the next `left` cycles that does not fit.
    fn refusal(&self, left: u64) -> Error {
        let (mut fitting, mut failing) = (0, left);
        while failing - fitting > 1 {
            let middle = fitting.midpoint(failing);
            if self.fits(middle) { fitting = middle } else { failing = middle }
        }
        let (cycle, engine) = (self.cycle + failing, self.engine);
        let (basis, doubt) = match engine {
            Engine::Tally => {
                (", going by its growth so far,", "an earlier cycle may not fit either; ")
            }
            _ => ("", ""),
        };
        let what = format!("cycle {cycle} on the {engine} engine{basis}");
        limits::too_large(&what, self.world.memory(failing), self.setup.max_memory)
            .with_help(format!("{doubt}{}{ASK_LESS}", self.way_out))
    }
}

fn begin(engine: Engine, start: &Pattern, setup: &Setup) -> Result<Box<dyn World>> {
    let bytes = (engine.spec().memory)(start, setup);
    if !limits::fits(bytes, setup.max_memory) {
        let what = format!("this run in {} dimensions on the {engine} engine", setup.dims);
        let help = format!("{}{ASK_LESS}", other_engine(engine, start, setup));
        return Err(limits::too_large(&what, bytes, setup.max_memory).with_help(help));
    }
    (engine.spec().start)(start, setup)
}

const ASK_LESS: &str = "lower --cycles or --dims, or raise --max-memory";

/// Suggests an engine that may fit where `engine` does not, if there is one.
fn other_engine(engine: Engine, start: &Pattern, setup: &Setup) -> &'static str {
    let could_tally = || {
        let fits = limits::fits((Engine::Tally.spec().memory)(start, setup), setup.max_memory);
        start.is_flat() && setup.dims > 4 && !setup.needs_cells && fits
    };
    match engine {
        Engine::Tally if setup.needs_formula || setup.dims > auto::MOST_PACKED_DIMS => "",
        Engine::Tally if setup.engine.is_none() => "try --engine packed; or ",
        _ if engine != Engine::Tally && could_tally() => {
            "try --engine tally, which takes any dimension; or "
        }
        _ if setup.engine.is_some() => "try --engine auto; or ",
        _ => "",
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("engine", &self.engine)
            .field("cycle", &self.cycle)
            .field("setup", &self.setup)
            .finish_non_exhaustive()
    }
}
