//! Each file that a release saved opens whole. The oracle says what it must hold.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use overcompute::bingo;
use overcompute::cubes::{self, ReadOptions, Rule};

use crate::common::oracle::{self, Cells};
use crate::{paths_in, releases};

#[derive(Debug, PartialEq)]
struct State {
    dims: usize,
    /// Where they lie, so the origin is part of them.
    cells: Cells,
    rule: Rule,
    cycle: u64,
}

/// The state of `start.rle` after so many cycles.
fn run(dims: usize, cycles: u64, births: &[u8], survivals: &[u8]) -> State {
    let start = [[7, -4], [7, -3], [8, -5], [8, -4], [8, -2], [9, -4]];
    let mut cells = oracle::lift(&start.into_iter().map(Vec::from).collect(), dims);
    for _ in 0..cycles {
        cells = oracle::cycle(&cells, births, survivals);
    }
    let rule = Rule::new(births.iter().copied(), survivals.iter().copied()).unwrap();
    State { dims, cells, rule, cycle: 10 + cycles }
}

/// What `commands.txt` saves under this name.
fn saved_as(name: &str) -> State {
    match name {
        "plane" => run(2, 7, &[3, 6], &[2, 3]),
        "solid" => run(3, 2, &[3, 6], &[2, 3]),
        "five" => run(5, 1, &[3, 6], &[2, 3]),
        "high-counts" => run(2, 1, &[3, 40], &[2, 3, 30]),
        "high-counts-solid" => run(3, 1, &[3, 40], &[2, 3, 30]),
        "empty" => run(2, 1, &[8], &[]),
        "empty-solid" => run(3, 1, &[8], &[]),
        "soup" => {
            let cells = cubes::generate::soup(&[4, 90], 0.05, 1, u64::MAX).unwrap();
            State { dims: 2, cells: cells.points().collect(), rule: Rule::LIFE, cycle: 0 }
        }
        _ => panic!("nothing says what {name} holds"),
    }
}

/// What is left of `state` in a format that holds the cells' box and nothing else.
fn box_alone(state: State) -> State {
    let least = |axis: usize| state.cells.iter().map(|cell| cell[axis]).min().unwrap();
    let moved = |cell: &Vec<i64>| (0..state.dims).map(|axis| cell[axis] - least(axis)).collect();
    State { cells: state.cells.iter().map(moved).collect(), rule: Rule::LIFE, cycle: 0, ..state }
}

fn is_game(path: &Path) -> bool {
    path.ends_with("game.txt")
}

#[test]
fn every_saved_pattern_has_the_same_cells_rule_origin_and_cycle() {
    for release in releases() {
        let mut formats = BTreeSet::new();
        for path in paths_in(release.join("saved")).filter(|path| !is_game(path)) {
            let (name, extension) =
                path.file_name().unwrap().to_str().unwrap().split_once('.').unwrap();
            let expected = match extension {
                "cells" | "npy" => box_alone(saved_as(name)),
                _ => saved_as(name),
            };
            let file = cubes::read(&fs::read(&path).unwrap(), &ReadOptions::new())
                .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            let (dims, cells) = (file.pattern.dims(), file.pattern.points().collect());
            let found = State { dims, cells, rule: file.rule, cycle: file.cycle };
            assert_eq!(found, expected, "{}", path.display());
            formats.insert(file.format.name());
        }
        let written = ["grid", "layered", "life105", "life106", "npy", "plaintext", "rle", "rle3"];
        assert!(formats.is_superset(&written.into()), "{formats:?}");
    }
}

#[test]
fn a_saved_game_is_the_same_game() {
    for release in releases() {
        let text = fs::read_to_string(release.join("saved/game.txt")).unwrap();
        assert_eq!(text.parse(), bingo::generate::game((3, 4, 4), 30, 1, u64::MAX));
    }
}
