//! The outputs that observe a run as it advances: exports, displays, pictures and saved files.

pub mod export;
pub mod picture;
pub mod player;
pub mod save;
pub mod show;

use std::fmt::Display;
use std::path::Path;

use overcompute::BigUint;
use overcompute::cubes::{AutomatonFile, Format, Setup, Simulation};

use crate::cli::output::Ready;
use crate::cli::{Common, Result};
use crate::render::scene::{Frame, View};

/// An observer of a run. It says which cycles it needs, so that the engine need not stop at others.
pub trait Watcher {
    /// The first cycle at or after `cycle` that this watcher needs, counted from the start of the
    /// run. It always observes the last cycle too.
    fn next_wanted(&self, _cycle: u64) -> Option<u64> {
        None
    }

    fn observe(&mut self, moment: &Moment<'_>) -> Result;

    /// Whether the run should end here. It is called whenever the engine stops, before `observe`.
    fn ends_run(&mut self, _: &Moment<'_>) -> Result<bool> {
        Ok(false)
    }

    /// Finishes any output to the terminal, even after a failure. The answers are printed next.
    fn close(&mut self, _: &Common) -> Result {
        Ok(())
    }

    /// Returns the file that this watcher made, if any. It is called after the answers are printed.
    fn finish(self: Box<Self>, _: &Common) -> Result<Option<Ready>> {
        Ok(None)
    }
}

/// The watchers of a run, in the order that they are called.
pub type Watchers<'a> = Vec<Box<dyn Watcher + 'a>>;

/// The run that the input and the flags ask for.
pub struct Request<'a> {
    /// The input's path, or `-`.
    pub input: &'a Path,
    pub start: &'a AutomatonFile,
    pub dims: &'a [usize],
    /// The setup for the first of `dims`.
    pub setup: Setup,
    /// Whether the run continues until the user quits, so that `setup.cycles` is only a limit.
    pub is_endless: bool,
    /// `--every`
    pub every: Option<u64>,
    /// `--view`
    pub view: Option<View>,
}

impl Request<'_> {
    /// The cycle number to display after `cycles` cycles, which continues from the file's own.
    pub fn shown_cycle(&self, cycles: u64) -> u128 {
        u128::from(self.start.cycle) + u128::from(cycles)
    }
}

/// A run at one of its cycles.
pub struct Moment<'a> {
    pub simulation: &'a Simulation,
    pub start: &'a AutomatonFile,
    /// The dimensions that this run covers. An engine that only counts cells can cover several.
    pub dims: &'a [usize],
    /// Whether the run ends here, because it is done or because it was stopped.
    pub is_last: bool,
}

impl Moment<'_> {
    /// The cycle number to display, which continues from the file's own.
    pub fn cycle(&self) -> u128 {
        u128::from(self.start.cycle) + u128::from(self.simulation.cycle())
    }

    pub fn frame(&self) -> Result<Frame> {
        Ok(Frame { cycle: self.cycle(), cells: self.simulation.cells()? })
    }

    /// The population in each of `dims`.
    pub fn populations(&self) -> Vec<BigUint> {
        let shared = self.simulation.populations(self.dims);
        shared.unwrap_or_else(|| vec![self.simulation.population()])
    }

    /// The state as a file in `format`. Layered text draws the whole world, where that has edges.
    pub fn file(&self, format: Format) -> Result<AutomatonFile> {
        let mut file = self.start.after(self.simulation.cycle(), self.simulation.cells()?)?;
        file.format = format;
        if format == Format::Layered {
            file.frame = file.automaton.space().frame(&file.frame, file.pattern.dims());
        }
        Ok(file)
    }
}

/// The answer of a run that did not reach its last cycle.
pub fn stopped_line(dims: usize, cycle: u128, population: impl Display) -> String {
    format!("{dims}D, stopped at cycle {cycle}: {population}")
}
