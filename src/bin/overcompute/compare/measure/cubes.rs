//! Chooses the entrants of a cubes race, and runs each of them.

use std::hint::black_box;

use num_traits::ToPrimitive;
use overcompute::cubes::{self, AutomatonFile, Engine, Pattern, Setup, Simulation};

use super::bench::{Runner, digest};
use super::entrant::line_up;
use super::occupancy::Census;
use super::race::Facts;
use super::stopwatch::Stopwatch;
use super::{Bench, Budget, Entrant, Halt, Role, Rows, Status, Stop, Variant};
use crate::allocator;

/// A final state with more coordinates than this is not listed and compared. A folded engine
/// quickly reaches populations that would take minutes to list.
const MOST_COORDINATES: f64 = 5e7;

fn describe(engine: Engine) -> Entrant {
    let role = match engine {
        Engine::Hash | Engine::FxHash => Role::HashSet,
        Engine::Dense => Role::Array,
        Engine::Sparse => Role::Sparse,
        _ if engine.needs_flat_start() => Role::Symmetric,
        _ => Role::Tuned,
    };
    Entrant::plain(role, engine.name(), engine.summary())
}

/// Races the engines that were `asked` for, or else `dense`, `sparse` and all that suit the run.
/// Unless the rule is Life-like and the world unbounded, every engine gets a row, so that those
/// which cannot run it say why.
pub fn race(
    start: &AutomatonFile,
    mut base: Setup,
    asked: &[Option<Engine>],
    bench: &Bench<'_>,
) -> Result<Rows, Halt> {
    // Every engine must compute every cycle, even once the pattern repeats.
    (base.skip_ahead, base.max_memory) = (false, bench.budget.memory());
    let lists_all = start.automaton.as_rule().is_none();
    // Folding needs a start that is one cell thick along some axis other than its rows and columns.
    let mut outer_sides = start.pattern.bounds().sides().rev().skip(2);
    let can_fold = start.pattern.dims() < base.dims || outer_sides.any(|side| side == 1);
    let mut runners = Vec::new();
    for (engine, entrant) in line_up(asked, Engine::ALL, describe) {
        let mut enter = |variant| {
            let mut setup = base.clone();
            (setup.engine, setup.fold) = (engine, variant != Variant::Plain);
            if matches!(variant, Variant::Plain | Variant::Folded) {
                setup.threads = 1;
            }
            let run = CubesRunner { start, setup, role: entrant.role, budget: bench.budget };
            runners.push((Entrant { variant, ..entrant }, Box::new(run) as _));
        };
        let suits = engine.is_none_or(|engine| engine.suits(&start.pattern, &base));
        if !(suits || lists_all || !asked.is_empty() || entrant.role.is_headline()) {
            continue;
        }
        enter(entrant.variant);
        let Some(engine) = engine.filter(|_| suits || !lists_all) else { continue };
        if engine.folds() && can_fold {
            enter(Variant::Folded);
        }
        if engine.uses_threads() && base.threads > 1 {
            enter(Variant::Threaded);
        }
    }
    bench.measure(&runners)
}

struct CubesRunner<'a> {
    start: &'a AutomatonFile,
    setup: Setup,
    role: Role,
    budget: Budget,
}

impl Runner for CubesRunner<'_> {
    fn trial(&self, watch: &mut Stopwatch<'_>) -> Result<Facts, Stop> {
        let (timeout, dims) = (self.budget.timeout, self.setup.dims);
        let engine = self.begin()?.engine();
        // The cost of an engine that holds no cells does not multiply with each axis.
        if engine.has_cells() && self.try_smaller(engine, watch.clone()).is_none() {
            let reason =
                format!("going by smaller runs, this one would pass the --timeout of {timeout:?}");
            return Err(Stop { status: Status::Skipped, reason });
        }
        let (end, peak_bytes) = allocator::peak(|| self.run_in_steps(watch));
        let (simulation, census) = end?;
        let can_list = simulation.engine().has_cells()
            && population(&simulation) * dims as f64 <= MOST_COORDINATES;
        Ok(Facts {
            engine: simulation.engine().name(),
            answer: Some(simulation.population().to_string()),
            state: can_list.then(|| simulation.cells().ok()).flatten().map(digest),
            peak_bytes,
            cells_touched: simulation.cells_touched(),
            fullness: Some(census.fullness(&self.start.pattern, &self.start.automaton, dims)),
            ..Facts::default()
        })
    }

    fn run(&self) {
        drop(black_box(cubes::solve(black_box(&self.start.pattern), &self.setup)));
    }

    fn uses_threads(&self) -> bool {
        self.setup.threads > 1
    }
}

impl CubesRunner<'_> {
    fn begin(&self) -> Result<Simulation, Stop> {
        Simulation::new(&self.start.pattern, &self.setup).map_err(|it| self.budget.refusal(&it))
    }

    /// Runs to the end, and counts the cells of every state on the way.
    fn run_in_steps(&self, watch: &mut Stopwatch<'_>) -> Result<(Simulation, Census), Stop> {
        let (cycles, timeout) = (self.setup.cycles, self.budget.timeout);
        let (mut simulation, mut census) = (watch.time(|| self.begin())?, Census::default());
        let mut before = population(&simulation);
        while simulation.cycle() < cycles {
            let (done, touched) = (simulation.cycle(), simulation.cells_touched());
            let reason = match watch.step(|| simulation.step_toward(cycles)) {
                Some(stepped) => stepped.err().map(|error| self.budget.refusal(&error).reason),
                None => Some(format!(
                    "cycle {} of {cycles} would end past the --timeout of {timeout:?}",
                    done + 1
                )),
            };
            match reason {
                Some(reason) if done > 0 => return Err(watch.cut_off(reason)),
                Some(reason) => return Err(Stop { status: Status::Skipped, reason }),
                None => {}
            }
            let after = population(&simulation);
            // A hash set's time is proportional to the population, so births predict the next step.
            if self.role == Role::HashSet {
                watch.expect_growth(after / before);
            }
            // An empty world takes no work, and so is not counted, unless its rule has birth on 0.
            if before > 0.0 || simulation.cells_touched() > touched {
                census.add(simulation.cycle() - done, [before, after]);
            }
            before = after;
        }
        Ok((simulation, census))
    }

    /// Returns `None` if smaller runs predict that the real one would pass the timeout. The
    /// stopwatch needs two steps to forecast growth, and two real cycles can take minutes. So this
    /// runs them on ever larger parts of the start, and then with ever more axes.
    fn try_smaller(&self, engine: Engine, mut watch: Stopwatch<'_>) -> Option<()> {
        /// The number of axes that even the first of these runs adds to the start.
        const FIRST_ADDED: usize = 3;
        /// With this many added axes, every engine has long since refused any nonempty world.
        const MOST_ADDED: usize = 40;
        /// The largest part is a quarter of this many cells, as more would take too long to copy.
        const MOST_CELLS: u64 = 1 << 22;
        let (start, mut setup) = (&self.start.pattern, self.setup.clone());
        let own = start.dims();
        // Added axes are empty until the second cycle.
        let cycles = if setup.dims > own { 2 } else { 1 };
        (setup.engine, setup.cycles) = (Some(engine), setup.cycles.min(cycles));
        // In a world with edges, a part would cost as much as the whole.
        if self.start.automaton.space().is_open() {
            setup.dims = self.setup.dims.min(own + FIRST_ADDED);
            let cells = start.population().clamp(1, MOST_CELLS) as usize;
            for quarterings in (1..=cells.ilog(4)).rev() {
                let points = start.points().take(cells / 4_usize.pow(quarterings));
                let Ok(part) = Pattern::from_points(own, points) else { break };
                watch.step(|| drop(cubes::solve(&part, &setup)))?;
            }
        }
        for dims in own + FIRST_ADDED..self.setup.dims.min(own + MOST_ADDED) {
            setup.dims = dims;
            watch.step(|| drop(cubes::solve(start, &setup)))?;
        }
        watch.has_time().then_some(())
    }
}

fn population(simulation: &Simulation) -> f64 {
    simulation.population().to_f64().unwrap_or(f64::INFINITY)
}
