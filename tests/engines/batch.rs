//! Each world of a batch against the same world run alone, and the arrays that patterns go into and out of.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use overcompute::array::Border;
use overcompute::cubes::{
    self, Batch, Edge, Pattern, ReadOptions, Rule, Setup, Simulation, Space, dense, generate,
};
use overcompute::grid::Grid;
use overcompute::ndarray::{Array3, ArrayD, ArrayViewD, Axis, Dimension, array};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;
use crate::common::wide_oracle::{self, Law, Neighbourhood, Universe, World};

fn soups(shape: &[usize], seed: u64) -> ArrayD<u8> {
    let frame: Vec<_> = shape.iter().map(|&side| 0..side as i64).collect();
    generate::soup(shape, 0.35, seed, u64::MAX).unwrap().to_states_in(&frame).unwrap()
}

fn setup(rule: &str, dims: usize, cycles: u64) -> Setup {
    let mut setup = Setup::new(dims, cycles);
    setup.rule = rule.parse().unwrap();
    setup
}

fn alone(world: ArrayViewD<'_, u8>, edge: Edge, setup: &Setup) -> ArrayD<u8> {
    let frame: Vec<_> = world.shape().iter().map(|&side| 0..side as i64).collect();
    let mut setup = setup.clone();
    setup.rule = setup.rule.with_space(Space::framed(&frame, edge).unwrap());
    let mut simulation = Simulation::new(&Pattern::from_array(&world).unwrap(), &setup).unwrap();
    simulation.run().unwrap();
    simulation.to_states().unwrap()
}

/// The same by the plain loops, for a Life-like rule.
fn by_oracle(start: ArrayViewD<'_, u8>, edge: Edge, rule: Rule, cycles: u64) -> ArrayD<u8> {
    let single = |count: u8| count.into()..=count.into();
    let (births, survivals) =
        (rule.births().map(single).collect(), rule.survivals().map(single).collect());
    let law = Law { neighbourhood: Neighbourhood::Box, range: 1, states: 2, births, survivals };
    let sides = start.shape().iter().map(|&side| Some(0..side as i64)).collect();
    let edge = if edge == Edge::Wrap { wide_oracle::Edge::Torus } else { wide_oracle::Edge::Wall };
    let point = |index: &[usize]| Vec::from_iter(index.iter().map(|&at| at as i64));
    let live = start.indexed_iter().filter(|&(_, &cell)| cell == 1);
    let first = Universe {
        cells: live.map(|(index, _)| (point(index.slice()), 1)).collect(),
        background: 0,
    };
    let world = World { sides, edge };
    let last = (0..cycles).fold(first, |now, _| wide_oracle::cycle(&law, &world, &now));
    ArrayD::from_shape_fn(start.shape(), |index| {
        last.cells.contains_key(&point(index.slice())).into()
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_world_of_a_batch_is_that_world_run_alone(
        worlds in prop::sample::select(vec![1usize, 31, 32, 63, 64, 65, 257, 513]),
        sides in prop_oneof![vec(1..12usize, 2), vec(1..5usize, 3), vec(1..4usize, 4)],
        // One for each width of total, and some that are not Life-like.
        rule in prop::sample::select(vec![
            "B3/S23", "B36/S23", "R1,C2,S3-8,B2-5,NM", "R1,C2,S5-17,B3-9,NM", "R1,C2,S2-40,B4-33,NM", "B1/S",
            "345/2/4", "B2/S13V", "B013/S2", "R2,C3,S2-7,B3-6,NM", "R3,C2,S2-7,B3-6,NN",
        ]),
        edge in prop::sample::select(vec![Edge::Wrap, Edge::Dead]),
        cycles in 0..4u64,
        threads in 1..=2usize,
        seed: u64,
    ) {
        let start = soups(&[&[worlds][..], &sides].concat(), seed);
        let mut setup = setup(rule, sides.len(), cycles);
        setup.threads = threads;
        let mut batch = Batch::new(&start, edge, &setup).unwrap();
        assert!(worlds < 32 || batch.is_in_bits() == setup.rule.as_rule().is_some());
        batch.run().unwrap();
        for (index, end) in batch.worlds().outer_iter().enumerate() {
            assert_eq!(end, alone(start.index_axis(Axis(0), index), edge, &setup), "world {index}");
        }
        let populations = batch.worlds().outer_iter().map(|world| world.mapv(|cell| u64::from(cell != 0)).sum()).collect::<Vec<_>>();
        assert_eq!(batch.populations().to_vec(), populations);
        if let Some(rule) = setup.rule.as_rule() {
            let expected = by_oracle(start.index_axis(Axis(0), worlds - 1), edge, rule, cycles);
            assert_eq!(batch.worlds().index_axis(Axis(0), worlds - 1), expected);
        }
    }
}

/// Some of these worlds settle early, and some hold a glider or stay chaotic for a long time.
#[test]
fn a_batch_skips_the_cycles_of_worlds_that_repeat() {
    for (rule, side, cycles) in [
        ("B3/S23", 7, 999_999_937),
        ("B3/S23", 48, 1_000_003),
        ("B013/S2", 5, 1_000_001),
        ("345/2/4", 6, 999_999_937),
        ("B2/S34H", 7, 1_000_001),
    ] {
        let (start, setup) = (soups(&[40, side, side], 5), setup(rule, 2, cycles));
        let mut batch = Batch::new(&start, Edge::Wrap, &setup).unwrap();
        batch.run().unwrap();
        for (end, start) in batch.worlds().outer_iter().zip(start.outer_iter()) {
            assert_eq!(end, alone(start, Edge::Wrap, &setup), "{rule} at side {side}");
        }
    }
}

#[test]
fn a_batch_stops_as_soon_as_it_is_asked_to() {
    for (worlds, rule) in [(1, "B3/S23"), (300, "B3/S23"), (300, "345/2/4")] {
        let mut setup = setup(rule, 2, 1000);
        setup.threads = 1;
        let batch = Batch::new(soups(&[worlds, 40, 40], 1), Edge::Wrap, &setup).unwrap();
        let asked = AtomicU32::new(0);
        let stopped = batch.advance_unless(1000, || asked.fetch_add(1, Relaxed) >= 2).unwrap();
        assert_eq!((stopped.is_none(), asked.into_inner()), (true, 3));
    }
}

#[test]
fn several_advances_come_to_what_one_run_does() {
    // Under birth on 0 it matters whether an advance starts at an odd cycle.
    let (start, setup) = (soups(&[40, 3, 5], 1), setup("B013/S2", 2, 10));
    let mut whole = Batch::new(start, Edge::Wrap, &setup).unwrap();
    let mut advanced = whole.clone();
    whole.run().unwrap();
    [3, 2, 10].into_iter().try_for_each(|cycle| advanced.advance_to(cycle)).unwrap();
    assert_eq!((advanced.cycle(), advanced.worlds()), (10, whole.worlds()));
}

#[test]
fn a_batch_takes_any_memory_order_and_no_worlds_at_all() {
    let start = soups(&[5, 6, 40], 2);
    let mut batch = Batch::new(start.t(), Edge::Dead, &Setup::new(2, 3)).unwrap();
    batch.run().unwrap();
    let expected = by_oracle(start.t().index_axis(Axis(0), 7), Edge::Dead, Rule::LIFE, 3);
    assert_eq!(batch.worlds().index_axis(Axis(0), 7), expected);

    let mut none = Batch::new(Array3::zeros((0, 4, 4)), Edge::Wrap, &Setup::new(2, 3)).unwrap();
    none.run().unwrap();
    assert_eq!(none.populations().len(), 0);
}

#[test]
fn a_batch_that_means_nothing_is_refused() {
    for (shape, state, edge, rule, cause) in [
        (vec![4, 4], 1, Edge::Wrap, "Life", "an axis for its worlds and 2 for their cells"),
        (vec![2, 0, 4], 1, Edge::Wrap, "Life", "at least one cell along each axis"),
        (vec![40, 4, 4], 2, Edge::Wrap, "Life", "a cell in state 2"),
        (vec![2, 4, 4], 1, Edge::Open, "Life", "need an edge"),
        (vec![2, 4, 4], 1, Edge::Wrap, "Life:T4,4", "names no world"),
    ] {
        let error =
            Batch::new(ArrayD::from_elem(shape, state), edge, &setup(rule, 2, 1)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_pattern_goes_into_dense_and_a_grid_and_comes_back() {
    let row: Pattern = "###".parse().unwrap();
    let turned = Pattern::from_array(&dense::step(&row.to_states().unwrap(), &Rule::LIFE)).unwrap();
    assert_eq!((turned.to_string(), &turned.bounds()[..]), ("#\n#\n#\n".into(), &[0..3, 2..3][..]));
    let grid = Grid::new(row.to_array().unwrap(), Border::Wrap);
    assert_eq!(Pattern::from_array(&grid.cells()), Ok(row));
}

#[test]
fn a_file_gives_its_frame_and_a_bounded_world_its_whole_array() {
    let read = |text: &str| cubes::read(text.as_bytes(), &ReadOptions::new()).unwrap();
    assert_eq!(read("...\n.#.").to_states().unwrap(), array![[0, 0, 0], [0, 1, 0]].into_dyn());
    let file = read("x = 3, y = 1, rule = B3/S23:P3,5\n3o!");
    let mut life = file.simulation(1).unwrap();
    assert_eq!(life.to_states(), file.to_states());
    life.run().unwrap();
    let column = array![[0, 0, 0], [0, 1, 0], [0, 1, 0], [0, 1, 0], [0, 0, 0]];
    assert_eq!(life.to_states().unwrap(), column.into_dyn());
}

#[test]
fn a_frame_that_does_not_hold_the_pattern_is_an_error() {
    let pattern: Pattern = ".#".parse().unwrap();
    for frame in [&[0..1, 0..1][..], &[1..2, 0..1, 0..2], &[0..1, i64::MIN..i64::MAX], &[]] {
        assert!(pattern.to_states_in(frame).is_err(), "{frame:?}");
    }
}

#[test]
fn a_printed_pattern_is_read_back_as_the_same_cells() {
    for shape in [&[7, 9][..], &[3, 4, 5], &[2, 2, 3, 3]] {
        let pattern = Pattern::from_array(&soups(shape, 3)).unwrap();
        assert_eq!(
            pattern.to_string().parse::<Pattern>().unwrap().to_states(),
            pattern.to_states()
        );
    }
    assert_eq!(Pattern::from_array(&array![[1u8, 0, 2]]).unwrap().to_string(), "#.2\n");
    assert_eq!(Pattern::from_array(&array![[false]]).unwrap().to_string(), "");
}
