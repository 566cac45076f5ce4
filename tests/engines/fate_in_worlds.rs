//! Fates under wider rules, and in worlds with edges.

use overcompute::cubes::{self, Engine, Pattern, Setup, Simulation, Verdict, generate};
use overcompute::ndarray::array;

use crate::cubes::EXAMPLE;

fn setup(rule: &str, cycles: u64) -> Setup {
    let mut setup = Setup::new(2, cycles);
    setup.rule = rule.parse().unwrap();
    setup
}

#[test]
fn a_glider_is_back_once_it_has_gone_round_a_torus_and_travels_along_a_tube() {
    // It moves a cell along each axis in four cycles.
    let fate = |rule| cubes::fate(&EXAMPLE.parse().unwrap(), &setup(rule, 10_000)).unwrap();
    let torus = fate("B3/S23:T8,6");
    assert_eq!((torus.verdict, torus.cycle, torus.period), (Verdict::Oscillates, 0, Some(4 * 24)));
    let tube = fate("B3/S23:T0,7");
    assert_eq!((tube.verdict, tube.period), (Verdict::Travels, Some(4 * 7)));
    assert_eq!(tube.shift, Some(vec![0, 7]));
}

#[test]
fn dying_cells_are_part_of_a_ship() {
    // In Brian's Brain, two live cells with two dying ones behind them fly at a cell a cycle.
    let ship = Pattern::from_states(&array![[2, 1], [2, 1]], &[0, 0]).unwrap();
    let found = cubes::fate(&ship, &setup("/2/3", 1000)).unwrap();
    assert_eq!((found.verdict, found.period), (Verdict::Travels, Some(1)));
    assert_eq!(found.shift, Some(vec![0, 1]));
}

#[test]
fn a_skipped_run_equals_a_stepped_one_in_every_family() {
    let rules = [
        "B3/S23:T12,10",
        "B3/S23:P14,0",
        "B3/S23:K12*,10",
        "B3/S2-i34q",
        "B2/S34H",
        "B3/S234V",
        "3457/357/5:P16,16",
        "R2,C0,M1,S7..11,B8..10,NM",
        "B0123478/S01234678",
        "B017/S1",
    ];
    for rule in rules {
        let mut skipped = 0;
        for seed in 0..6 {
            let start = generate::soup(&[5, 5], 0.6, seed, u64::MAX).unwrap();
            let (mut skipping, mut stepping) = (setup(rule, 1_000_000_000), setup(rule, 700));
            stepping.engine = Some(Engine::Stencil);
            (skipping.first_cycle, stepping.first_cycle) = (seed, seed);
            let mut runs =
                [skipping, stepping].map(|setup| Simulation::new(&start, &setup).unwrap());
            for cycle in [600, 601, 602, 699] {
                runs.iter_mut().for_each(|run| run.advance_to(cycle).unwrap());
                assert_eq!(runs[0].cells(), runs[1].cells(), "{rule}, seed {seed}, cycle {cycle}");
            }
            skipped += usize::from(runs[0].skipped_from().is_some() && runs[0].bounds().is_some());
        }
        assert!(skipped > 0, "no soup of {rule} was skipped alive");
    }
}
