//! Proves that a pattern has fallen into parts that each recur and never meet again.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::apart::Fleet;
use super::geometry::Geometry;
use super::islands::islands;
use super::orbit::Orbit;
use crate::Result;
use crate::cubes::Pattern;
use crate::cubes::builder::Builder;
use crate::cubes::engines::Job;
use crate::cubes::run::Run;

/// Every island of one shape.
pub struct Part {
    /// The orbit of the shape, with its corner at 0.
    pub orbit: Orbit,
    /// Where each island's corner lies.
    pub corners: Vec<Vec<i64>>,
}

/// What came of an attempt.
pub enum Attempt {
    /// The cells are these parts, for ever.
    Proven(Vec<Part>),
    /// An island was not back within the window. It may still be changing, or have a longer period.
    NotBack,
    /// Every island recurs, but some may yet meet.
    MayMeet,
}

/// Tries to prove the fate of `cells`. The cycles of `job` are the window: the longest period found.
pub fn attempt(cells: &Pattern, job: &Job) -> Result<Attempt> {
    let Some(parts) = recurring_parts(cells, job)? else { return Ok(Attempt::NotBack) };
    let fleets: Vec<Fleet<'_>> = by_pace(&parts).values().map(|same| Fleet::new(same)).collect();
    let geometry = Geometry::new(job);
    let is_apart = |(index, fleet): (usize, &Fleet<'_>)| {
        fleets[..index].iter().all(|other| fleet.stays_apart_from(other, job.cycles, &geometry))
    };
    let are_all_apart = fleets.iter().enumerate().all(is_apart);
    Ok(if are_all_apart { Attempt::Proven(parts) } else { Attempt::MayMeet })
}

/// The islands that stay out of each other's reach for the cycles of `job`, if each of them is back
/// within that time.
pub fn recurring_parts(cells: &Pattern, job: &Job) -> Result<Option<Vec<Part>>> {
    let mut corners_by_shape: IndexMap<Pattern, Vec<Vec<i64>>, FxBuildHasher> = IndexMap::default();
    let geometry = Geometry::new(job);
    for island in islands(cells, &trail(cells, job)?, &geometry)? {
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

/// Every cell that lives at any of the cycles of `job`, the start included.
fn trail(cells: &Pattern, job: &Job) -> Result<Pattern> {
    let mut run = Run::on_cheapest(cells, job.starting_from(cells))?;
    let mut trail = cells.clone();
    while run.cycle() < job.cycles {
        run.stride_toward(run.cycle() + 1)?;
        trail = union(&trail, &run.cells()?, job.max_memory / 2)?;
    }
    Ok(trail)
}

/// The cells that live in either, whatever their states. Both are sorted, so it is one merge.
fn union(a: &Pattern, b: &Pattern, max_memory: u64) -> Result<Pattern> {
    let mut cells = Builder::new(a.dims(), max_memory);
    let mut others = b.strips().peekable();
    for strip in a.strips() {
        while let Some(other) = others.next_if(|other| (other.row, other.x) < (strip.row, strip.x))
        {
            cells.word(other.row, other.x, other.bits)?;
        }
        cells.word(strip.row, strip.x, strip.bits)?;
    }
    others.try_for_each(|other| cells.word(other.row, other.x, other.bits))?;
    Ok(cells.finish())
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
