//! Proves that a pattern has fallen into parts that each recur and never meet again.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::apart::Fleet;
use super::geometry::Geometry;
use super::islands::islands;
use super::orbit::Orbit;
use super::trail::Trail;
use crate::Result;
use crate::cubes::Pattern;
use crate::cubes::engines::{Driver, Job};

/// Every island of one shape.
pub struct Part {
    /// The orbit of the shape, with its corner at 0.
    pub orbit: Orbit,
    /// Where each island's corner lies.
    pub corners: Vec<Vec<i64>>,
}

/// The parts that a run's cells are, from some cycle on.
pub struct Proof {
    pub parts: Vec<Part>,
    pub cycle: u64,
}

/// What came of an attempt.
pub enum Attempt {
    /// A window later, and from then on for ever, the cells are these parts.
    Proven(Vec<Part>),
    /// An island was not back within the window. It may still be changing, or have a longer period.
    NotBack,
    /// Every island recurs, but some may yet meet.
    MayMeet,
}

/// Tries to prove the fate of `cells`. The cycles of `job` are the window: the longest period found.
pub fn attempt(cells: &Pattern, job: &Job) -> Result<Attempt> {
    let Some(parts) = recurring_parts(cells, job.cycles, job)? else { return Ok(Attempt::NotBack) };
    let fleets: Vec<Fleet<'_>> = by_pace(&parts).values().map(|same| Fleet::new(same)).collect();
    let geometry = Geometry::new(job);
    let is_apart = |(index, fleet): (usize, &Fleet<'_>)| {
        fleets[..index].iter().all(|other| fleet.stays_apart_from(other, job.cycles, &geometry))
    };
    let are_all_apart = fleets.iter().enumerate().all(is_apart);
    Ok(if are_all_apart { Attempt::Proven(parts) } else { Attempt::MayMeet })
}

/// The islands that `cells` have become after `lead` cycles, if each is back within the cycles of
/// `job` from there. They stay out of each other's reach for all that time.
///
/// A spark that a ship has shed never comes back by itself. The lead shows where it came from, and
/// so keeps it on the ship's island.
pub fn recurring_parts(cells: &Pattern, lead: u64, job: &Job) -> Result<Option<Vec<Part>>> {
    let (later, trail) = follow(cells, lead, job)?;
    let job = &Job { first_cycle: job.first_cycle + lead, ..job.clone() };
    let geometry = Geometry::new(job);
    let mut corners_by_shape: IndexMap<Pattern, Vec<Vec<i64>>, FxBuildHasher> = IndexMap::default();
    for island in islands(&later, &trail, &geometry)? {
        corners_by_shape
            .entry(geometry.shape(&island)?)
            .or_default()
            .push(geometry.corner(&island));
    }
    // What is still changing is seldom small, so the largest go first.
    corners_by_shape.sort_by_cached_key(|shape, _| std::cmp::Reverse(shape.population()));
    let mut parts = Vec::new();
    for (shape, corners) in corners_by_shape {
        let Some(orbit) = Orbit::find(&shape, job, &geometry)? else { return Ok(None) };
        parts.push(Part { orbit, corners });
    }
    Ok(Some(parts))
}

/// Runs for `lead` cycles and then for those of `job`. Gives the cells after the lead, and the trail of
/// the whole run.
fn follow(cells: &Pattern, lead: u64, job: &Job) -> Result<(Pattern, Pattern)> {
    let end = lead + job.cycles;
    let mut run = Driver::on_cheapest(cells, job.starting_from(cells).with_cycles(end))?;
    let (mut after_lead, mut now) = (cells.clone(), cells.clone());
    let mut trail = Trail::new(job.max_memory);
    while run.cycle < end {
        trail.add(now)?;
        run.advance_toward(run.cycle + 1)?;
        now = run.cells()?;
        if run.cycle == lead {
            after_lead = now.clone();
        }
    }
    Ok((after_lead, trail.finish(now)?))
}

type Members<'a> = Vec<(&'a Orbit, &'a [Vec<i64>])>;

/// The parts in groups of one period and one shift.
pub fn by_pace(parts: &[Part]) -> IndexMap<(u64, &[i64]), Members<'_>, FxBuildHasher> {
    let mut groups: IndexMap<_, Members<'_>, _> = IndexMap::default();
    for Part { orbit, corners } in parts {
        groups.entry((orbit.period(), &orbit.shift[..])).or_default().push((orbit, corners));
    }
    groups
}
