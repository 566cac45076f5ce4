//! What is peculiar to `tiles`: the seams between tiles, rounds of several cycles, and tiles at rest.

use std::fs;
use std::process::Command;

use overcompute::cubes::{
    AutomatonFile, Engine, Format, Pattern, Rule, Setup, Simulation, generate,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::oracle::{self, Cells};
use crate::common::seeded;
use crate::cubes::{cells, rules, setup};
use crate::fate::{GLIDER, PENTADECATHLON, PULSAR, placed};

/// Runs in strides of these lengths, and holds the end of each equal to the oracle.
fn assert_tiles_follow_the_oracle(start: &Cells, rule: Rule, strides: &[u64]) {
    let (births, survivals) = (Vec::from_iter(rule.births()), Vec::from_iter(rule.survivals()));
    let setup = setup(Engine::Tiles, 2, strides.iter().sum(), rule);
    let mut simulation = Simulation::new(&Pattern::from_points(2, start).unwrap(), &setup).unwrap();
    let mut expected = start.clone();
    for &stride in strides {
        for _ in 0..stride {
            expected = oracle::cycle(&expected, &births, &survivals);
        }
        simulation.advance_to(simulation.cycle() + stride).unwrap();
        let cycle = simulation.cycle();
        assert_eq!(simulation.cells().unwrap().points().collect::<Cells>(), expected, "{cycle}");
        assert_eq!(simulation.population(), expected.len().into(), "{cycle}");
        assert_eq!(simulation.bounds(), oracle::bounds(&expected), "{cycle}");
    }
}

/// A place near the corner where four tiles meet, at the origin or very far from it.
fn near_a_corner() -> impl Strategy<Value = [i64; 2]> {
    let corner = prop_oneof![Just(0), Just(24 * 41_666_666_666_666_000i64), Just(-24 << 40)];
    (corner, -16..4i64, -16..4i64).prop_map(|(corner, y, x)| [corner + y, x - corner])
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn soups_under_any_rule_follow_the_oracle_over_the_seams(
        start in cells(vec![28, 28], 250), rule in rules(8), strides in vec(1..7u64, 4),
    ) {
        assert_tiles_follow_the_oracle(&start, rule, &strides);
    }

    #[test]
    fn oscillators_keep_going_on_edges_and_corners(
        body in prop_oneof![Just("3o!"), Just(PULSAR), Just(PENTADECATHLON)],
        at in near_a_corner(),
        strides in vec(1..14u64, 6),
    ) {
        assert_tiles_follow_the_oracle(&placed(body, at), Rule::LIFE, &strides);
    }

    #[test]
    fn a_glider_wakes_a_tile_that_has_long_been_at_rest(
        target in prop_oneof![Just("2o$2o!"), Just("3o!"), Just("b2o$o2bo$b2o!")],
        [y, x] in near_a_corner(),
        aside in -3..4i64,
        way in (prop_oneof![Just(1), Just(-1)], prop_oneof![Just(1), Just(-1)]),
        strides in vec(25..40u64, 8),
    ) {
        let glider = placed(GLIDER, [-40, -40 + aside]);
        let glider = glider.iter().map(|cell| vec![y + way.0 * cell[0], x + way.1 * cell[1]]);
        let start = placed(target, [y, x]).into_iter().chain(glider).collect();
        assert_tiles_follow_the_oracle(&start, Rule::LIFE, &strides);
    }
}

#[test]
fn what_is_at_rest_costs_nothing() {
    let start = generate::oscillators(&[600, 600], 0.01, 1, u64::MAX).unwrap();
    let work = |cycles| {
        let setup = setup(Engine::Tiles, 2, cycles, Rule::LIFE);
        let mut simulation = Simulation::new(&start, &setup).unwrap();
        simulation.run().unwrap();
        assert_eq!(simulation.cells().unwrap(), start);
        simulation.cells_touched()
    };
    assert_eq!(work(8), work(1_000_000));
}

#[test]
fn a_glider_frees_the_tiles_behind_it() {
    // It crosses 4,000 tiles, and there is room for fewer than 100.
    let mut setup = setup(Engine::Tiles, 2, 400_000, Rule::LIFE);
    setup.max_memory = 64 << 10;
    let at = |place| Pattern::from_points(2, placed(GLIDER, [place, place])).unwrap();
    let mut simulation = Simulation::new(&at(0), &setup).unwrap();
    simulation.run().unwrap();
    assert_eq!(simulation.cells().unwrap(), at(100_000));
}

#[test]
fn a_run_out_of_room_keeps_its_state() {
    let (start, replicator) = ("#".parse().unwrap(), "B1357/S1357".parse().unwrap());
    let mut tiles = setup(Engine::Tiles, 2, 10_000, replicator);
    tiles.max_memory = 64 << 10;
    let mut simulation = Simulation::new(&start, &tiles).unwrap();
    assert!(simulation.run().unwrap_err().message().contains("on the tiles engine needs at least"));
    let dense = setup(Engine::Dense, 2, simulation.cycle(), replicator);
    assert_eq!(Ok(simulation.population()), overcompute::cubes::solve(&start, &dense));
}

#[test]
fn a_large_soup_is_the_same_on_any_number_of_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let start = generate::soup(&[1900, 1900], 0.3, 3, u64::MAX).unwrap();
    let end = |engine, threads| {
        let mut setup = setup(engine, 2, 9, Rule::LIFE);
        setup.threads = threads;
        let mut simulation = Simulation::new(&start, &setup).unwrap();
        pool.install(|| simulation.run()).unwrap();
        simulation.cells().unwrap()
    };
    let expected = end(Engine::Packed, 1);
    for threads in [1, 2, 5] {
        assert!(end(Engine::Tiles, threads) == expected, "on {threads} threads");
    }
}

#[test]
#[ignore = "needs Golly"]
fn small_soups_agree_with_bgolly_cell_for_cell_after_20000_cycles() {
    let folder = tempfile::tempdir().unwrap();
    let shape = |pattern: Pattern| {
        let corner = Vec::from_iter(pattern.bounds().iter().map(|side| side.start));
        Vec::from_iter(pattern.points().map(|cell| [cell[0] - corner[0], cell[1] - corner[1]]))
    };
    for seed in 0..200 {
        let start = generate::soup(&[16, 16], 0.5, seed, u64::MAX).unwrap();
        let file = AutomatonFile::new(start.clone(), Default::default(), Format::Rle);
        fs::write(folder.path().join("start.rle"), file.to_bytes().unwrap()).unwrap();
        let arguments = "-q -q -a QuickLife -m 20000 -o end.rle start.rle".split(' ');
        let golly = Command::new("bgolly").args(arguments).current_dir(&folder).output().unwrap();
        assert!(golly.status.success(), "{golly:?}");
        let end = fs::read_to_string(folder.path().join("end.rle")).unwrap();
        let expected = shape(end.parse().unwrap());

        // `auto` is planned for longer, so that it skips wherever it can.
        for setup in [setup(Engine::Tiles, 2, 20_000, Rule::LIFE), Setup::new(2, 1_000_000_000)] {
            let mut simulation = Simulation::new(&start, &setup).unwrap();
            simulation.advance_to(20_000).unwrap();
            assert_eq!(shape(simulation.cells().unwrap()), expected, "seed {seed}, {setup:?}");
        }
    }
}

#[test]
fn a_long_line_is_refused_for_all_of_its_tiles_before_any_is_made() {
    // 100,000 tiles of 700 bytes.
    let line: Pattern = "x = 0, y = 0\n2400000o!".parse().unwrap();
    let mut setup = setup(Engine::Tiles, 2, 1, Rule::LIFE);
    setup.max_memory = 8 << 20;
    let error = Simulation::new(&line, &setup).unwrap_err();
    assert!(error.message().contains("at least 66.8 MiB"), "{error}");
}
