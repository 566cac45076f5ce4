//! Chooses the engine under `auto`, by comparing the engines' own estimates of what a job costs.
//!
//! Nobody knows in advance how a pattern will spread. So the choice is based on the current cells,
//! and the driver reviews it as the run goes on. The exceptions are `tally` and `classes`: they
//! need a flat start, so they are chosen at cycle 0 or never.

use super::{Ability, Engine, Estimate, Job};
use crate::Result;

/// A job is small if even `dense` is estimated to finish it within this time.
const SMALL_JOB_NS: f64 = 750e3;
/// How many times cheaper another engine must be for a run to move to it.
const WORTH_MOVING: f64 = 1.25;
/// The same factor for leaving an engine that needs a flat start, to which a run cannot return.
const WORTH_LEAVING: f64 = 8.0;
/// The time to copy one live cell from one engine to another.
const MOVE_NS: f64 = 3.0;

/// An engine that takes a job, with its estimate.
type Candidate = (Engine, Estimate);

/// The engines that `auto` may choose for a job. The hash sets are left out, since they exist only
/// for comparison. So is `stencil` for a Life-like rule without edges, where every other is better.
fn candidates(job: &Job) -> impl Iterator<Item = Candidate> {
    let may_take_it = move |engine: &&Engine| {
        let is_suited = if job.is_open_life_like() {
            !engine.has(Ability::EveryAutomaton)
        } else {
            engine.takes(job)
        };
        is_suited && !engine.has(Ability::Baseline)
    };
    let engines = Engine::ALL.iter().filter(may_take_it);
    engines.filter_map(|&engine| Some((engine, engine.estimate(job).ok()?)))
}

/// The candidates that a run can move to at any cycle, and leave again. `dense` is left out,
/// because it never trims its array.
fn movable_candidates(job: &Job) -> impl Iterator<Item = Candidate> {
    let with_cells = candidates(job).filter(|(engine, _)| engine.has_cells());
    with_cells.filter(|&(engine, _)| !engine.needs_flat_start() && engine != Engine::Dense)
}

fn least_by(
    candidates: impl Iterator<Item = Candidate>,
    key: fn(&Estimate) -> f64,
) -> Option<Candidate> {
    candidates.min_by(|(_, a), (_, b)| key(a).total_cmp(&key(b)))
}

/// Whether the job is so small that comparing engines would take longer than running it on `packed`.
pub fn is_small(job: &Job) -> bool {
    let is_quick = |dense: Estimate| dense.cycle_ns * job.cycles.max(1) as f64 <= SMALL_JOB_NS;
    Engine::Dense.takes(job)
        && Engine::Dense.estimate(job).is_ok_and(is_quick)
        && Engine::Packed.estimate(job).is_ok_and(|packed| job.fits(packed.likely_bytes))
}

/// The engine to start on. If none fits in memory, it is the one that needs the least, so that the
/// error states the lowest limit that would help.
pub fn choose(job: &Job) -> Result<Engine> {
    let fits = |(_, estimate): &Candidate| job.fits(estimate.least_bytes);
    let cheapest_now =
        || least_by(movable_candidates(job).filter(fits), |estimate| estimate.cycle_ns);
    let chosen = best_for_flat_start(job).or_else(cheapest_now);
    // Some engine takes every job that needs no formula. So if none does, `tally` can say why.
    let chosen = chosen.map(|(engine, _)| engine).or_else(|| smallest(job));
    chosen.map_or_else(|| Engine::Tally.estimate(job).map(|_| Engine::Tally), Ok)
}

/// The engine that takes the job in the least memory, whether or not that fits.
pub fn smallest(job: &Job) -> Option<Engine> {
    // It is no use to run on an engine whose cells will not fit once they are asked for.
    let useful = candidates(job).filter(|(_, estimate)| estimate.is_suitable || !job.needs_cells);
    least_by(useful, |estimate| estimate.least_bytes).map(|(engine, _)| engine)
}

/// `tally` or `classes`, if one of them is the best engine for a pattern that spreads. A run cannot
/// move to them later, so they are compared over the whole job, and not only its first cycle.
fn best_for_flat_start(job: &Job) -> Option<Candidate> {
    let is_for_flat_start =
        |(engine, estimate): &Candidate| engine.needs_flat_start() && estimate.is_suitable;
    candidates(job).find(is_for_flat_start)?;

    let part = job.with_cycles(cycles_to_compare(job));
    let rivals = candidates(&part).filter(is_for_flat_start).chain(movable_candidates(&part));
    let rivals = Vec::from_iter(rivals.filter(|(_, estimate)| part.fits(estimate.least_bytes)));
    let fitting = rivals.iter().copied().filter(|(_, estimate)| part.fits(estimate.likely_bytes));
    let cost = |estimate: &Estimate| estimate.spreading_ns;
    let best = least_by(fitting, cost).or_else(|| least_by(rivals.iter().copied(), cost));
    best.filter(|(engine, _)| engine.needs_flat_start())
}

/// The number of cycles over which to compare engines, assuming that the pattern spreads. It is the
/// whole job, or up to the first cycle at which no engine that holds cells would fit in memory.
fn cycles_to_compare(job: &Job) -> u64 {
    let cells_fit = |cycles| {
        let part = job.with_cycles(cycles);
        candidates(&part)
            .any(|(engine, estimate)| engine.has_cells() && part.fits(estimate.likely_bytes))
    };
    let mut cycles = job.cycles.min(1);
    while cycles < job.cycles && cells_fit(cycles) {
        cycles = job.cycles.min(cycles + cycles.div_ceil(8));
    }
    cycles
}

/// The engine to move to for the `rest` of a run, if one is clearly cheaper than the `current` one,
/// whose cycles cost `current_ns`.
pub fn cheaper(current: Engine, current_ns: f64, rest: &Job) -> Option<Engine> {
    let others = movable_candidates(rest)
        .filter(|&(engine, estimate)| engine != current && rest.fits(estimate.least_bytes));
    let (best, estimate) = least_by(others, |estimate| estimate.cycle_ns)?;
    let moving_ns = MOVE_NS * rest.population + current_ns + estimate.cycle_ns;
    let worth = if current.needs_flat_start() { WORTH_LEAVING } else { WORTH_MOVING };
    let saved_ns = (current_ns - worth * estimate.cycle_ns) * rest.cycles as f64;
    (saved_ns > moving_ns).then_some(best)
}

/// The engine to try when the `current` one has too little memory for the next cycle of the `rest`.
pub fn with_enough_memory(current: Engine, rest: &Job) -> Option<Engine> {
    let next = rest.with_cycles(1);
    let others = movable_candidates(&next)
        .filter(|&(engine, estimate)| engine != current && next.fits(estimate.likely_bytes));
    least_by(others, |estimate| estimate.cycle_ns).map(|(engine, _)| engine)
}

/// The engine to suggest in an error, after the engine `failed` refused the job or ran out of
/// memory. It is the fastest that is expected to fit.
///
/// It must also be expected to need less memory than `failed`, so that advice never goes in a circle.
pub fn advised(failed: Engine, job: &Job) -> Option<Engine> {
    let own = candidates(job).find(|&(engine, _)| engine == failed);
    let failed_bytes = own.map_or(f64::INFINITY, |(_, estimate)| estimate.likely_bytes);
    let is_smaller = |bytes: f64| bytes < failed_bytes && job.fits(bytes);
    let suitable = candidates(job).filter(|(_, estimate)| estimate.is_suitable);
    let smaller = suitable.filter(|(_, estimate)| is_smaller(estimate.likely_bytes));
    least_by(smaller, |estimate| estimate.spreading_ns).map(|(engine, _)| engine)
}
