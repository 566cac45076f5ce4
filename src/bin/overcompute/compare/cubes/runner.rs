//! One cubes engine on one start.

use std::hint::black_box;

use num_traits::ToPrimitive;
use overcompute::cubes::{self, Pattern, Setup, Simulation};

use crate::allocator;
use crate::compare::measure::Runner;
use crate::compare::results::Facts;
use crate::compare::watch::{OutOfTime, Watch};
use crate::compare::{Budget, Entrant, Stop};

/// The most coordinates of a final state that are listed to check it. A folded engine reaches
/// populations in moments that would take minutes to list.
const MOST_COORDINATES: f64 = 5e7;

pub struct Run<'a> {
    pub entrant: Entrant,
    pub start: &'a Pattern,
    pub setup: Setup,
    pub budget: Budget,
}

impl Runner for Run<'_> {
    type State = Pattern;

    fn entrant(&self) -> Entrant {
        self.entrant
    }

    fn trial(&self, watch: &mut Watch<'_>) -> Result<(Facts, Option<Pattern>), Stop> {
        self.rehearse(watch.fresh())?;
        let (end, peak_bytes) = allocator::peak(|| self.follow(watch));
        let (simulation, live) = end?;
        let states = self.setup.cycles as f64 + 1.0;
        let held = |cycle| cubes::grown_volume(self.start.bounds(), self.setup.dims, cycle);
        let room: f64 = (0..=self.setup.cycles).map(held).sum();
        let facts = Facts {
            engine: simulation.engine().name(),
            answer: Some(simulation.population().to_string()),
            peak_bytes,
            cells_touched: simulation.cells_touched(),
            live_cells: Some(live / states).filter(|live| live.is_finite()),
            occupancy: Some(live / room).filter(|_| room.is_normal()),
        };
        let can_list = population(&simulation) * self.setup.dims as f64 <= MOST_COORDINATES;
        Ok((facts, can_list.then(|| simulation.cells().ok()).flatten()))
    }

    fn run(&self) {
        drop(black_box(cubes::solve(black_box(self.start), &self.setup)));
    }
}

impl Run<'_> {
    fn begin(&self) -> Result<Simulation, Stop> {
        Simulation::new(self.start, &self.setup)
            .map_err(|error| Stop::Skipped(self.budget.explain(&error)))
    }

    /// Runs to the end, and adds up the population of every state on the way.
    fn follow(&self, watch: &mut Watch<'_>) -> Result<(Simulation, f64), Stop> {
        let (cycles, timeout) = (self.setup.cycles, self.budget.timeout);
        let mut simulation = watch.count(|| self.begin())?;
        let mut live = population(&simulation);
        for cycle in 1..=cycles {
            let reason = match watch.step(|| simulation.step()) {
                Ok(Ok(())) => {
                    live += population(&simulation);
                    continue;
                }
                Ok(Err(error)) => self.budget.explain(&error),
                Err(OutOfTime) => {
                    format!("cycle {cycle} of {cycles} would end past the --timeout of {timeout:?}")
                }
            };
            return Err(Stop::new(cycle > 1, reason));
        }
        Ok((simulation, live))
    }

    /// Growth is known only after two cycles, and with many empty axes those two can take minutes.
    /// So they are first run with fewer axes, adding one at a time, where the growth shows as well.
    fn rehearse(&self, mut watch: Watch<'_>) -> Result<(), Stop> {
        /// With no more added axes than this, a cycle is a small multiple of the one before.
        const HARMLESS: usize = 3;
        /// With this many, any world that is not empty has long been refused.
        const HOPELESS: usize = 40;
        let (own, timeout) = (self.start.dims(), self.budget.timeout);
        if self.setup.dims <= own + HARMLESS {
            return Ok(());
        }
        let mut setup = self.setup.clone();
        (setup.engine, setup.cycles) = (Some(self.begin()?.engine()), setup.cycles.min(2));
        // An engine that holds no cells does not pay for each axis.
        if setup.engine.is_some_and(|engine| !engine.has_cells()) {
            return Ok(());
        }
        (own + HARMLESS..self.setup.dims.min(own + HOPELESS))
            .try_for_each(|dims| {
                setup.dims = dims;
                watch.step(|| drop(cubes::solve(self.start, &setup)))
            })
            .and_then(|()| watch.check())
            .map_err(|OutOfTime| {
                Stop::Skipped(format!(
                    "going by fewer dimensions, its first cycles would pass the --timeout of {timeout:?}"
                ))
            })
    }
}

fn population(simulation: &Simulation) -> f64 {
    simulation.population().to_f64().unwrap_or(f64::INFINITY)
}
