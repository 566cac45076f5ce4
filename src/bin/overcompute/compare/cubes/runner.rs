//! One cubes engine on one start.

use std::hint::black_box;

use num_traits::ToPrimitive;
use overcompute::ErrorKind;
use overcompute::cubes::{self, Automaton, Pattern, Setup, Simulation};

use super::means::{self, Lives};
use crate::allocator;
use crate::compare::measure::Runner;
use crate::compare::results::Facts;
use crate::compare::watch::{OutOfTime, Watch};
use crate::compare::{Budget, Entrant, Role, Stop};

/// The most coordinates of a final state that are listed to check it. A folded engine reaches
/// populations in moments that would take minutes to list.
const MOST_COORDINATES: f64 = 5e7;
/// Fewer seconds than a hash table needs to count one neighbour.
const HASHING: f64 = 2e-8;

pub struct Run<'a> {
    pub entrant: Entrant,
    pub start: &'a Pattern,
    pub automaton: &'a Automaton,
    pub setup: Setup,
    pub budget: Budget,
}

impl Runner for Run<'_> {
    type State = Pattern;

    fn entrant(&self) -> Entrant {
        self.entrant
    }

    fn uses_threads(&self) -> bool {
        self.setup.threads > 1
    }

    fn trial(&self, watch: &mut Watch<'_>) -> Result<(Facts, Option<Pattern>), Stop> {
        self.rehearse(watch.fresh())?;
        let (end, peak_bytes) = allocator::peak(|| self.follow(watch));
        let (simulation, lives) = end?;
        let states = self.setup.cycles as f64 + 1.0;
        let room = means::room(self.start, self.automaton, self.setup.dims, self.setup.cycles);
        let facts = Facts {
            engine: simulation.engine().name(),
            answer: Some(simulation.population().to_string()),
            peak_bytes,
            cells_touched: simulation.cells_touched(),
            live_cells: Some(lives.total / states).filter(|live| live.is_finite()),
            occupancy: Some(lives.total / room).filter(|_| room.is_normal()),
            means_are_estimates: lives.is_estimate,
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
        Simulation::new(self.start, &self.setup).map_err(|error| match error.kind() {
            ErrorKind::Setup => Stop::Unsuited(error.message().into()),
            _ => Stop::Skipped(self.budget.explain(&error)),
        })
    }

    /// Runs to the end, and adds up the population of every state on the way.
    fn follow(&self, watch: &mut Watch<'_>) -> Result<(Simulation, Lives), Stop> {
        let (cycles, timeout) = (self.setup.cycles, self.budget.timeout);
        let mut simulation = watch.count(|| self.begin())?;
        let mut lives = Lives::starting_with(population(&simulation));
        while simulation.cycle() < cycles {
            let done = simulation.cycle();
            let stop = if done > 0 { Stop::CutOff } else { Stop::Skipped };
            let too_slow = |OutOfTime| {
                let next = done + 1;
                stop(format!(
                    "cycle {next} of {cycles} would end past the --timeout of {timeout:?}"
                ))
            };
            // A single cycle of a hash set can take minutes, but its work is known beforehand.
            if self.entrant.role == Role::HashSet {
                let neighbours = population(&simulation) * 3f64.powi(self.setup.dims as i32);
                watch.afford(HASHING * neighbours).map_err(too_slow)?;
            }
            let stepped = watch.step(|| simulation.step_toward(cycles)).map_err(too_slow)?;
            stepped.map_err(|error| stop(self.budget.explain(&error)))?;
            lives.add(simulation.cycle() - done, population(&simulation));
        }
        Ok((simulation, lives))
    }

    /// Growth is known only after two cycles, and with many empty axes those two can take minutes.
    /// So they are first run with fewer axes, adding one at a time, where the growth shows as well.
    fn rehearse(&self, mut watch: Watch<'_>) -> Result<(), Stop> {
        /// With no more added axes than this, a cycle is a small multiple of the one before.
        const HARMLESS: usize = 3;
        /// With this many, any world that is not empty has long been refused.
        const HOPELESS: usize = 40;
        let (own, timeout) = (self.start.dims(), self.budget.timeout);
        if self.setup.dims <= own + HARMLESS || self.entrant.role == Role::HashSet {
            return Ok(());
        }
        let mut setup = self.setup.clone();
        (setup.engine, setup.cycles) = (Some(self.begin()?.engine()), setup.cycles.min(2));
        // An engine that holds no cells does not pay for each axis.
        if setup.engine.is_some_and(|engine| !engine.has_cells()) {
            return Ok(());
        }
        let too_slow = |OutOfTime| {
            Stop::Skipped(format!(
                "going by fewer dimensions, its first cycles would pass the --timeout of {timeout:?}"
            ))
        };
        for dims in own + HARMLESS..self.setup.dims.min(own + HOPELESS) {
            setup.dims = dims;
            watch.step(|| drop(cubes::solve(self.start, &setup))).map_err(too_slow)?;
        }
        watch.check().map_err(too_slow)
    }
}

fn population(simulation: &Simulation) -> f64 {
    simulation.population().to_f64().unwrap_or(f64::INFINITY)
}
