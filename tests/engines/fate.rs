//! Proven fates, and the runs that skip ahead on them.

use overcompute::cubes::{self, Engine, Fate, Pattern, Rule, Setup, Simulation, Verdict, generate};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::oracle::{self, Cells};
use crate::common::seeded;
use crate::cubes::{cells, setup};

pub const GLIDER: &str = "bo$2bo$3o!";
pub const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";
pub const PULSAR: &str = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$\
                          o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
/// The lightweight spaceship, which moves two cells to the left in four cycles.
const SHIP: &str = "bo2bo$o$o3bo$4o!";
const BAYS_GLIDER: &str = "bo$2bo$3o/bo$2bo$3o!";

/// The pattern of an RLE body, which has layers if it has a `/`.
fn pattern(body: &str) -> Pattern {
    let header = if body.contains('/') { "3D version=1\nx=9 y=9 z=9" } else { "x = 0, y = 0" };
    cubes::read(format!("{header}\n{body}").as_bytes(), &cubes::ReadOptions::new()).unwrap().pattern
}

/// The cells of an RLE body, with their first corner `at` a place.
pub fn placed<const N: usize>(body: &str, at: [i64; N]) -> Cells {
    let pattern = pattern(body);
    let moved =
        |cell: Vec<i64>| (0..N).map(|i| cell[i] - pattern.bounds()[i].start + at[i]).collect();
    pattern.points().map(moved).collect()
}

fn together(parts: &[(&str, [i64; 2])]) -> Pattern {
    Pattern::from_points(2, parts.iter().flat_map(|&(body, at)| placed(body, at))).unwrap()
}

fn fate(start: &Pattern, cycles: u64, rule: Rule) -> Fate {
    let mut setup = Setup::new(start.dims(), cycles);
    setup.rule = rule.into();
    cubes::fate(start, &setup).unwrap()
}

/// The methuselahs of `fates.tsv` agree with their published lifespans.
#[test]
fn known_patterns_have_their_known_fates_and_populations_a_billion_cycles_on() {
    for row in include_str!("fates.tsv").lines().skip(1) {
        let [name, rule, body, expected @ .., in_the_end] = &Vec::from_iter(row.split('\t'))[..]
        else {
            panic!("a short row: {row}");
        };
        let (start, rule) = (pattern(body), rule.parse().unwrap());
        if expected[0] == "unknown" {
            let found = fate(&start, 6000, rule);
            assert_eq!((found.verdict, found.cycle, found.period), (Verdict::Unknown, 6000, None));
            assert!(found.halfway.unwrap().1 < found.population, "{name} grows");
            continue;
        }
        let found = fate(&start, 100_000, rule);
        let shift = Vec::from_iter(found.shift.iter().flatten().rev().map(i64::to_string));
        let (cycle, period) = (found.cycle.to_string(), found.period.unwrap().to_string());
        let population = found.population.to_string();
        let found = [found.verdict.to_string(), cycle, period, shift.join(","), population];
        assert_eq!(found, expected, "{name}");

        let mut long = Setup::new(start.dims(), 1_000_000_000);
        long.rule = rule.into();
        assert_eq!(cubes::solve(&start, &long).unwrap().to_string(), *in_the_end, "{name}");
    }
}

#[test]
fn gliders_on_a_distant_collision_course_have_not_settled() {
    let oncoming = "3o$o$bo!";
    let pair = |aside: i64| together(&[(GLIDER, [0, 0]), (oncoming, [1 << 40, (1 << 40) + aside])]);
    assert_eq!(fate(&pair(0), 2000, Rule::LIFE).verdict, Verdict::Unknown);
    let passing = fate(&pair(30), 2000, Rule::LIFE);
    assert_eq!((passing.verdict, passing.cycle), (Verdict::Settles, 0));
}

#[test]
fn ships_are_counted_one_by_one_even_in_one_lane() {
    // The pentadecathlon needs a window in which each glider flies over where the other was.
    let start = together(&[
        (GLIDER, [30, 30]),
        (GLIDER, [37, 37]),
        (SHIP, [0, -30]),
        (PENTADECATHLON, [0, 0]),
    ]);
    let found = fate(&start, 1000, Rule::LIFE);
    let kinds = found.escaping.iter().map(|kind| (kind.cells, &kind.shift[..], kind.count));
    assert_eq!(Vec::from_iter(kinds), [(5, &[1, 1][..], 2), (9, &[0, -2][..], 1)]);
    // The ship's population has period 2.
    assert_eq!((found.verdict, found.cycle, found.period), (Verdict::Settles, 0, Some(30)));
}

#[test]
fn the_population_may_repeat_sooner_than_any_part() {
    // The beacons have 6 and 8 cells by turns, out of step.
    let beacons = [("2o$o$3bo$2b2o!", [0, -20]), ("2o$2o$2b2o$2b2o!", [0, -40])];
    let whole = fate(&together(&beacons), 1000, Rule::LIFE);
    assert_eq!((whole.verdict, whole.period), (Verdict::Oscillates, Some(2)));
    let with_glider = together(&[beacons[0], beacons[1], (GLIDER, [9, 9])]);
    assert_eq!(fate(&with_glider, 1000, Rule::LIFE).period, Some(1));
}

#[test]
fn a_fate_is_found_in_dimensions_that_the_start_lacks() {
    let found = cubes::fate(&pattern("2o$2o!"), &Setup::new(7, 100)).unwrap();
    assert_eq!((found.verdict, found.cycle), (Verdict::Still, 0));
}

#[test]
fn only_auto_skips_and_only_if_it_may() {
    let mut named = setup(Engine::Sparse, 2, 5000, Rule::LIFE);
    let skips = |setup: &Setup| {
        let mut simulation = Simulation::new(&pattern(GLIDER), setup).unwrap();
        simulation.run().unwrap();
        simulation.skipped_from().is_some()
    };
    assert!(!skips(&named));
    named.engine = None;
    named.cycles = 200_000;
    assert!(skips(&named));
    named.skip_ahead = false;
    assert!(!skips(&named));
}

/// Holds `auto`, which must have skipped by the `first` cycle, equal to stepping from there on.
fn assert_skipping_equals_stepping(start: &Pattern, rule: Rule, first: u64, engine: Engine) {
    let stepping = setup(engine, start.dims(), first, rule);
    let mut skipping = stepping.clone();
    (skipping.engine, skipping.cycles) = (None, 1_000_000_000);
    let mut runs = [stepping, skipping].map(|setup| Simulation::new(start, &setup).unwrap());
    for cycle in [0, 1, 2, 3, 16, 101].map(|more| first + more) {
        runs.iter_mut().for_each(|run| run.advance_to(cycle).unwrap());
        let [stepped, skipped] = &runs;
        assert_eq!(skipped.cells(), stepped.cells(), "cycle {cycle}");
        assert_eq!(skipped.population(), stepped.population(), "cycle {cycle}");
        assert_eq!(skipped.bounds(), stepped.bounds(), "cycle {cycle}");
    }
    assert!(runs[1].skipped_from().is_some_and(|from| from < first));
}

/// The first cycle whose cells come again, moved or not, with the period: by the oracle alone.
fn first_recurrence(start: &Cells, rule: Rule, most: usize) -> Option<(u64, u64)> {
    let (births, survivals) = (Vec::from_iter(rule.births()), Vec::from_iter(rule.survivals()));
    let (mut cells, mut shapes) = (start.clone(), Vec::<Vec<[i64; 2]>>::new());
    for cycle in 0..most {
        let shape = cells.iter().map(|cell| [0, 1].map(|i| cell[i] - cells.first().unwrap()[i]));
        let shape = Vec::from_iter(shape);
        if let Some(first) = shapes.iter().position(|earlier| *earlier == shape) {
            return Some((first as u64, (cycle - first) as u64));
        }
        shapes.push(shape);
        cells = oracle::cycle(&cells, &births, &survivals);
    }
    None
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_skipped_soup_equals_a_stepped_one(seed: u64) {
        let start = generate::soup(&[16, 16], 0.4, seed, u64::MAX).unwrap();
        assert_skipping_equals_stepping(&start, Rule::LIFE, 20_001, Engine::Tiles);
    }

    #[test]
    fn ships_that_cross_or_just_miss_are_not_skipped_past_each_other(
        places in vec((-60..60i64, -9..9i64), 3),
    ) {
        // All three are bound for about the origin, where an oscillator stands.
        let [(a, b), (c, d), (e, f)] = places[..] else { unreachable!() };
        let start = together(&[
            (GLIDER, [a - 200, a - 200 + b]),
            (SHIP, [d, 400 + c]),
            ("3o$o$bo!", [200 + e, 200 + e + 3 * f]),
            ("3o!", [2 * b, 2 * f]),
        ]);
        assert_skipping_equals_stepping(&start, Rule::LIFE, 20_001, Engine::Tiles);
    }

    #[test]
    fn a_skipped_run_equals_a_stepped_one_in_three_dimensions(
        blob in cells(vec![4, 4, 4], 30), (z, x) in (-3..6i64, -8..8i64),
    ) {
        let corner = blob.first().map_or(0, |cell| cell[0]);
        let glider = placed(BAYS_GLIDER, [corner + z, corner - 70, corner - 70 + x]);
        let start = Pattern::from_points(3, blob.iter().chain(&glider)).unwrap();
        assert_skipping_equals_stepping(&start, "B6/S567".parse().unwrap(), 901, Engine::Sparse);
    }

    #[test]
    fn a_whole_pattern_recurs_when_the_oracle_says(
        start in cells(vec![5, 5], 12),
        rule in prop_oneof![Just("B3/S23"), Just("B36/S125"), Just("B3678/S34678"), Just("B35/S236")],
    ) {
        let rule = rule.parse().unwrap();
        let found = fate(&Pattern::from_points(2, &start).unwrap(), 240, rule);
        match first_recurrence(&start, rule, 60) {
            Some((cycle, period)) => prop_assert_eq!((found.cycle, found.period), (cycle, Some(period))),
            None => prop_assert!(
                found.verdict == Verdict::Settles || found.cycle + found.period.unwrap_or(0) >= 60
            ),
        }
    }
}

#[test]
#[ignore = "needs Golly"]
fn ships_that_shed_sparks_are_proven() {
    // A Cordership leaves debris that fades well behind it, and goes 8 cells in 96 cycles.
    let folder = std::path::PathBuf::from(std::env::var_os("GOLLY_PATTERNS").unwrap());
    let bytes = std::fs::read(folder.join("Life/Spaceships/corderships.rle")).unwrap();
    let file = cubes::read(&bytes, &cubes::ReadOptions::new()).unwrap();
    let found = fate(&file.pattern, 4000, Rule::LIFE);
    assert_eq!(found.verdict, Verdict::Settles);
    let corderships = Vec::from_iter(found.escaping.iter().filter(|ship| ship.period == 96));
    assert!(!corderships.is_empty());
    assert!(corderships.iter().flat_map(|ship| &ship.shift).all(|step| step.abs() == 8));
}
