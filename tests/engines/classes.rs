use overcompute::cubes::{self, Engine, Pattern, Rule, Setup, Simulation};
use overcompute::limits::MAX_DIMS;
use overcompute::{BigUint, ErrorKind};
use proptest::prelude::*;

use crate::common::seeded;
use crate::cubes::{EXAMPLE, cells, rules, setup};

const GRID: &str = include_str!("../../inputs/cubes.txt");

fn grid() -> Pattern {
    GRID.parse().unwrap()
}

fn classes(dims: usize, cycles: u64) -> Setup {
    setup(Engine::Classes, dims, cycles, Rule::LIFE)
}

fn assert_equals_dense(start: &Pattern, dims: usize, cycles: u64, rule: Rule) {
    let [mut dense, mut classes] = [Engine::Dense, Engine::Classes].map(|engine| {
        let setup = setup(engine, dims, cycles, rule);
        Simulation::new(start, &setup).unwrap()
    });
    for cycle in 0..=cycles {
        dense.advance_to(cycle).unwrap();
        classes.advance_to(cycle).unwrap();
        assert!(classes.cells().unwrap() == dense.cells().unwrap(), "at cycle {cycle}");
        assert_eq!((classes.population(), classes.bounds()), (dense.population(), dense.bounds()));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn classes_equals_dense_cell_for_cell(
        start in cells(vec![4, 5], 14), rule in rules(14), dims in 2..=6usize,
    ) {
        let cycles = [20, 10, 6, 4, 3][dims - 2];
        assert_equals_dense(&Pattern::from_points(2, start).unwrap(), dims, cycles, rule);
    }

    #[test]
    fn classes_equals_dense_under_high_counts(start in cells(vec![3, 4], 9), rule in rules(250), dims in 5..=6usize) {
        assert_equals_dense(&Pattern::from_points(2, start).unwrap(), dims, 3, rule);
    }

    #[test]
    fn classes_equals_dense_on_rows_of_several_words(
        start in (55..135i64).prop_flat_map(|width| cells(vec![3, width], 150)), rule in rules(9),
    ) {
        assert_equals_dense(&Pattern::from_points(2, start).unwrap(), 4, 3, rule);
    }

    #[test]
    fn a_single_layer_keeps_its_place(start in cells(vec![1, 1, 4, 4], 10), rule in rules(9), dims in 4..=5usize) {
        assert_equals_dense(&Pattern::from_points(4, start).unwrap(), dims, 3, rule);
    }

    #[test]
    fn classes_equals_tally_in_population(
        start in cells(vec![4, 5], 14), rule in rules(12), dims in 7..=14usize, cycles in 3..=5u64,
    ) {
        let start = Pattern::from_points(2, start).unwrap();
        let solve = |engine| cubes::solve(&start, &setup(engine, dims, cycles, rule)).unwrap();
        prop_assert_eq!(solve(Engine::Classes), solve(Engine::Tally));
    }
}

/// By a separate program. `benches/engines/many_cycles.rs` checks the longer runs.
#[test]
fn many_cycles_give_the_known_populations() {
    let known: [(usize, u64, [u64; 2]); 6] = [
        (5, 26, [12_142_168, 12_625_880]),
        (6, 20, [41_450_208, 51_537_392]),
        (7, 14, [59_031_040, 85_321_056]),
        (8, 12, [190_928_640, 336_541_184]),
        (10, 10, [4_580_172_800, 11_558_646_528]),
        (12, 9, [11_102_401_413_120, 31_052_237_221_888]),
    ];
    for (dims, cycles, expected) in known {
        let solve = |start: &str| cubes::solve(&start.parse().unwrap(), &classes(dims, cycles));
        assert_eq!([EXAMPLE, GRID].map(solve), expected.map(|known| Ok(known.into())), "{dims}-D");
    }
}

#[test]
fn a_population_may_pass_128_bits() {
    // A blinker turns, and so does its copy at each of the 3^k points around the start's plane.
    let population = cubes::solve(&"###".parse().unwrap(), &classes(300, 1));
    assert_eq!(population, Ok(BigUint::from(3u8).pow(299)));
}

#[test]
fn a_still_life_stays_small_for_any_number_of_cycles() {
    let mut setup = classes(30, 2000);
    setup.max_memory = 16 << 10;
    let mut simulation = Simulation::new(&"##\n##".parse().unwrap(), &setup).unwrap();
    simulation.run().unwrap();
    assert_eq!(simulation.cells().unwrap().population(), 4);
}

#[test]
fn classes_needs_a_flat_start() {
    let solid = Pattern::from_points(3, [[0, 0, 0], [1, 0, 0]]).unwrap();
    let error = cubes::solve(&solid, &classes(4, 1)).unwrap_err();
    assert!(error.message().contains("flat start"), "{error}");
}

#[test]
fn a_run_that_cannot_fit_is_refused_long_before_it_runs_out() {
    for engine in [Some(Engine::Classes), None] {
        let mut setup = classes(10, 100);
        (setup.engine, setup.max_memory) = (engine, 8 << 30);
        let mut simulation = Simulation::new(&grid(), &setup).unwrap();
        let error = simulation.run().unwrap_err();
        let named: u64 = error.message().split(' ').nth(1).unwrap().parse().unwrap();
        assert!(simulation.cycle() < 10 && (21..30).contains(&named), "{error}");
        assert_eq!(simulation.engine(), Engine::Classes);
    }
}

#[test]
fn a_cycle_that_does_not_fit_leaves_the_cells_as_they_were() {
    for max_memory in [4 << 10, 20 << 10, 100 << 10] {
        let mut setup = classes(5, 30);
        setup.max_memory = max_memory;
        let mut simulation = Simulation::new(&grid(), &setup).unwrap();
        assert_eq!(simulation.run().unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(simulation.step().unwrap_err().kind(), ErrorKind::Limit);
        (setup.engine, setup.cycles, setup.max_memory) =
            (Some(Engine::Packed), simulation.cycle(), u64::MAX);
        let mut packed = Simulation::new(&grid(), &setup).unwrap();
        packed.run().unwrap();
        assert_eq!(
            (simulation.population(), simulation.bounds()),
            (packed.population(), packed.bounds())
        );
    }
}

#[test]
fn cells_that_are_too_many_to_unfold_are_refused() {
    for dims in [30, 200] {
        let mut simulation = Simulation::new(&grid(), &classes(dims, 1)).unwrap();
        simulation.run().unwrap();
        assert_eq!(simulation.cells().unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn auto_takes_classes_between_packed_and_tally() {
    let engine = |dims, cycles, needs_cells| {
        let mut setup = Setup::new(dims, cycles);
        (setup.needs_cells, setup.max_memory) = (needs_cells, 8 << 30);
        Simulation::new(&grid(), &setup).map(|simulation| simulation.engine())
    };
    for (dims, cycles) in [(5, 30), (8, 12), (14, 9), (20, 10)] {
        assert_eq!(engine(dims, cycles, false), Ok(Engine::Classes), "{dims}-D");
    }
    assert_eq!(
        [engine(3, 200, false), engine(20, 7, false)],
        [Engine::Packed, Engine::Tally].map(Ok)
    );
    assert_eq!(engine(20, 7, true), Ok(Engine::Classes));
    // It would run for long, only to find that the cells do not fit.
    assert!([60, MAX_DIMS].iter().all(|&dims| engine(dims, 6, true).is_err()));
}

#[test]
fn auto_chooses_for_each_of_a_list_of_dimensions_and_stays() {
    let solved = cubes::solve_each(&grid(), &Setup::new(2, 12), &[2, 5, 8], |run, _| run.run());
    let engines = Vec::from_iter(solved.answers.iter().map(|answer| answer.engine));
    assert_eq!(engines, [Engine::Packed, Engine::Classes, Engine::Classes]);
}
