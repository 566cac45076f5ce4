use overcompute::cubes::{self, Engine, Formula, Pattern, Rule, Setup, Simulation};
use overcompute::limits::MAX_DIMS;
use overcompute::{BigInt, ErrorKind};
use proptest::prelude::*;

use crate::common::seeded;
use crate::cubes::{EXAMPLE, POPULATIONS, cells, rules, setup};

fn tally(start: &Pattern, dims: usize, cycles: u64, rule: Rule) -> Simulation {
    let mut simulation = Simulation::new(start, &setup(Engine::Tally, dims, cycles, rule)).unwrap();
    simulation.run().unwrap();
    simulation
}

/// The terms at `dims`, as a fraction, worked out as a reader of the formula would.
fn evaluate(formula: &Formula, dims: usize) -> (BigInt, BigInt) {
    let k = dims as u32 - 2;
    formula.terms().iter().fold((0.into(), 1.into()), |(sum, under), term| {
        let powers = (0..).zip(&term.coefficients).map(|(power, c)| c * BigInt::from(k).pow(power));
        let over = powers.sum::<BigInt>() * BigInt::from(term.base).pow(k);
        (sum * &term.denominator + over * &under, under * &term.denominator)
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn tally_equals_dense(start in cells(vec![4, 5], 14), rule in rules(12), cycles in 0..=4u64, most in 2..=6usize) {
        let start = Pattern::from_points(2, start).unwrap();
        let dims: Vec<usize> = (2..=most).collect();
        let dense = |&dims: &usize| cubes::solve(&start, &setup(Engine::Dense, dims, cycles, rule)).unwrap();
        let expected: Vec<_> = dims.iter().map(dense).collect();
        prop_assert_eq!(tally(&start, most, cycles, rule).populations(&dims), Some(expected));
    }

    #[test]
    fn tally_equals_dense_under_high_counts(start in cells(vec![3, 4], 9), rule in rules(250), dims in 5..=6usize) {
        let start = Pattern::from_points(2, start).unwrap();
        let expected = cubes::solve(&start, &setup(Engine::Dense, dims, 3, rule)).unwrap();
        prop_assert_eq!(tally(&start, dims, 3, rule).population(), expected);
    }

    #[test]
    fn the_formula_holds_from_where_it_claims_and_no_sooner(
        start in cells(vec![4, 4], 10), rule in rules(6), cycles in 0..=3u64,
    ) {
        let start = Pattern::from_points(2, start).unwrap();
        let formula = tally(&start, MAX_DIMS, cycles, rule).formula().unwrap();
        let from = formula.holds_from();
        for dims in (from - 1).max(2)..from + 12 {
            let (over, under) = evaluate(&formula, dims);
            let population = BigInt::from(formula.population(dims).unwrap());
            prop_assert_eq!(over == population * under, dims >= from, "at {} of {}", dims, formula);
        }
        for dims in 2..=8 {
            let packed = cubes::solve(&start, &setup(Engine::Packed, dims, cycles, rule)).unwrap();
            prop_assert_eq!(formula.population(dims), Some(packed));
        }
    }
}

#[test]
fn one_table_gives_every_known_population() {
    let mut setup = cubes::Setup::new(2, 6);
    setup.needs_formula = true;
    let mut simulation = Simulation::new(&EXAMPLE.parse().unwrap(), &setup).unwrap();
    simulation.run().unwrap();
    let formula = simulation.formula().unwrap();
    for &(dims, expected) in POPULATIONS {
        assert_eq!(simulation.populations(&[dims]).unwrap()[0].to_string(), expected);
        let (over, under) = evaluate(&formula, dims);
        assert!(dims < formula.holds_from() || over == expected.parse::<BigInt>().unwrap() * under);
    }
    assert!(formula.holds_from() < 30);
}

#[test]
fn a_pruned_table_claims_nothing_beyond_its_dimension() {
    let simulation = tally(&EXAMPLE.parse().unwrap(), 3, 6, Rule::LIFE);
    assert_eq!((simulation.populations(&[4]), simulation.formula()), (None, None));
}

#[test]
fn a_still_life_runs_for_any_number_of_cycles() {
    assert_eq!(tally(&"##\n##".parse().unwrap(), 1000, 2000, Rule::LIFE).population(), 4u8.into());
}

#[test]
fn tally_needs_a_flat_start_and_has_no_cells() {
    let solid = Pattern::from_points(3, [[0, 0, 0], [1, 0, 0]]).unwrap();
    let error = cubes::solve(&solid, &setup(Engine::Tally, 4, 1, Rule::LIFE)).unwrap_err();
    assert!(error.message().contains("flat start"), "{error}");
    let simulation = tally(&EXAMPLE.parse().unwrap(), 3, 1, Rule::LIFE);
    assert_eq!(simulation.cells().unwrap_err().kind(), ErrorKind::Setup);
}

#[test]
fn the_cells_can_be_read_even_where_auto_chose_to_count() {
    let start: Pattern = "###".parse().unwrap();
    // A blinker turns, and gains a copy at each of the 3^k points around its plane.
    for (dims, needs_formula) in [(4, true), (9, false)] {
        let mut setup = Setup::new(dims, 3);
        setup.needs_formula = needs_formula;
        let mut simulation = Simulation::new(&start, &setup).unwrap();
        simulation.step().unwrap();
        assert_eq!(simulation.engine(), Engine::Tally);
        let mut expected = vec![-1..2; dims];
        expected[dims - 1] = 1..2;
        assert_eq!(simulation.bounds().unwrap()[..], expected);
        assert_eq!(simulation.cells().unwrap().population(), 3u64.pow(dims as u32 - 1));
        assert!(simulation.to_states().unwrap().iter().all(|&state| state == 1));
    }
    // Only the limit on memory stands in the way, and the count is still there.
    let mut vast = Simulation::new(&start, &Setup::new(100_000, 2)).unwrap();
    vast.run().unwrap();
    assert_eq!(vast.cells().unwrap_err().kind(), ErrorKind::Limit);
}
