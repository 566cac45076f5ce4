//! Proves that a pattern has split into parts that each recur and never meet again.
//!
//! It runs the three steps of the [parent module](super). Islands of the same shape share one
//! orbit, so a field of thousands of blinkers is checked only once for each phase.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::collisions::IslandGroup;
use super::geometry::Geometry;
use super::islands::islands;
use super::orbit::Orbit;
use crate::Result;
use crate::cubes::engines::{Driver, Job};
use crate::cubes::{Builder, Pattern};

/// All the islands that have one shape.
pub struct Part {
    /// The orbit of the shape, with its corner at 0.
    pub orbit: Orbit,
    /// Where each island's corner lies.
    pub corners: Vec<Vec<i64>>,
}

/// The parts that make up a run's cells at `cycle`, and from then on for ever.
pub struct Proof {
    pub parts: Vec<Part>,
    pub cycle: u64,
}

/// Whether no two of these islands ever interact. They have stayed apart for the cycles of `job`.
pub fn stay_apart(parts: &[Part], job: &Job) -> bool {
    let groups = Vec::from_iter(by_motion(parts).values().map(|same| IslandGroup::new(same)));
    let geometry = Geometry::new(job);
    groups.iter().enumerate().all(|(index, group)| {
        groups[..index].iter().all(|other| group.stays_apart_from(other, job.cycles, &geometry))
    })
}

/// The islands of `cells` after `warm_up` cycles, if each then repeats within `job.cycles` more.
/// They stay out of each other's reach for all that time.
///
/// A spaceship may shed sparks, which would die if they were run alone. The trail of the warm-up
/// joins each spark to the ship that it came from, so both are on one island.
pub fn recurring_parts(cells: &Pattern, warm_up: u64, job: &Job) -> Result<Option<Vec<Part>>> {
    let (later, trail) = follow(cells, warm_up, job)?;
    let job = &Job { first_cycle: job.first_cycle + warm_up, ..job.clone() };
    let geometry = Geometry::new(job);
    let mut corners_by_shape: IndexMap<Pattern, Vec<Vec<i64>>, FxBuildHasher> = IndexMap::default();
    for island in islands(&later, &trail, &geometry)? {
        // With their corners at 0, islands of the same shape compare equal.
        let corner = geometry.corner(&island);
        let shape = island.moved(&Vec::from_iter(corner.iter().map(|at| -at)), u64::MAX)?;
        corners_by_shape.entry(shape).or_default().push(corner);
    }
    // An island that is still changing is seldom small, so trying the largest first fails soonest.
    corners_by_shape.sort_by_cached_key(|shape, _| std::cmp::Reverse(shape.population()));
    let mut parts = Vec::new();
    for (shape, corners) in corners_by_shape {
        let Some(orbit) = Orbit::find(&shape, job, &geometry)? else { return Ok(None) };
        parts.push(Part { orbit, corners });
    }
    Ok(Some(parts))
}

/// Runs for `warm_up` cycles and then for `job.cycles` more. Returns the cells after the warm-up,
/// and the *trail*: every cell that is alive at any time during the whole run.
fn follow(cells: &Pattern, warm_up: u64, job: &Job) -> Result<(Pattern, Pattern)> {
    let end = warm_up + job.cycles;
    let mut run = Driver::on_cheapest(cells, job.starting_from(cells).with_cycles(end))?;
    let (mut after_warm_up, mut now) = (cells.clone(), cells.clone());
    // A spaceship's trail grows in every cycle, so merging each cycle into one union would take
    // quadratic time. As in a merge sort, only unions of similar size are merged. All of them, and
    // the result of a merge, take a few times the memory of the largest, which comes first.
    let (mut unions, max_memory) = (Vec::<Pattern>::new(), job.max_memory / 4);
    while run.cycle < end {
        while let Some(last) = unions.pop_if(|last| last.strips().len() <= 2 * now.strips().len()) {
            now = union(&last, &now, max_memory)?;
        }
        unions.push(now);
        run.advance_toward(run.cycle + 1)?;
        now = run.cells()?;
        if run.cycle == warm_up {
            after_warm_up = now.clone();
        }
    }
    Ok((after_warm_up, unions.iter().try_rfold(now, |all, more| union(&all, more, max_memory))?))
}

/// The cells that are alive in either pattern, whatever their states. Both are sorted, so one merge
/// is enough.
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
pub fn by_motion(parts: &[Part]) -> IndexMap<(u64, &[i64]), Members<'_>, FxBuildHasher> {
    let mut groups: IndexMap<_, Members<'_>, _> = IndexMap::default();
    for Part { orbit, corners } in parts {
        groups.entry((orbit.period(), &orbit.shift[..])).or_default().push((orbit, corners));
    }
    groups
}
