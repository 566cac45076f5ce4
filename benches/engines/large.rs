//! `packed` on large soups, stepping only. `sparse`, which shares no code with it, gives the answers.

use divan::Bencher;
use overcompute::cubes::{Engine, Pattern, Setup, Simulation, generate};

use crate::setup;

/// Times the stepping of a run, once the `judge` has given the same cells.
pub fn step(bencher: Bencher, start: &Pattern, setup: &Setup, judge: Engine) {
    let finish = |setup: &Setup| {
        let mut simulation = Simulation::new(start, setup).unwrap();
        simulation.run().unwrap();
        simulation
    };
    // The very run that is timed is checked: all its cycles, cell for cell.
    let mut check = setup.clone();
    check.engine = Some(judge);
    let simulation = finish(setup);
    assert!(simulation.cells().unwrap() == finish(&check).cells().unwrap(), "the engines disagree");

    let bencher = bencher.counter(simulation.cells_touched());
    let bencher = bencher.with_inputs(|| Simulation::new(start, setup).unwrap());
    bencher.bench_local_refs(|simulation| simulation.run().unwrap());
}

#[divan::bench(args = [1, 2], sample_count = 30, sample_size = 1)]
fn soup_4096_by_threads(bencher: Bencher, threads: usize) {
    let mut setup = setup(Engine::Packed, 2, 100);
    setup.threads = threads;
    step(
        bencher,
        &generate::soup(&[4096, 4096], 0.35, 1, u64::MAX).unwrap(),
        &setup,
        Engine::Sparse,
    );
}

#[divan::bench(args = ["B3/S23", "B3678/S34678"], sample_count = 30, sample_size = 1)]
fn soup_1024_by_rule(bencher: Bencher, rule: &str) {
    let mut setup = setup(Engine::Packed, 2, 1000);
    setup.rule = rule.parse().unwrap();
    step(
        bencher,
        &generate::soup(&[1024, 1024], 0.35, 1, u64::MAX).unwrap(),
        &setup,
        Engine::Sparse,
    );
}

#[divan::bench(sample_count = 20, sample_size = 1)]
fn soup_256_cubed(bencher: Bencher) {
    let mut setup = setup(Engine::Packed, 3, 20);
    setup.rule = "3D5..7/6".parse().unwrap();
    step(
        bencher,
        &generate::soup(&[256, 256, 256], 0.2, 1, u64::MAX).unwrap(),
        &setup,
        Engine::Sparse,
    );
}
