//! What looks on while a run goes: a history, an export, a display, a picture or a save.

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

/// It names the cycles that it wants to see, so that the run can take all others in long strides.
pub trait Watcher {
    /// The first cycle from `cycle` on that it wants, counted from the start of the run. It is
    /// always shown the last.
    fn next_wanted(&self, cycle: u64) -> Option<u64>;

    fn look(&mut self, moment: &Moment<'_>) -> Result;

    /// Whether this is to be the last cycle. It is asked after every stride, before anyone looks.
    fn ends_run(&mut self, _: &Moment<'_>) -> Result<bool> {
        Ok(false)
    }

    /// Ends its use of the terminal, however the runs ended. The answers are printed next.
    fn close(&mut self, _: &Common) -> Result {
        Ok(())
    }

    /// The file that it has made, if any. This comes after the answers.
    fn finish(self: Box<Self>, _: &Common) -> Result<Option<Ready>> {
        Ok(None)
    }
}

/// What the input and the flags ask to be run.
pub struct Request<'a> {
    /// The input's path, or `-`.
    pub input: &'a Path,
    pub start: &'a AutomatonFile,
    pub dims: &'a [usize],
    /// For the first of `dims`.
    pub setup: Setup,
    /// Whether only the user ends the run, so that its cycles are just a limit.
    pub is_endless: bool,
    /// `--every`
    pub every: Option<u64>,
    /// `--view`
    pub view: Option<View>,
}

impl Request<'_> {
    /// The cycle that a person sees after so many of the run. It counts on from that of the file.
    pub fn shown_cycle(&self, cycles: u64) -> u128 {
        u128::from(self.start.cycle) + u128::from(cycles)
    }
}

/// A run at one of its cycles.
pub struct Moment<'a> {
    pub simulation: &'a Simulation,
    pub start: &'a AutomatonFile,
    /// The dimensions that the run answers for. An engine without cells may have several.
    pub dims: &'a [usize],
    /// Whether the run ends here, because it is done or because it was stopped.
    pub is_last: bool,
}

impl Moment<'_> {
    /// The cycle that a person sees, which counts on from that of the file.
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
