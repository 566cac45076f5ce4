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
    mut follow: impl FnMut(&mut Simulation, &[usize]) -> Result<()>,
) -> Solved {
    let setup_for = |dims| Setup { dims, ..setup.clone() };
    let (mut answers, mut formula) = (FxHashMap::default(), None);
    let run = |dims, answered: &[usize]| {
        let mut simulation = Simulation::new(start, &setup_for(dims))?;
        follow(&mut simulation, answered)?;
        if simulation.cycle() < setup.cycles {
            return Ok(false);
        }
        let populations =
            simulation.populations(answered).unwrap_or_else(|| vec![simulation.population()]);
        for (&dims, population) in answered.iter().zip(populations) {
            answers.insert(dims, Answer { dims, engine: simulation.engine(), population });
        }
        if setup.needs_formula {
            formula = simulation.formula();
        }
        Ok(true)
    };
    let checked = dims.iter().try_for_each(|&dims| setup_for(dims).check(start));
    let error = checked.and_then(|()| run_all(start, setup, dims, run)).err();
    let answers = dims.iter().filter_map(|dims| answers.get(dims).cloned()).collect();
    Solved { answers, formula, error }
}

/// Decides which runs answer the `list`. `run` is given the dimensions to run in and those to record
/// an answer for, and returns whether it reached the last cycle.
fn run_all(
    start: &Pattern,
    setup: &Setup,
    list: &[usize],
    mut run: impl FnMut(usize, &[usize]) -> Result<bool>,
) -> Result<()> {
    let Some(&highest) = list.iter().max() else { return Ok(()) };
    let job = || Setup { dims: highest, ..setup.clone() }.job(start);
    let is_shared =
        list.len() > 1 && job().is_ok_and(|job| Driver::would_have_formula(&job, setup.engine));
    for (done, answered) in list.chunks(if is_shared { list.len() } else { 1 }).enumerate() {
        let dims = if is_shared { highest } else { answered[0] };
        let error = match run(dims, answered) {
            Ok(true) => continue,
            Ok(false) => break,
            // A formula needs the same table in any number of dimensions, so fewer would not fit either.
            Err(error) if setup.needs_formula && error.kind() == ErrorKind::Limit => {
                return Err(error);
            }
            Err(error) => error,
        };
        // Solve the lower dimensions in rising order, so that at most one more run fails.
        let mut fewer: Vec<usize> = list[done..].iter().copied().filter(|&it| it < dims).collect();
        fewer.sort_unstable();
        for dims in fewer {
            if !run(dims, &[dims])? {
                break;
            }
        }
        return Err(error);
    }
    Ok(())
}
