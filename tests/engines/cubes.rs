use overcompute::cubes::{self, Engine, Pattern, Rule, Setup, Simulation, generate};
use overcompute::ndarray::Array3;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::common::oracle::{self, Cells};
use crate::common::seeded;

pub const EXAMPLE: &str = ".#.\n..#\n###";

/// The example after 6 cycles. 3 and 4 are the puzzle's, 5 to 15 were published by Justin Le, 16 to
/// 30 come from Michal Marsalek's solver, and the rest from separate NumPy programs.
pub const POPULATIONS: &[(usize, &str)] = &[
    (2, "5"),
    (3, "112"),
    (4, "848"),
    (5, "5760"),
    (6, "35936"),
    (7, "178720"),
    (8, "900288"),
    (9, "4333056"),
    (10, "20251648"),
    (11, "93113856"),
    (12, "424842240"),
    (13, "1932496896"),
    (14, "8778178560"),
    (15, "39814275072"),
    (16, "180159365120"),
    (17, "812553338880"),
    (18, "3650118746112"),
    (19, "16324153966592"),
    (20, "72668282093568"),
    (21, "322000458350592"),
    (22, "1420457095987200"),
    (30, "178561635755646517248"),
    (40, "340237074283468428587040768"),
    (60, "860093590022699708612697304725631008768"),
    (100, "2937984913044265158151815444971752406766841611196142177556103168"),
];

pub fn setup(engine: Engine, dims: usize, cycles: u64, rule: Rule) -> Setup {
    let mut setup = Setup::new(dims, cycles);
    (setup.engine, setup.rule) = (Some(engine), rule.into());
    setup
}

/// Every way to run with cells: each engine, `auto`, and `packed` without each of its aids.
fn variants(start: &Pattern, dims: usize, cycles: u64, rule: Rule) -> Vec<Setup> {
    let engines = Engine::ALL.iter().filter(|engine| engine.has_cells());
    let mut all: Vec<Setup> = engines.map(|&engine| setup(engine, dims, cycles, rule)).collect();
    all.retain(|setup| setup.engine.unwrap().suits(start, setup));
    let changes: [fn(&mut Setup); 3] = [
        |setup| setup.fold = false,
        // Stepping beyond the planned cycles makes the engines move to a new frame.
        |setup| (setup.engine, setup.cycles) = (Some(Engine::Sparse), 1),
        |setup| (setup.engine, setup.needs_cells) = (None, true),
    ];
    for change in changes {
        all.push(setup(Engine::Packed, dims, cycles, rule));
        change(all.last_mut().unwrap());
    }
    all.push(setup(Engine::Packed, dims, 1, rule));
    all
}

fn assert_all_follow_the_oracle(own: usize, start: &Cells, dims: usize, cycles: u64, rule: Rule) {
    let pattern = Pattern::from_points(own, start).unwrap();
    let (births, survivals): (Vec<u8>, Vec<u8>) =
        (rule.births().collect(), rule.survivals().collect());
    let states = std::iter::successors(Some(oracle::lift(start, dims)), |cells| {
        Some(oracle::cycle(cells, &births, &survivals))
    });
    let states: Vec<Cells> = states.take(cycles as usize + 1).collect();
    for setup in variants(&pattern, dims, cycles, rule) {
        let mut simulation = Simulation::new(&pattern, &setup).unwrap();
        for (cycle, expected) in states.iter().enumerate() {
            if cycle > 0 {
                simulation.step().unwrap();
            }
            let cells: Cells = simulation.cells().unwrap().points().collect();
            assert_eq!(&cells, expected, "cycle {cycle} of {setup:?}");
            assert_eq!(simulation.bounds(), oracle::bounds(expected), "cycle {cycle} of {setup:?}");
            assert_eq!(
                simulation.population(),
                expected.len().into(),
                "cycle {cycle} of {setup:?}"
            );
        }
    }
}

/// B3/S23, or any rule with counts up to `most` and a birth low enough for something to happen.
pub fn rules(most: u8) -> impl Strategy<Value = Rule> + Clone {
    let any = (1..=4u8, vec(1..=most, 0..6), vec(0..=most, 0..8));
    let any =
        any.prop_map(|(low, births, stays)| Rule::new(births.into_iter().chain([low]), stays));
    prop_oneof![1 => Just(Rule::LIFE), 2 => any.prop_map(Result::unwrap)]
}

/// Up to `most` cells in a box with these sides, somewhere around the origin.
pub fn cells(sides: Vec<i64>, most: usize) -> impl Strategy<Value = Cells> {
    let point: Vec<_> = sides.iter().map(|&side| 0..side).collect();
    (btree_set(point, 0..=most), -70..70i64).prop_map(|(cells, offset)| {
        cells.into_iter().map(|cell| cell.iter().map(|at| at + offset).collect()).collect()
    })
}

/// Grids whose widths, with and without a margin, fall on both sides of 64 and 128.
fn wide_grids() -> impl Strategy<Value = Cells> {
    let width = prop_oneof![1..12i64, 50..70i64, 114..134i64];
    (1..5i64, width).prop_flat_map(|(rows, width)| {
        vec(prop::bool::weighted(0.4), (rows * width) as usize).prop_map(move |alive| {
            let is_live = |&i: &i64| alive[i as usize] || i == 0 || i == width - 1;
            (0..rows * width).filter(is_live).map(|i| vec![i / width, i % width]).collect()
        })
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn planes_of_any_width_follow_the_oracle(start in wide_grids(), rule in rules(9), cycles in 0..7u64) {
        assert_all_follow_the_oracle(2, &start, 2, cycles, rule);
    }

    #[test]
    fn wide_grids_in_three_dimensions_follow_the_oracle(start in wide_grids(), rule in rules(27)) {
        assert_all_follow_the_oracle(2, &start, 3, 2, rule);
    }

    #[test]
    fn the_plain_steps_follow_the_oracle_at_a_fixed_rank(start in cells(vec![3, 4, 5], 30), rule in rules(27)) {
        let (births, survivals) = (Vec::from_iter(rule.births()), Vec::from_iter(rule.survivals()));
        let expected = oracle::cycle(&start, &births, &survivals);

        let live = start.iter().map(|cell| [cell[0], cell[1], cell[2]]).collect();
        let by_hash: Cells = cubes::hash::step(&live, &rule).into_iter().map(Vec::from).collect();
        prop_assert_eq!(&by_hash, &expected);

        let pattern = Pattern::from_points(3, &start).unwrap();
        let state: Array3<u8> = pattern.to_states().unwrap().into_dimensionality().unwrap();
        let next: Array3<u8> = cubes::dense::step(&state, &rule);
        let origin = Vec::from_iter(pattern.bounds().iter().map(|side| side.start - 1));
        let by_dense: Cells = Pattern::from_states(&next, &origin).unwrap().points().collect();
        prop_assert_eq!(&by_dense, &expected);
    }

    #[test]
    fn solid_starts_follow_the_oracle(start in cells(vec![4, 5, 6], 60), rule in rules(40), dims in 3..=4usize) {
        assert_all_follow_the_oracle(3, &start, dims, 2, rule);
    }

    #[test]
    fn a_start_that_is_flat_along_a_middle_axis_follows_the_oracle(
        start in cells(vec![3, 1, 3, 3], 14), rule in rules(14),
    ) {
        assert_all_follow_the_oracle(4, &start, 4, 2, rule);
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn long_runs_follow_the_oracle_through_trims(start in cells(vec![9, 9], 40), rule in rules(8)) {
        assert_all_follow_the_oracle(2, &start, 2, 36, rule);
    }

    #[test]
    fn five_dimensions_follow_the_oracle(start in cells(vec![3, 3], 7), rule in rules(120)) {
        assert_all_follow_the_oracle(2, &start, 5, 2, rule);
    }
}

#[test]
fn each_engine_gives_the_known_populations() {
    let start = EXAMPLE.parse().unwrap();
    for (engine, most) in [
        (Engine::Sparse, 5),
        (Engine::Dense, 6),
        (Engine::Packed, 8),
        (Engine::Classes, 18),
        (Engine::Tally, 100),
    ] {
        for &(dims, expected) in POPULATIONS.iter().filter(|(dims, _)| *dims <= most) {
            let population = cubes::solve(&start, &setup(engine, dims, 6, Rule::LIFE)).unwrap();
            assert_eq!(population.to_string(), expected, "{engine} in {dims} dimensions");
        }
    }
}

#[test]
fn counts_saturate_where_a_byte_would_wrap() {
    // The centre of this 6-D box has 258 live neighbours. A wrapping byte reads 2, and lets it live.
    let digits = |code: i64| (0..6).map(|axis| code / 3i64.pow(axis) % 3).collect::<Vec<_>>();
    let centre = vec![1; 6];
    let start: Cells = (0..258).map(digits).chain([centre.clone()]).collect();
    assert_eq!(start.len(), 259);
    assert!(!oracle::cycle(&start, &[3], &[2, 3]).contains(&centre));
    assert_all_follow_the_oracle(6, &start, 6, 1, Rule::LIFE);
    assert_all_follow_the_oracle(6, &start, 6, 1, Rule::new([171, 250], 200..=250).unwrap());
}

#[test]
fn a_flat_grid_on_which_bytes_would_wrap_in_six_dimensions() {
    // By NumPy: 198448 with 32-bit counts, and 197776 with counts that wrap at 256.
    let start = "#.##..\n.#....\n#...#.\n##...#\n##...#\n#...##".parse().unwrap();
    for engine in [Engine::Dense, Engine::Packed, Engine::Tally, Engine::Classes] {
        let population = cubes::solve(&start, &setup(engine, 6, 5, Rule::LIFE)).unwrap();
        assert_eq!(population.to_string(), "198448", "{engine}");
    }
}

#[test]
fn large_worlds_are_the_same_on_any_number_of_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let worlds: [(&[usize], usize, &str); 7] = [
        (&[2100, 2100], 2, "B3/S23"),
        (&[2100, 2100], 2, "B3678/S34678"),
        (&[40, 300, 190], 3, "3D5..7/6"),
        // Planes that go through in several blocks.
        (&[5, 500, 700], 3, "B3/S23"),
        (&[3, 70, 40, 100], 5, "B3/S23"),
        (&[9000, 5, 5], 3, "B3/S23"),
        (&[60, 60, 6, 20], 4, "B18..20/S14..33"),
    ];
    for (shape, dims, rule) in worlds {
        let start = generate::soup(shape, 0.25, 3, u64::MAX).unwrap();
        let end = |engine, threads| {
            let mut setup = setup(engine, dims, 3, rule.parse().unwrap());
            setup.threads = threads;
            let mut simulation = Simulation::new(&start, &setup).unwrap();
            pool.install(|| simulation.run()).unwrap();
            simulation.cells().unwrap()
        };
        let expected = end(Engine::Dense, 1);
        assert!(expected.population() > 0);
        for threads in [1, 2, 5] {
            assert!(end(Engine::Packed, threads) == expected, "{shape:?} on {threads} threads");
        }
    }
}

#[test]
fn cells_far_apart_run_without_their_box() {
    // Keys of 64 bits, of 128 bits, and of more.
    for (dims, far) in
        [(2, 1_000_000), (2, 1_000_000_000), (2, 999_999_999_999_999_000), (4, 1 << 50)]
    {
        let row = |at: i64| (0..3).map(move |x| [vec![at; dims - 1], vec![at + x]].concat());
        let mut expected: Cells = row(-far).chain(row(far)).collect();
        let mut simulation =
            Simulation::new(&Pattern::from_points(dims, &expected).unwrap(), &Setup::new(dims, 3))
                .unwrap();
        for _ in 0..3 {
            simulation.step().unwrap();
            expected = oracle::cycle(&expected, &[3], &[2, 3]);
        }
        assert_eq!(simulation.engine(), Engine::Sparse);
        assert_eq!(simulation.cells().unwrap().points().collect::<Cells>(), expected);
    }
}

/// The keys have room for 1,024 cycles. The block makes them one or two words long.
#[test]
fn a_glider_outlives_its_keys_of_any_width() {
    for far in [-100, -(1 << 40)] {
        let cells = |moved: i64| {
            let glider = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]].map(|at| at.map(|at| at + moved));
            let block = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|at| at.map(|at| at + far));
            Pattern::from_points(2, glider.into_iter().chain(block)).unwrap()
        };
        for engine in [Engine::FxHash, Engine::Sparse] {
            let mut simulation =
                Simulation::new(&cells(0), &setup(engine, 2, 2400, Rule::LIFE)).unwrap();
            simulation.run().unwrap();
            assert_eq!(simulation.cells().unwrap(), cells(600), "{engine}");
        }
    }
}

#[test]
fn fxhash_equals_hash_where_a_point_needs_more_than_128_bits() {
    let far = 1 << 59;
    let blinker = |at: i64| [0, 1, 2].map(|x| [at, at, at + x]);
    let start = Pattern::from_points(3, [blinker(-far), blinker(far)].concat()).unwrap();
    let [fxhash, hash] = [Engine::FxHash, Engine::Hash].map(|engine| {
        let mut simulation = Simulation::new(&start, &setup(engine, 4, 3, Rule::LIFE)).unwrap();
        simulation.run().unwrap();
        simulation.cells().unwrap()
    });
    assert!(fxhash == hash && hash.population() > 0);
}

#[test]
fn auto_takes_packed_for_the_puzzle_and_the_cheapest_beyond() {
    let grid = generate::soup(&[8, 8], 0.5, 1, u64::MAX).unwrap();
    let engine = |start: &Pattern, dims, cycles| {
        Simulation::new(start, &Setup::new(dims, cycles)).unwrap().engine()
    };
    assert_eq!(
        [3, 4, 6, 20].map(|dims| engine(&grid, dims, 6)),
        [Engine::Packed, Engine::Packed, Engine::Classes, Engine::Tally]
    );
    assert_eq!(
        engine(&generate::soup(&[512, 512], 0.3, 1, u64::MAX).unwrap(), 2, 100),
        Engine::Packed
    );
    let thin = generate::oscillators(&[8192, 8192], 1e-5, 1, u64::MAX).unwrap();
    assert_eq!([2, 1000].map(|cycles| engine(&thin, 2, cycles)), [Engine::Sparse, Engine::Tiles]);
}

#[test]
fn auto_moves_to_tiles_as_gliders_fly_apart() {
    // A glider moves a cell along both axes in four cycles. These two are mirror images.
    let glider = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]];
    let pair = |moved: i64| {
        let one = glider.map(|[y, x]| [y + 3 + moved, x + 3 + moved]);
        Pattern::from_points(2, one.into_iter().flat_map(|[y, x]| [[y, x], [-y, -x]])).unwrap()
    };
    let mut setup = Setup::new(2, 40_000);
    setup.skip_ahead = false;
    let mut simulation = Simulation::new(&pair(0), &setup).unwrap();
    simulation.run().unwrap();
    assert_eq!(simulation.engine(), Engine::Tiles);
    assert_eq!(simulation.cells().unwrap(), pair(10_000));
}

#[test]
fn auto_moves_from_tiles_to_packed_as_a_box_fills_up() {
    // The lone cell makes the start look thin. It dies at once, and the soup boils on.
    let soup = generate::soup(&[300, 300], 0.4, 1, u64::MAX).unwrap();
    let start = Pattern::from_points(2, soup.points().chain([vec![1 << 30, 1 << 30]])).unwrap();
    let packed = setup(Engine::Packed, 2, 2000, "B3678/S34678".parse().unwrap());
    let mut auto = packed.clone();
    auto.engine = None;
    let mut simulation = Simulation::new(&start, &auto).unwrap();
    assert_eq!(simulation.engine(), Engine::Tiles);
    (0..40).try_for_each(|_| simulation.step()).unwrap();
    assert_eq!(simulation.engine(), Engine::Packed);
    simulation.run().unwrap();
    assert_eq!(Ok(simulation.population()), cubes::solve(&soup, &packed));
}

#[test]
fn auto_folds_the_lifted_axes_when_it_moves_to_packed() {
    // The lone cell makes the start look thin, and dies at once.
    let glider = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]];
    let start = Pattern::from_points(2, glider.into_iter().chain([[900, 900]])).unwrap();
    let mut auto = Setup::new(6, 6);
    auto.needs_cells = true;
    let mut simulation = Simulation::new(&start, &auto).unwrap();
    assert_eq!(simulation.engine(), Engine::Sparse);
    simulation.run().unwrap();
    assert_eq!((simulation.engine(), simulation.population()), (Engine::Packed, 35_936u32.into()));
    // Unfolded, the last cycle alone has more cells.
    assert!(simulation.cells_touched() < 13u64.pow(4) * 15 * 15);
    let mut dense =
        Simulation::new(&EXAMPLE.parse().unwrap(), &setup(Engine::Dense, 6, 6, Rule::LIFE))
            .unwrap();
    dense.run().unwrap();
    assert!(simulation.cells().unwrap() == dense.cells().unwrap());
}

#[test]
fn a_world_that_has_died_is_at_any_cycle_at_once_on_every_engine() {
    let domino: Pattern = "##".parse().unwrap();
    for &engine in Engine::ALL {
        let mut simulation = Simulation::new(&domino, &setup(engine, 2, 50, Rule::LIFE)).unwrap();
        simulation.run().unwrap();
        let work = simulation.cells_touched();
        simulation.step_toward(1_000_000_000).unwrap();
        assert_eq!((simulation.cycle(), simulation.cells_touched()), (1_000_000_000, work));
        assert_eq!((simulation.population(), simulation.bounds()), (0u8.into(), None));
    }
}

/// Arrays that are cut into bands along the first axis, along the last as well, and in three dimensions.
#[test]
fn dense_in_bands_gives_the_cells_of_sparse() {
    for shape in [&[430, 400][..], &[70, 2700], &[34, 8300], &[70, 50, 55]] {
        let start = cubes::generate::soup(shape, 0.3, 1, u64::MAX).unwrap();
        let [dense, sparse] = [Engine::Dense, Engine::Sparse].map(|engine| {
            let setup = setup(engine, shape.len(), 5, "B357/S2346".parse().unwrap());
            let mut simulation = Simulation::new(&start, &setup).unwrap();
            simulation.run().unwrap();
            simulation.cells().unwrap()
        });
        assert!(dense == sparse, "{shape:?}");
    }
}
