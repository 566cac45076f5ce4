//! Each file that a release saved opens whole. The oracle says what it must hold.
//!
//! A folder in `tests/released/` is named for the commit whose binary saved its files. Each is a run
//! from `start.rle`, under the name that [`saved_as`] knows it by.

use std::collections::BTreeSet;
use std::fs;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use overcompute::bingo;
use overcompute::cubes::{self, Automaton, Comment, Format, ReadOptions};

use crate::common::wide_oracle::{self, Edge, Law, Neighbourhood, States, Universe, World};

const RELEASES: [&str; 3] = ["80013d1", "1c01c29", "ccabf1c"];

struct State {
    /// Where they lie, so the origin is part of them.
    cells: States,
    rule: &'static str,
    cycle: u64,
    world: World,
}

type Counts<'a> = &'a [RangeInclusive<usize>];

fn law(range: i64, states: usize, births: Counts, survivals: Counts) -> Law {
    let (births, survivals) = (births.to_vec(), survivals.to_vec());
    Law { neighbourhood: Neighbourhood::Box, range, states, births, survivals }
}

fn open(dims: usize) -> World {
    World { sides: vec![None; dims], edge: Edge::Torus }
}

fn bounded(edge: Edge, sides: &[Range<i64>]) -> World {
    World { sides: sides.iter().cloned().map(Some).collect(), edge }
}

/// The state of `start.rle`, which is at cycle 10, after so many `cycles` more.
fn run(rule: &'static str, law: Law, world: World, cycles: u64) -> State {
    let (dims, start) = (world.sides.len(), [[7, -4], [7, -3], [8, -5], [8, -4], [8, -2], [9, -4]]);
    let cells = start.iter().map(|cell| ([&vec![0; dims - 2], &cell[..]].concat(), 1)).collect();
    let mut now = Universe { cells, background: 0 };
    for _ in 0..cycles {
        now = wide_oracle::cycle(&law, &world, &now);
    }
    State { cells: now.cells, rule, cycle: 10 + cycles, world }
}

fn saved_as(name: &str) -> State {
    let high_life = || law(1, 2, &[3..=3, 6..=6], &[2..=3]);
    let high_counts = || law(1, 2, &[3..=3, 40..=40], &[2..=3, 30..=30]);
    let torus = |sides: &[Range<i64>]| bounded(Edge::Torus, sides);
    match name {
        "plane" | "remarks" => run("B36/S23", high_life(), open(2), 7),
        "solid" | "remarks-solid" => run("B36/S23", high_life(), open(3), 2),
        "five" => run("B36/S23", high_life(), open(5), 1),
        "high-counts" => run("B3,40/S2,3,30", high_counts(), open(2), 1),
        "high-counts-solid" => run("B3,40/S2,3,30", high_counts(), open(3), 1),
        "empty" => run("B8/S", law(1, 2, &[8..=8], &[]), open(2), 1),
        "empty-solid" => run("B8/S", law(1, 2, &[8..=8], &[]), open(3), 1),
        "torus" => run("B36/S23:T40,30", high_life(), torus(&[-15..15, -20..20]), 9),
        "walls" => run("B36/S23:P4,3", high_life(), bounded(Edge::Wall, &[7..10, -5..-1]), 1),
        "flashing" => run("B013/S23", law(1, 2, &[0..=1, 3..=3], &[2..=3]), open(2), 3),
        "states" => run("345/2/4", law(1, 4, &[2..=2], &[3..=5]), open(2), 5),
        "many-states" => run("1/2/30", law(1, 30, &[2..=2], &[1..=1]), open(2), 12),
        "solid-torus" => {
            let world = torus(&[-2..2, -10..10, -10..10]);
            run("4/3/5/M:T20,20,4", law(1, 5, &[3..=3], &[4..=4]), world, 2)
        }
        "wide" => run("R2,C2,S,B3", law(2, 2, &[3..=3], &[]), open(2), 3),
        "wide-flashing" => run("R2,C0,S5-13,B0-5", law(2, 2, &[0..=5], &[5..=13]), open(2), 1),
        "wide-torus" => {
            let world = torus(&[-10..10, -10..10]);
            run("R2,C0,S5-9,B0-3:T20,20", law(2, 2, &[0..=3], &[5..=9]), world, 3)
        }
        // The same start at 5, 5, 5 and at cycle 0. Nothing in this file says that its space is open.
        "unmarked" => {
            let state = saved_as("solid");
            let moved = |(cell, state): (Vec<i64>, u8)| {
                (vec![cell[0] + 5, cell[1] - 2, cell[2] + 10], state)
            };
            State { cells: state.cells.into_iter().map(moved).collect(), cycle: 2, ..state }
        }
        // The same start, moved to the corner of an RLE3 grid that says `edge=wrap`.
        "wrapped" => {
            let (world, start) = (torus(&[0..6, 0..6, 0..6]), run("", high_life(), open(3), 0));
            let moved = |cell: &Vec<i64>| (vec![cell[0], cell[1] - 7, cell[2] + 5], 1);
            let mut now =
                Universe { cells: start.cells.keys().map(moved).collect(), background: 0 };
            for _ in 0..3 {
                now = wide_oracle::cycle(&high_life(), &world, &now);
            }
            State { cells: now.cells, rule: "B36/S23:T6,6,6", cycle: 13, world }
        }
        "soup" => {
            let soup = cubes::generate::soup(&[4, 90], 0.05, 1, u64::MAX).unwrap();
            let cells = soup.points().map(|cell| (cell, 1)).collect();
            State { cells, rule: "Life", cycle: 0, world: open(2) }
        }
        _ => panic!("nothing says what {name} holds"),
    }
}

/// The cells of `state` in a format with no origin: a world is centred, and otherwise their box is at 0.
fn without_origin(state: &State) -> States {
    let zero = |axis: usize| match &state.world.sides[axis] {
        Some(side) => side.start + (side.end - side.start) / 2,
        None => state.cells.keys().map(|cell| cell[axis]).min().unwrap(),
    };
    let moved = |cell: &Vec<i64>| (0..cell.len()).map(|axis| cell[axis] - zero(axis)).collect();
    state.cells.iter().map(|(cell, &state)| (moved(cell), state)).collect()
}

fn folder(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(release).join("saved")
}

/// Checks all that the file at `path` holds, and returns its format.
fn assert_whole(path: &Path) -> Format {
    let name = path.file_stem().unwrap().to_str().unwrap();
    let expected = saved_as(name);
    let (dims, rule) = (expected.world.sides.len(), expected.rule.parse::<Automaton>().unwrap());
    // An array holds no rule, so that is given again.
    let (is_array, mut options) = (path.extension().unwrap() == "npy", ReadOptions::new());
    options.rule = is_array.then(|| rule.clone());
    let file = cubes::read(&fs::read(path).unwrap(), &options)
        .unwrap_or_else(|error| panic!("{path:?}: {error}"));

    let found: States = file.pattern.points().zip(file.pattern.states()).collect();
    if matches!(file.format, Format::Npy | Format::Plaintext) {
        assert_eq!(found, without_origin(&expected), "{path:?}");
    } else {
        let sides = (0..dims).map(|axis| file.automaton.space().axis(dims, axis).cells()).collect();
        assert_eq!((found, sides), (expected.cells, expected.world.sides), "{path:?}");
    }
    let cycle = if is_array { 0 } else { expected.cycle };
    let found = (file.pattern.dims(), file.automaton.to_string(), file.cycle);
    assert_eq!(found, (dims, rule.to_string(), cycle), "{path:?}");
    if name.starts_with("remarks") {
        let author = Comment::Author("The overcompute project".into());
        let remark = Comment::Text("Rule: B2/S is not its rule.".into());
        assert_eq!(file.comments, [Comment::Name("Sample".into()), author, remark]);
    }
    file.format
}

#[test]
fn every_saved_pattern_has_the_same_cells_rule_world_origin_and_cycle() {
    for release in RELEASES {
        let paths = fs::read_dir(folder(release)).unwrap().map(|entry| entry.unwrap().path());
        let patterns = paths.filter(|path| !path.ends_with("game.txt"));
        let formats = BTreeSet::from_iter(patterns.map(|path| assert_whole(&path).name()));
        let written = ["grid", "layered", "life105", "life106", "npy", "plaintext", "rle", "rle3"];
        assert!(formats.is_superset(&written.into()), "{formats:?}");
    }
}

#[test]
fn a_saved_game_is_the_same_game() {
    for release in RELEASES {
        let text = fs::read_to_string(folder(release).join("game.txt")).unwrap();
        assert_eq!(text.parse(), bingo::generate::game((3, 4, 4), 30, 1, u64::MAX));
    }
}

/// `run.npy` was exported from three cycles on a torus of the start's own size. `batch.npy` was saved
/// after two more cycles of each of those four states.
#[test]
fn an_exported_run_and_a_saved_batch_hold_every_state() {
    for (name, first_cycle) in [("run", 0), ("batch", 2)] {
        let path = folder("ccabf1c").join(format!("../arrays/{name}.npy"));
        let array = cubes::npy::read(&fs::read(path).unwrap(), &Automaton::default()).unwrap();
        assert_eq!(array.shape(), [4, 3, 4]);
        for (cycles, layer) in (first_cycle..).zip(array.outer_iter()) {
            let high_life = law(1, 2, &[3..=3, 6..=6], &[2..=3]);
            let expected = run("", high_life, bounded(Edge::Torus, &[7..10, -5..-1]), cycles);
            let live = layer.indexed_iter().filter(|&(_, &state)| state != 0);
            let found = live.map(|(at, &state)| (vec![at[0] as i64 + 7, at[1] as i64 - 5], state));
            assert_eq!(found.collect::<States>(), expected.cells, "{name} {cycles}");
        }
    }
}
