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
            let stepped = watch.step(|| simulation.step_toward(cycles)).map_err(too_slow)?;
            stepped.map_err(|error| stop(self.budget.explain(&error)))?;
            // A hash set pays for each live cell, so a burst of births shows before it costs.
            if self.entrant.role == Role::HashSet {
                watch.foresee(population(&simulation) / lives.last);
            }
            lives.add(simulation.cycle() - done, population(&simulation));
        }
        Ok((simulation, lives))
    }

    /// Growth is known only after two cycles, and those two can take minutes. So they are first run
    /// on ever larger parts of the start, and then with ever more axes, where the growth shows too.
    fn rehearse(&self, mut watch: Watch<'_>) -> Result<(), Stop> {
        /// The axes that are added from the first.
        const HARMLESS: usize = 3;
        /// With this many, any world that is not empty has long been refused.
        const HOPELESS: usize = 40;
        /// Larger parts than a quarter of this would take too long to copy.
        const MOST_CELLS: u64 = 1 << 22;
        let (own, timeout) = (self.start.dims(), self.budget.timeout);
        let engine = self.begin()?.engine();
        // An engine that holds no cells does not pay for each axis.
        if !engine.has_cells() {
            return Ok(());
        }
        let mut setup = self.setup.clone();
        // Added axes are empty until the second cycle.
        let telling = if setup.dims > own { 2 } else { 1 };
        (setup.engine, setup.cycles) = (Some(engine), setup.cycles.min(telling));
        let too_slow = |OutOfTime| {
            Stop::Skipped(format!(
                "going by smaller runs, it would pass the --timeout of {timeout:?}"
            ))
        };
        // In a world with edges, a part would cost as much as the whole.
        if self.automaton.space().is_open() {
            setup.dims = self.setup.dims.min(own + HARMLESS);
            let cells = self.start.population().clamp(1, MOST_CELLS) as usize;
            for quarterings in (1..=cells.ilog(4)).rev() {
                let points = self.start.points().take(cells / 4_usize.pow(quarterings));
                let Ok(part) = Pattern::from_points(own, points) else { break };
                watch.step(|| drop(cubes::solve(&part, &setup))).map_err(too_slow)?;
            }
        }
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
