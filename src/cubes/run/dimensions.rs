//! Solves one start in several numbers of dimensions, with a single run if the engine allows it.

use rustc_hash::FxHashMap;

use super::{Setup, Simulation};
use crate::cubes::engines::Driver;
use crate::cubes::{Engine, Formula, Pattern};
use crate::{BigUint, Error, ErrorKind, Result};

/// The result of a run in one number of dimensions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The number of dimensions.
    pub dims: usize,
    /// The engine on which the run ended.
    pub engine: Engine,
    /// The number of live cells.
    pub population: BigUint,
}

/// What [`solve_each`] found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solved {
    /// One answer for each number of dimensions whose run finished, in the order that they were
    /// asked for.
    pub answers: Vec<Answer>,
    /// The population in every dimension, if [`Setup::needs_formula`] asked for it.
    pub formula: Option<Formula>,
    /// Why some answers are missing. If several runs failed, it is the error of the one in fewest
    /// dimensions.
    pub error: Option<Error>,
}

/// Solves `start` in each of `dims`, which replace [`Setup::dims`]. One run answers them all if its
/// engine [has a formula](Engine::has_formula). If a run does not fit in memory, those in fewer
/// dimensions are still solved.
///
/// `follow` must advance each simulation, and is given the dimensions which that one answers. If it
/// returns before the last cycle, nothing more is run. If a run for several dimensions fails,
/// `follow` is called again for each of the lower ones.
///
/// ```
/// use overcompute::cubes::{Setup, solve_each};
///
/// let start = ".#.\n..#\n###".parse()?;
/// let solved = solve_each(&start, &Setup::new(2, 6), &[3, 4], |simulation, _| simulation.run());
/// let populations: Vec<_> = solved.answers.iter().map(|a| a.population.to_string()).collect();
/// assert_eq!(populations, ["112", "848"]);
/// # Ok::<(), overcompute::Error>(())
/// ```
pub fn solve_each(
    start: &Pattern,
    setup: &Setup,
    dims: &[usize],
    follow: impl FnMut(&mut Simulation, &[usize]) -> Result<()>,
) -> Solved {
    let mut solver = Solver { start, setup, follow, answers: FxHashMap::default(), formula: None };
    let error = solver.solve(dims).err();
    let answers = dims.iter().filter_map(|dims| solver.answers.get(dims).cloned()).collect();
    Solved { answers, formula: solver.formula, error }
}

struct Solver<'a, F> {
    start: &'a Pattern,
    setup: &'a Setup,
    follow: F,
    answers: FxHashMap<usize, Answer>,
    formula: Option<Formula>,
}

impl<F: FnMut(&mut Simulation, &[usize]) -> Result<()>> Solver<'_, F> {
    fn solve(&mut self, list: &[usize]) -> Result<()> {
        list.iter().try_for_each(|&dims| self.setup_for(dims).check(self.start))?;
        let Some(&highest) = list.iter().max() else { return Ok(()) };

        if list.len() > 1 && self.is_shared(highest) {
            return match self.run(highest, list) {
                Err(error) => self.solve_below(list, highest, error),
                Ok(_) => Ok(()),
            };
        }
        for (done, &dims) in list.iter().enumerate() {
            match self.run(dims, &[dims]) {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => return self.solve_below(&list[done..], dims, error),
            }
        }
        Ok(())
    }

    /// After the `error` in `failed` dimensions, solves those in `list` that are lower. It goes in
    /// rising order, so that at most one more run fails.
    fn solve_below(&mut self, list: &[usize], failed: usize, error: Error) -> Result<()> {
        // A formula needs the same table in any number of dimensions, so fewer would not fit either.
        if self.setup.needs_formula && error.kind() == ErrorKind::Limit {
            return Err(error);
        }
        let mut fewer: Vec<usize> = list.iter().copied().filter(|&dims| dims < failed).collect();
        fewer.sort_unstable();
        for dims in fewer {
            if !self.run(dims, &[dims])? {
                break;
            }
        }
        Err(error)
    }

    /// Whether the run in the `highest` dimensions would answer for the others.
    fn is_shared(&self, highest: usize) -> bool {
        let job = self.setup_for(highest).job(self.start);
        job.and_then(|job| Driver::engine_for(&job, self.setup.engine))
            .is_ok_and(Engine::has_formula)
    }

    /// Runs in `dims` dimensions, and records the answer for each of `answered`. Returns whether
    /// `follow` ran it to the last cycle.
    fn run(&mut self, dims: usize, answered: &[usize]) -> Result<bool> {
        let mut simulation = Simulation::new(self.start, &self.setup_for(dims))?;
        (self.follow)(&mut simulation, answered)?;
        if simulation.cycle() < self.setup.cycles {
            return Ok(false);
        }
        let populations =
            simulation.populations(answered).unwrap_or_else(|| vec![simulation.population()]);
        for (&dims, population) in answered.iter().zip(populations) {
            self.answers.insert(dims, Answer { dims, engine: simulation.engine(), population });
        }
        if self.setup.needs_formula {
            self.formula = simulation.formula();
        }
        Ok(true)
    }

    fn setup_for(&self, dims: usize) -> Setup {
        Setup { dims, ..self.setup.clone() }
    }
}
