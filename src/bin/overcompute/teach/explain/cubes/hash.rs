//! The steps of `hash`, in order.

use std::collections::HashSet;

use overcompute::cubes::{Pattern, Rule, hash};

use super::{Snapshot, Walk, numpy};
use crate::cli::{Failure, Result};
use crate::teach::explain::step::{Page, Step, line};

/// Allows a map entry per neighbour, with spare capacity, and one extra cell for fixed overhead.
pub fn cycle_bytes(population: u64, dims: usize) -> f64 {
    (population + 1) as f64 * 3f64.powi(dims as i32) * 32.0 * dims as f64
}

/// The length of a point is part of its type, so each number of dimensions is compiled anew.
pub fn walk(page: &mut Page, walk: &Walk<'_>, start: &Pattern, rule: &Rule) -> Result {
    match walk.dims {
        2 => walk_in::<2>(page, walk, start, rule),
        3 => walk_in::<3>(page, walk, start, rule),
        4 => walk_in::<4>(page, walk, start, rule),
        dims => {
            Err(Failure::new(format!("the walk through hash has 2 to 4 dimensions, not {dims}")))?
        }
    }
    Ok(())
}

fn walk_in<const D: usize>(page: &mut Page, walk: &Walk<'_>, start: &Pattern, rule: &Rule) {
    let added = D - start.dims();
    let lifted =
        |own: Vec<i64>| std::array::from_fn(|axis| axis.checked_sub(added).map_or(0, |at| own[at]));
    let live: HashSet<[i64; D]> = start.points().map(lifted).collect();
    page.step(Step {
        title: "Put the live cells in a set",
        sentence: "Each dimension that the grid lacks is a coordinate of 0. Dead cells are not \
                   held, so empty space costs nothing.",
        shape: format!("{} points", live.len()),
        python: &format!(
            "live = {{({}*point,) for point in zip(*grid.nonzero())}}",
            "0, ".repeat(added)
        ),
        values: vec![points("live", live.iter().map(|point| &point[..]).collect())],
        ..Step::default()
    });

    let offsets = hash::offsets::<D>();
    page.step(Step {
        title: "List the offsets of the neighbours",
        sentence: "An offset is -1, 0 or 1 along each axis, but not all 0. Each extra axis triples \
                   this list, whereas it adds only two passes to the dense engine.",
        shape: format!("{} offsets", offsets.len()),
        call: &format!("hash::offsets::<{D}>()"),
        python: &format!(
            "from itertools import product\n\
             offsets = [it for it in product((-1, 0, 1), repeat={D}) if any(it)]"
        ),
        values: vec![points("offsets", offsets.iter().map(|step| &step[..]).collect())],
        ..Step::default()
    });

    let counts = hash::counts(&live);
    let with_count = |wanted: u8| {
        let cells = counts.iter().filter(|entry| *entry.1 == wanted).map(|entry| &entry.0[..]);
        let cells = Vec::from_iter(cells);
        (!cells.is_empty())
            .then(|| points(&format!("count {wanted:2}: {:5} cells", cells.len()), cells))
    };
    page.step(Step {
        title: "Count the neighbours",
        sentence: &format!(
            "Each live cell adds 1 to the count of each of its neighbours, in a hash map. That is \
             {} look-ups, scattered across memory, and they are nearly all of the work.",
            live.len() * offsets.len()
        ),
        shape: format!("{} points -> {} counts", live.len(), counts.len()),
        call: "hash::counts(&live)",
        python: "from collections import Counter\n\
                 moved = lambda cell, step: tuple(map(sum, zip(cell, step)))\n\
                 counts = Counter(moved(c, step) for c in live for step in offsets)",
        values: (1..=offsets.len() as u8).filter_map(with_count).collect(),
        ..Step::default()
    });

    let mut next: HashSet<_> = hash::apply(rule, &live, &counts).collect();
    let those = |was_alive| {
        next.iter().filter(|it| live.contains(*it) == was_alive).map(|it| &it[..]).collect()
    };
    page.step(Step {
        title: "Apply the rule",
        sentence: "A live cell survives if its count is right. A dead cell can be born only if it \
                   has a count at all, so the rest of space is never looked at.",
        shape: format!("{} points, {} counts -> {} points", live.len(), counts.len(), next.len()),
        call: "hash::apply(&rule, &live, &counts)",
        python: &format!(
            "{}\n{}\n\
             born = {{c for c in counts.keys() - live if counts[c] in births}}\n\
             live = born | {{c for c in live if counts[c] in survivals}}",
            numpy::list("births = ", &Vec::from_iter(rule.births().map(u32::from)), ""),
            numpy::list("survivals = ", &Vec::from_iter(rule.survivals().map(u32::from)), "")
        ),
        values: vec![points("survive", those(true)), points("born   ", those(false))],
        ..Step::default()
    });

    let words = Step {
        sentence: "Count and apply again in each cycle. The shape shown is points x coordinates.",
        call: "hash::step(&live, &rule), then live.len()",
        python: "population = len(live)",
        ..Step::default()
    };
    walk.repeat(page, words, &mut |cycle| {
        if cycle > 1 {
            next = hash::step(&next, rule);
        }
        let population = next.len() as u64;
        Snapshot { population, shape: vec![next.len(), D], next_bytes: cycle_bytes(population, D) }
    });
}

/// A line of points. They are sorted, so that the output does not depend on the set's order.
fn points(label: &str, mut all: Vec<&[i64]>) -> String {
    all.sort_unstable();
    line(label, all.iter().map(|point| format!("  {point:?}")))
}
