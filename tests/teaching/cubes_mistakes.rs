//! Each wrong answer comes from a loop that has the bug, and shares no code with the product.

use std::collections::{HashMap, HashSet};

use crate::check::assert_blamed;

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    NoGrowth,
    CountsItself,

    Cycles(usize),
    OtherDimension,
}

/// The dead row and column at the far edges are part of a grid that never grows.
const GRID: &str = ".#.##.##.\n.#..##.#.\n#.#.##...\n.#.#####.\n#.....##.\n\
                    ######.#.\n.###...#.\n#####.#..\n.........\n";

fn population(grid: &str, part: usize, bug: Bug) -> u64 {
    let (width, height) = (grid.find('\n').unwrap() as i32, grid.lines().count() as i32);
    let mut live = HashSet::new();
    for (row, y) in grid.lines().zip(0..) {
        live.extend(row.chars().zip(0..).filter(|&(c, _)| c == '#').map(|(_, x)| [x, y, 0, 0]));
    }
    let offsets = if (part == 1) != (bug == Bug::OtherDimension) { 27 } else { 81 };
    for _ in 0..if let Bug::Cycles(cycles) = bug { cycles } else { 6 } {
        let mut counts: HashMap<[i32; 4], u32> = HashMap::new();
        for (&[x, y, z, w], i) in live.iter().flat_map(|cell| (0..offsets).map(move |i| (cell, i)))
        {
            let step = |unit: i32| [0, 1, -1][(i / unit % 3) as usize];
            if i > 0 || bug == Bug::CountsItself {
                *counts
                    .entry([x + step(1), y + step(3), z + step(9), w + step(27)])
                    .or_default() += 1;
            }
        }
        counts.retain(|cell, &mut count| count == 3 || (count == 2 && live.contains(cell)));
        counts.retain(|cell, _| match bug {
            Bug::NoGrowth => (0..width).contains(&cell[0]) && (0..height).contains(&cell[1]),

            _ => true,
        });
        live = counts.into_keys().collect();
    }
    live.len() as u64
}

#[track_caller]
fn is_named(bug: Bug, mistake: &str) {
    for part in [1, 2] {
        let answers = (population(GRID, part, bug), population(GRID, part, Bug::None));
        assert_blamed("cubes", GRID, part, answers, mistake);
    }
}

#[test]
fn no_growth() {
    is_named(Bug::NoGrowth, "the grid never grows sideways");
}

#[test]
fn counts_itself() {
    is_named(Bug::CountsItself, "a cell counts itself as a neighbour");
}

#[test]
fn a_cycle_too_few() {
    is_named(Bug::Cycles(5), "it runs a cycle too few");
}

#[test]
fn a_cycle_too_many() {
    is_named(Bug::Cycles(7), "it runs a cycle too many");
}

#[test]
fn other_dimension() {
    is_named(Bug::OtherDimension, "it runs in the other part's dimension");
}
