//! Every engine against the wide oracle and against bgolly, in each rule and world that it takes.

mod cases;
mod refusals;
mod stencil;

use overcompute::ErrorKind;
use overcompute::cubes::{Engine, Pattern, Setup, Simulation};
use overcompute::ndarray::{Array, ArrayD};
use proptest::prelude::*;

use self::cases::{Case, cases, laws, nearest, open, plain_worlds, round, twisted_worlds};
use crate::common::wide_oracle::{self, Neighbourhood, States, Universe};
use crate::common::{oracle, seeded};

const ANY_STATES: &[usize] = &[2, 2, 2, 3, 5, 256];

fn setup(automaton: &str, dims: usize, cycles: u64) -> Setup {
    let mut setup = Setup::new(dims, cycles);
    setup.rule = automaton.parse().unwrap();
    setup
}

/// A simulation on `auto`, and on each engine that takes the job, with and without its aids.
fn every_way(start: &Pattern, setup: &Setup) -> Vec<Simulation> {
    let mut setups = vec![setup.clone()];
    setups[0].needs_cells = true;
    for &engine in Engine::ALL {
        let mut setup = setup.clone();
        setup.engine = Some(engine);
        match Simulation::new(start, &setup) {
            Err(error) if error.kind() == ErrorKind::Setup && engine != Engine::Stencil => continue,
            _ => setups.push(setup.clone()),
        }
        if engine.folds() {
            setup.fold = false;
            setups.push(setup);
        }
    }
    setups.iter().map(|setup| Simulation::new(start, setup).unwrap()).collect()
}

/// The last `dims` coordinates of the cells, as a pattern.
fn pattern(cells: &States, dims: usize) -> Pattern {
    let own = |cell: &Vec<i64>| cell[cell.len() - dims..].to_vec();
    let bounds = oracle::bounds(&cells.keys().map(own).collect())
        .unwrap_or(overcompute::cubes::Bounds::empty(dims));
    let origin: Vec<i64> = bounds.iter().map(|side| side.start).collect();
    let mut array = ArrayD::zeros(bounds.shape());
    for (cell, &state) in cells {
        let index: Vec<_> =
            own(cell).iter().zip(&origin).map(|(at, from)| (at - from) as usize).collect();
        array[&index[..]] = state;
    }
    Pattern::from_states(&array, &origin).unwrap()
}

/// The oracle's cells from cycle 0 on, for as many cycles as it can afford, and at least one.
fn expected(case: &Case, most_cycles: usize) -> Vec<States> {
    const MOST_LOOKS: usize = 250_000;
    let Case { law, world, .. } = case;
    let background = law.background(case.dims(), case.first_cycle);
    let mut now = Universe { cells: case.start.clone(), background };
    let (mut history, mut looks) = (vec![now.cells.clone()], 0);
    while history.len() <= most_cycles && looks < MOST_LOOKS {
        let sides = world.in_reach(&now.cells, law.range).into_iter().map(Iterator::count);
        looks += sides.product::<usize>() * law.offsets(case.dims()).len();
        now = wide_oracle::cycle(law, world, &now);
        history.push(now.cells.clone());
    }
    history
}

fn assert_all_follow_the_oracle(case: &Case, most_cycles: usize) {
    let history = expected(case, most_cycles);
    let (start, last) = (pattern(&case.start, case.own_dims), history.len() - 1);
    let mut setup = setup(&case.spelling(), case.dims(), last as u64);
    setup.first_cycle = case.first_cycle;
    for stride in [1, 3, last] {
        for mut simulation in every_way(&start, &setup) {
            for cycle in (0..last).step_by(stride).chain([last]) {
                simulation.advance_to(cycle as u64).unwrap();
                let (expected, engine) = (&history[cycle], simulation.engine());
                let place =
                    format!("{} on {engine}, at cycle {cycle} by {stride}", case.spelling());
                assert_eq!(simulation.population(), expected.len().into(), "{place}");
                if engine.has_cells() {
                    let cells = simulation.cells().unwrap();
                    assert_eq!(
                        &cells.points().zip(cells.states()).collect::<States>(),
                        expected,
                        "{place}"
                    );
                    let bounds = oracle::bounds(&expected.keys().cloned().collect());
                    assert_eq!(simulation.bounds(), bounds, "{place}");
                }
            }
        }
    }
}

/// Life-like rules on tori and within walls, which the tuned engines take too.
fn life_like(dims: usize, most_side: i64) -> impl Strategy<Value = Case> {
    cases(laws(dims, Just(Neighbourhood::Box), 1..=1, &[2], false), plain_worlds(dims, most_side))
}

fn wide(dims: usize, most_range: i64, most_side: i64) -> impl Strategy<Value = Case> {
    cases(laws(dims, round(), 1..=most_range, ANY_STATES, true), plain_worlds(dims, most_side))
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn life_like_rules_within_edges(case in prop_oneof![life_like(2, 12), life_like(3, 5), life_like(4, 3)]) {
        assert_all_follow_the_oracle(&case, 12);
    }

    #[test]
    fn two_states_and_range_one_on_the_open_plane(
        case in cases(laws(2, nearest(), 1..=1, &[2], true), open(2)),
    ) {
        assert_all_follow_the_oracle(&case, 12);
    }

    #[test]
    fn range_one_on_planes_joined_in_every_way(
        case in cases(
            laws(2, nearest(), 1..=1, ANY_STATES, true),
            prop_oneof![1 => plain_worlds(2, 9), 3 => twisted_worlds()],
        ),
    ) {
        assert_all_follow_the_oracle(&case, 8);
    }

    #[test]
    fn wide_ranges_on_planes(case in wide(2, 10, 14)) {
        assert_all_follow_the_oracle(&case, 6);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn every_family_in_three_dimensions(case in wide(3, 3, 5)) {
        assert_all_follow_the_oracle(&case, 5);
    }

    #[test]
    fn every_family_in_four_dimensions(case in prop_oneof![3 => wide(4, 1, 3), 1 => wide(4, 2, 2)]) {
        assert_all_follow_the_oracle(&case, 4);
    }
}

#[test]
fn one_pattern_has_bgollys_populations_under_every_family() {
    let rows = ["##.#..##", ".###.#..", "#..##.##", "..##...#", "###.#.##", ".#...###"];
    let cells = Array::from_shape_fn((6, 8), |(y, x)| u8::from(rows[y].as_bytes()[x] == b'#'));
    let start = Pattern::from_states(&cells, &[-3, -4]).unwrap();
    let table = include_str!("bgolly.tsv").lines().filter(|line| !line.starts_with('#')).skip(1);
    let table: Vec<Vec<&str>> = table.map(|row| row.split('\t').collect()).collect();
    assert_eq!(table.len(), 31);
    for row in table {
        for mut simulation in every_way(&start, &setup(row[0], 2, 40)) {
            for (cycle, population) in [1, 7, 40].into_iter().zip(&row[1..]) {
                simulation.advance_to(cycle).unwrap();
                let engine = simulation.engine();
                assert_eq!(&simulation.population().to_string(), population, "{row:?} on {engine}");
            }
        }
    }
}
