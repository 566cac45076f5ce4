//! Conway Cubes on a hash set of points: the program that most people write first.
//!
//! Only live cells are held. Each adds 1 to the count of each of its 3^D − 1 neighbours, and the rule
//! then reads those counts. So empty space is free, and every live cell costs 3^D − 1 look-ups. Read
//! it beside [`dense`](crate::cubes::dense), which pays for every cell, but only a few additions each.
//!
//! The engine `fxhash` is the same method after some tuning, and is the fairer rival for an array.
//!
//! ```
//! use overcompute::cubes::{Rule, hash};
//! use std::collections::HashSet;
//!
//! let mut live = HashSet::from([[0, 0, 1], [0, 1, 2], [0, 2, 0], [0, 2, 1], [0, 2, 2]]);
//! for _ in 0..6 {
//!     live = hash::step(&live, &Rule::LIFE);
//! }
//! assert_eq!(live.len(), 112);
//! ```

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use super::{Ability, Advance, Estimate, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern, Rule};
use crate::{BigUint, Error, Remedy, Result};

/// A cell's coordinates, `[.., w, z, y, x]`.
type Point<const D: usize> = [i64; D];
/// The number of live neighbours of each cell that has any.
type Counts<const D: usize> = HashMap<Point<D>, u8>;

/// One cycle: from the live cells to the next ones. Space wraps round at the ends of `i64`.
pub fn step<const D: usize>(live: &HashSet<[i64; D]>, rule: &Rule) -> HashSet<[i64; D]> {
    apply(rule, live, &counts(live)).collect()
}

/// The number of live neighbours of each cell that has any.
pub fn counts<const D: usize>(live: &HashSet<[i64; D]>) -> HashMap<[i64; D], u8> {
    let (mut counts, offsets) = (Counts::new(), offsets());
    for cell in live {
        add_to_neighbours(&mut counts, cell, &offsets);
    }
    counts
}

/// The steps from a cell to each of its neighbours: -1, 0 or 1 along each axis, and not all 0.
pub fn offsets<const D: usize>() -> Vec<[i64; D]> {
    let digit = |number: i64, place: usize| number / 3_i64.pow(place as u32) % 3;
    let offset = |number| std::array::from_fn(|axis| digit(number, axis) - 1);
    (0..3_i64.pow(D as u32)).map(offset).filter(|&offset| offset != [0; D]).collect()
}

/// Adds 1 to the count of each neighbour. Counts saturate at 255, above any that a rule may name.
fn add_to_neighbours<const D: usize>(
    counts: &mut Counts<D>,
    cell: &Point<D>,
    offsets: &[Point<D>],
) {
    for offset in offsets {
        let neighbour = std::array::from_fn(|axis| cell[axis].wrapping_add(offset[axis]));
        let count = counts.entry(neighbour).or_default();
        *count = count.saturating_add(1);
    }
}

/// The live cells that survive, and the dead ones that are born.
pub fn apply<'a, const D: usize, S: BuildHasher>(
    rule: &Rule,
    live: &'a HashSet<[i64; D], S>,
    counts: &'a HashMap<[i64; D], u8, S>,
) -> impl Iterator<Item = [i64; D]> {
    let survivors = live.iter().filter(|&cell| rule.next(true, *counts.get(cell).unwrap_or(&0)));
    let born =
        counts.iter().filter(|&(cell, &count)| rule.next(false, count) && !live.contains(cell));
    survivors.chain(born.map(|(cell, _)| cell)).copied()
}

// The steps above are the whole method. The rest runs them in a simulation, within the memory limit.

pub(super) static SPEC: Spec = Spec {
    name: "hash",
    summary: "a standard hash set of points",
    reason: "it was asked for",
    abilities: &[Ability::Cells, Ability::Baseline],
    estimate: |job| {
        let cycle_ns = LOOK_UP_NS * look_ups(job)?;
        Ok(Estimate::steady(cycle_ns, table_bytes(job.population, 8 * job.dims)))
    },
    start: |start, job| Ok(STARTS[job.dims - 2](start, job)),
};

/// The length of a point is part of its type, so each number of dimensions, from 2, has its own code.
const STARTS: [Start; 7] =
    [start::<2>, start::<3>, start::<4>, start::<5>, start::<6>, start::<7>, start::<8>];
const MAX_DIMS: usize = STARTS.len() + 1;
type Start = fn(&Pattern, &Job) -> Box<dyn Stepper>;

/// The time to add 1 to one neighbour's count.
const LOOK_UP_NS: f64 = 30.0;

/// The number of look-ups in the job's first cycle. It fails if there are too many dimensions.
pub(super) fn look_ups(job: &Job) -> Result<f64> {
    if job.dims > MAX_DIMS {
        let cause = format!("a hash set runs in at most {MAX_DIMS} dimensions");
        return Err(Error::setup(cause).with_remedies([Remedy::UseEngine("auto")]));
    }
    Ok(job.population * 3_f64.powi(job.dims as i32))
}

/// The memory of a standard hash table. Its number of slots is a power of two, at most 7 in 8 of
/// them are full, and each has one control byte.
pub(super) fn table_bytes(entries: f64, entry_bytes: usize) -> f64 {
    (entries * 8.0 / 7.0).log2().ceil().exp2() * (entry_bytes + 1) as f64
}

/// A table grows by doubling, and the allocator may keep all the smaller ones that it has outgrown.
fn grown_bytes<Entry>(entries: usize) -> f64 {
    2.0 * table_bytes(entries as f64, size_of::<Entry>())
}

struct Hash<const D: usize> {
    live: HashSet<Point<D>>,
    offsets: Vec<Point<D>>,
    job: Job,
}

fn start<const D: usize>(start: &Pattern, job: &Job) -> Box<dyn Stepper> {
    let lifted = |own: Vec<i64>| {
        let mut point = [0; D];
        point[D - own.len()..].copy_from_slice(&own);
        point
    };
    let mut live = HashSet::with_capacity(start.population() as usize);
    live.extend(start.points().map(lifted));
    Box::new(Hash { live, offsets: offsets(), job: job.clone() })
}

impl<const D: usize> Hash<D> {
    /// Checks that tables with this many `counts` and `next` cells fit in memory beside the live cells.
    fn check_memory(&self, counts: usize, next: usize) -> Result<(), OutOfMemory> {
        let bytes = grown_bytes::<Point<D>>(self.live.len())
            + grown_bytes::<(Point<D>, u8)>(counts)
            + grown_bytes::<Point<D>>(next);
        if self.job.fits(bytes) { Ok(()) } else { Err(OutOfMemory::Part(bytes)) }
    }
}

impl<const D: usize> Stepper for Hash<D> {
    /// This is [`step`], with a check of the memory wherever a table may grow.
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        let mut counts = Counts::new();
        for cell in &self.live {
            let most = counts.len() + self.offsets.len();
            if most > counts.capacity() {
                self.check_memory(most, 0)?;
            }
            add_to_neighbours(&mut counts, cell, &self.offsets);
        }
        let mut next = HashSet::new();
        for cell in apply(self.job.rule(), &self.live, &counts) {
            if next.len() == next.capacity() {
                self.check_memory(counts.len(), next.len() + 1)?;
            }
            next.insert(cell);
        }
        self.live = next;
        Ok(Advance::one_cycle(counts.len() as u64))
    }

    fn population(&self) -> BigUint {
        self.live.len().into()
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        self.live.iter().try_for_each(|point| cells.word(&point[..D - 1], point[D - 1], 1))
    }

    fn bounds(&self) -> Option<Bounds> {
        let mut bounds = Bounds::empty(D);
        self.live.iter().for_each(|point| bounds.include(point.map(|at| at..at + 1)));
        bounds.has_cells().then_some(bounds)
    }
}
