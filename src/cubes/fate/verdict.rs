//! Turns a proof into a [`Fate`], with the least cycle and the least period.
//!
//! A proof is found some time after the pattern has settled. So the parts are extrapolated backwards,
//! and the pattern is run again from its start, to find the first cycle at which the two agree.

use std::collections::BTreeMap;

use super::geometry::Geometry;
use super::proof::{Part, Proof, recurring_parts};
use super::settled::Settled;
use super::{Escapee, Fate, Verdict};
use crate::cubes::Pattern;
use crate::cubes::engines::{Driver, Job};
use crate::limits::MAX_COORDINATE;
use crate::{Error, Result};

/// The fate that `proof` implies. `again` is a new run of the same pattern, at cycle 0. The result
/// is `None` if the period passes 2^64.
pub fn fate_from_proof(mut again: Driver, proof: &Proof, job: &Job) -> Result<Option<Fate>> {
    let (parts, proven_at) = (&proof.parts, proof.cycle);
    let settled = Settled::new(parts, job.dims, job.max_memory)?;
    let periods: Vec<u64> = settled.orbits.iter().map(|orbit| orbit.period()).collect();
    let lcm = |all: u64, &next: &u64| all.checked_mul(next / num_integer::gcd(all, next));
    let Some(common_period) = periods.iter().try_fold(1, lcm) else { return Ok(None) };

    let has_one_velocity =
        settled.orbits.iter().all(|orbit| orbit.has_velocity_of(&settled.orbits[0]));
    // Parts of one velocity repeat as a whole, so once the cells match, they do so for ever.
    // Otherwise only the population repeats, and it may match by chance before it does for good.
    let mut fate = Fate { verdict: Verdict::Settles, ..Fate::default() };
    while again.cycle < proven_at {
        let before = again.cycle as i64 - proven_at as i64;
        let matches = again.stepper.population() == settled.population_after(before.into()).into()
            && (!has_one_velocity
                || again.cells()? == settled.cells_after(before, job.max_memory)?);
        if !matches {
            fate.cycle = again.cycle + 1;
        } else if has_one_velocity {
            break;
        }
        again.advance_toward(again.cycle + 1)?;
    }
    fate.population =
        settled.population_after(i128::from(fate.cycle) - i128::from(proven_at)).into();

    if has_one_velocity {
        let (period, shift) = whole_period(&settled, common_period, &periods, job)?;
        // A pattern holds the cells that differ from the background, which may be alive.
        let background = [0, 1].map(|cycle| job.automaton.is_background_alive(job.dims, cycle));
        (fate.verdict, fate.period) = match (parts.is_empty(), background) {
            (true, [true, true]) => (Verdict::Fills, Some(period)),
            (true, [false, true]) => (Verdict::Flashes, Some(2)),
            (true, _) => (Verdict::Dies, Some(period)),
            _ if shift.is_some() => (Verdict::Travels, Some(period)),
            _ if period == 1 => (Verdict::Still, Some(period)),
            _ => (Verdict::Oscillates, Some(period)),
        };
        fate.shift = shift;
    } else {
        // The population's period may be less than that of any part. It is a sum of periodic
        // sequences, so it obeys a linear recurrence whose order is at most the sum of their periods.
        // The difference between it and a shifted copy obeys the same recurrence. So if that many
        // terms of the difference are 0, all of them are.
        let terms = i128::from(periods.iter().sum::<u64>());
        fate.period = Some(least_period(common_period, &periods, |cycles| {
            let later = |at| settled.population_after(at + i128::from(cycles));
            Ok((0..terms).all(|at| settled.population_after(at) == later(at)))
        })?);
        fate.escaping =
            escapees(parts, &Job { first_cycle: job.first_cycle + proven_at, ..job.clone() })?;
    }
    Ok(Some(fate))
}

/// The least period of parts that all have the same velocity, and their shift in that time if they move.
fn whole_period(
    settled: &Settled,
    common_period: u64,
    periods: &[u64],
    job: &Job,
) -> Result<(u64, Option<Vec<i64>>)> {
    // Parts that do not move never overlap, so the whole repeats only when every part does.
    if !settled.orbits.iter().any(|orbit| orbit.moves()) {
        return Ok((common_period, None));
    }
    // Parts that travel together may swap places, so the whole may repeat sooner than they all do.
    let now = settled.cells_after(0, job.max_memory)?;
    let geometry = Geometry::new(job);
    if common_period > (MAX_COORDINATE / geometry.reach) as u64 {
        let cause = "the pattern travels beyond the limit for coordinates in one period";
        return Err(Error::limit(cause));
    }
    let shift_after = |cycles: u64| {
        geometry.shift_between(&now, &settled.cells_after(cycles as i64, job.max_memory)?)
    };
    let period = least_period(common_period, periods, |cycles| {
        Ok(cycles.is_multiple_of(geometry.background_period) && shift_after(cycles)?.is_some())
    })?;
    Ok((period, shift_after(period)?))
}

/// Reduces a known period, the least common `multiple` of `periods`, to the least one. It divides
/// out each prime factor for as long as the result still `is_period`.
fn least_period(
    mut multiple: u64,
    periods: &[u64],
    is_period: impl Fn(u64) -> Result<bool>,
) -> Result<u64> {
    // Trying composite factors too does no harm, and saves a test for primes.
    for factor in 2..=periods.iter().copied().max().unwrap_or(1) {
        while multiple.is_multiple_of(factor) && is_period(multiple / factor)? {
            multiple /= factor;
        }
    }
    Ok(multiple)
}

/// The parts that move, counted by kind.
fn escapees(parts: &[Part], job: &Job) -> Result<Vec<Escapee>> {
    let mut counts: BTreeMap<(u64, u64, Vec<i64>), u64> = BTreeMap::new();
    for part in parts.iter().filter(|part| part.orbit.moves()) {
        // Over a long window, ships that follow each other have overlapping trails, and form one
        // island. A window of just their period separates them.
        let (cells, period) = (&part.orbit.phases[0], part.orbit.period());
        let ships = recurring_parts(cells, 0, &job.with_cycles(period))?;
        let ships = ships.filter(|ships| ships.iter().all(|ship| ship.orbit.moves()));
        let mut count = |ship: &Part, in_each: usize| {
            let fewest = ship.orbit.phases.iter().map(Pattern::population).min().unwrap_or(0);
            let kind = (fewest, ship.orbit.period(), ship.orbit.shift.clone());
            *counts.entry(kind).or_default() += (in_each * part.corners.len()) as u64;
        };
        match &ships {
            Some(ships) => ships.iter().for_each(|ship| count(ship, ship.corners.len())),
            None => count(part, 1),
        }
    }
    let escapee = |((cells, period, shift), count)| Escapee { period, shift, cells, count };
    Ok(counts.into_iter().map(escapee).collect())
}
