//! What is peculiar to `packed` within edges, and to `tiles` under a table. `stencil`, which shares
//! no code with either and is itself held to the oracle, gives the answers.

use overcompute::cubes::{Automaton, Edge, Engine, Pattern, Setup, Simulation, Space, generate};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::common::seeded;
use crate::cubes::rules;
use crate::fate::{GLIDER, placed};

fn setup(engine: Option<Engine>, dims: usize, cycles: u64, automaton: &Automaton) -> Setup {
    let mut setup = Setup::new(dims, cycles);
    (setup.engine, setup.rule) = (engine, automaton.clone());
    setup
}

fn end(start: &Pattern, setup: &Setup) -> Simulation {
    let mut simulation = Simulation::new(start, setup).unwrap();
    simulation.run().unwrap();
    simulation
}

/// Runs in strides of these lengths, and holds the end of each equal to `stencil`'s.
fn assert_follows_stencil(start: &Pattern, setup: &Setup, strides: &[u64]) {
    let mut plain = setup.clone();
    plain.engine = Some(Engine::Stencil);
    let [mut tuned, mut plain] =
        [setup, &plain].map(|setup| Simulation::new(start, setup).unwrap());
    for stride in strides {
        let cycle = tuned.cycle() + stride;
        tuned.advance_to(cycle).and(plain.advance_to(cycle)).unwrap();
        assert!(tuned.cells().unwrap() == plain.cells().unwrap(), "cycle {cycle} of {setup:?}");
        assert_eq!(tuned.population(), plain.population(), "cycle {cycle} of {setup:?}");
        assert_eq!(tuned.bounds(), plain.bounds(), "cycle {cycle} of {setup:?}");
    }
}

/// A torus or a walled world with sides from these, x first, under a Life-like rule. 0 is open.
fn worlds(sides: &[&'static [u32]], most: u8) -> impl Strategy<Value = Automaton> + use<> {
    let sides: Vec<_> = sides.iter().map(|&sides| select(sides)).collect();
    (rules(most), select(&["T", "P"][..]), sides).prop_map(|(rule, kind, sides)| {
        let sides: Vec<String> = sides.iter().map(u32::to_string).collect();
        let world: Automaton = format!("B3/S23:{kind}{}", sides.join(",")).parse().unwrap();
        Automaton::from(rule).with_space(world.space().clone())
    })
}

/// A soup of `dims` axes that fills the world, and 3 cells of each axis that is open.
fn filling(automaton: &Automaton, dims: usize, seed: u64) -> Pattern {
    let axes = (0..dims).map(|axis| automaton.space().axis(dims, axis).cells().unwrap_or(0..3));
    let (corner, shape): (Vec<i64>, Vec<usize>) =
        axes.map(|axis| (axis.start, axis.count())).unzip();
    let soup = generate::soup(&shape, 0.3, seed, u64::MAX).unwrap();
    let moved = |point: Vec<i64>| point.iter().zip(&corner).map(|(at, by)| at + by).collect();
    Pattern::from_points(dims, soup.points().map(moved).collect::<Vec<Vec<i64>>>()).unwrap()
}

/// With their border of two, these end on both sides of the end of a word.
const WIDTHS: &[u32] = &[0, 1, 2, 3, 7, 61, 62, 63, 64, 65, 126, 127, 128];
const SHORT: &[u32] = &[0, 1, 2, 3, 4, 5];

/// Any table at all, with birth on 0 in half of them.
fn tables() -> impl Strategy<Value = String> {
    "MAP[A-Za-z0-9+/]{85}A"
}

/// A rule that counts the `most` neighbours of the shape that `suffix` names.
fn counting(suffix: &'static str, most: usize) -> impl Strategy<Value = String> {
    let counts = || subsequence(Vec::from_iter('0'..='8')[..=most].to_vec(), 0..=most);
    (counts(), counts()).prop_map(move |(births, stays)| {
        format!("B{}/S{}{suffix}", String::from_iter(births), String::from_iter(stays))
    })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn packed_keeps_to_the_edges_of_a_plane(
        world in worlds(&[WIDTHS, &[0, 1, 2, 3, 6, 70]], 8), seed: u64, strides in vec(1..20u64, 4),
    ) {
        let setup = setup(Some(Engine::Packed), 2, 100, &world);
        assert_follows_stencil(&filling(&world, 2, seed), &setup, &strides);
    }

    #[test]
    fn packed_keeps_to_the_edges_of_outer_axes(
        world in worlds(&[WIDTHS, SHORT, SHORT, SHORT], 30),
        own in 2..=4usize,
        seed: u64,
    ) {
        let setup = setup(Some(Engine::Packed), 4, 3, &world);
        assert_follows_stencil(&filling(&world, own, seed), &setup, &[0, 1, 1, 1]);
    }

    #[test]
    fn added_axes_fold_beside_those_with_edges(
        world in worlds(&[&[0, 2, 5], SHORT, SHORT], 20), dims in 4..=6usize, seed: u64,
    ) {
        let setup = setup(Some(Engine::Packed), dims, 2, &world);
        assert_follows_stencil(&filling(&world, 3, seed), &setup, &[1, 1]);
    }

    #[test]
    fn tiles_takes_any_table_over_the_seams(
        rule in prop_oneof![tables(), counting("V", 4), counting("H", 6), counting("", 8)],
        seed: u64,
        strides in vec(1..7u64, 5),
        first_cycle in 0..2u64,
    ) {
        let mut setup = setup(Some(Engine::Tiles), 2, 30, &rule.parse().unwrap());
        setup.first_cycle = first_cycle;
        let start = generate::soup(&[30, 50], 0.3, seed, u64::MAX).unwrap();
        assert_follows_stencil(&start, &setup, &strides);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_plane_fills_up_to_edges_that_began_out_of_reach(
        world in worlds(&[&[0, 75, 126, 150], &[0, 80, 141]], 8), strides in vec(15..35u64, 4),
    ) {
        let start = Pattern::from_points(2, placed("b2o$2o$bo!", [-3, 1])).unwrap();
        assert_follows_stencil(&start, &setup(Some(Engine::Packed), 2, 140, &world), &strides);
    }

    #[test]
    fn outer_axes_fill_up_to_edges_that_began_out_of_reach(
        world in worlds(&[&[4], &[0, 3], &[19, 24, 35]], 12), planned in select(&[1, 24][..]),
    ) {
        let setup = setup(Some(Engine::Packed), 3, planned, &world);
        assert_follows_stencil(&filling(&world, 2, 1), &setup, &[3; 8]);
    }
}

#[test]
fn a_glider_comes_round_a_torus() {
    // It moves a cell along both axes in four cycles, and 600 is a multiple of both sides.
    let torus = "B3/S23:T200,150".parse().unwrap();
    let start = Pattern::from_points(2, placed(GLIDER, [0, 0])).unwrap();
    let after = |cycles| end(&start, &setup(Some(Engine::Packed), 2, cycles, &torus)).cells();
    assert_ne!(after(4 * 300).unwrap(), start);
    assert_eq!(after(4 * 600).unwrap(), start);
}

#[test]
fn a_vast_world_takes_memory_only_where_life_can_reach() {
    let at = |place| Pattern::from_points(2, placed(GLIDER, [place, place])).unwrap();
    for world in ["B3/S23:T2000000000,2000000000", "B3/S23:P2000000000,2000000000"] {
        let mut setup = setup(Some(Engine::Packed), 2, 400, &world.parse().unwrap());
        setup.max_memory = 1 << 20;
        assert_eq!(end(&at(0), &setup).cells().unwrap(), at(100));
    }
}

#[test]
fn a_world_of_side_1_is_quick_in_any_dimension() {
    // On a torus, the one cell is each of its own 3^D − 1 neighbours. Between walls, it has none.
    for (edge, population) in [(Edge::Wrap, 0u8), (Edge::Dead, 1)] {
        let world = Space::framed(&vec![0..1; 100_000], edge).unwrap();
        let automaton = "B3/S0".parse::<Automaton>().unwrap().with_space(world);
        let setup = setup(Some(Engine::Packed), 100_000, 1, &automaton);
        assert_eq!(end(&"#".parse().unwrap(), &setup).population(), population.into());
    }
}

#[test]
fn each_axis_of_one_layer_triples_the_totals_on_a_torus_and_adds_nothing_between_walls() {
    for world in [
        "B81/S80,107:T16,15,1,1,1",
        "B45,54,63/S44,53,62:T16,15,3,1,1",
        "B27,36,45/S26,35,44:T16,15,0,1,1",
        "B108,135/S107,134:T16,15,2,1,1,1",
        "B5,6/S4..7:P16,15,1,1,3,1,1",
    ] {
        let world: Automaton = world.parse().unwrap();
        let dims = world.space().dims();
        let (start, setup) =
            (filling(&world, dims, 3), setup(Some(Engine::Packed), dims, 3, &world));
        assert_follows_stencil(&start, &setup, &[1, 2]);
        assert_ne!(end(&start, &setup).population(), 0u8.into(), "{world}");
    }
}

#[test]
fn large_worlds_and_tables_are_the_same_on_any_number_of_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let soup = generate::soup(&[1400, 1400], 0.3, 3, u64::MAX).unwrap();
    let mut jobs = vec![(Engine::Tiles, soup, "B3/S2-i34q".parse().unwrap())];
    // Threads share the first two by parts of each plane, and the others by layers.
    for world in ["T2100,2000", "T300,200,40", "T5,5,7000", "P5,5,7000"] {
        let world: Automaton = format!("B35/S23567:{world}").parse().unwrap();
        jobs.push((Engine::Packed, filling(&world, world.space().dims(), 3), world));
    }
    for (engine, start, automaton) in jobs {
        let cells = |engine, threads| {
            let mut setup = setup(Some(engine), start.dims(), 5, &automaton);
            setup.threads = threads;
            pool.install(|| end(&start, &setup).cells().unwrap())
        };
        let expected = cells(Engine::Stencil, 1);
        assert!(expected.population() > 0);
        for threads in [2, 5] {
            assert!(cells(engine, threads) == expected, "{automaton} on {threads} threads");
        }
    }
}

#[test]
fn auto_takes_the_tuned_engines_where_they_win() {
    let engine = |start: &Pattern, automaton: &Automaton| {
        let setup = setup(None, start.dims(), 1000, automaton);
        Simulation::new(start, &setup).unwrap().engine()
    };
    for world in ["B3/S23:T512,512", "B36/S23:P512,512", "B3/S23:T64,64,64"] {
        let world: Automaton = world.parse().unwrap();
        assert_eq!(engine(&filling(&world, world.space().dims(), 1), &world), Engine::Packed);
    }
    let soup = generate::soup(&[512, 512], 0.35, 1, u64::MAX).unwrap();
    for rule in ["B3/S2-i34q", "B13/S012V", "B2/S34H", "B03/S23"] {
        assert_eq!(engine(&soup, &rule.parse().unwrap()), Engine::Tiles, "{rule}");
    }
}
