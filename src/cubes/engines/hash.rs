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

mod stepper;

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

pub(super) use self::stepper::{SPEC, look_ups, table_bytes};
use crate::cubes::Rule;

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
