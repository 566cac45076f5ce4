//! Rayon's global pool can be started only once in a process, so this test has a binary of its own.

#![cfg(feature = "engines")]

use overcompute::cubes::{Engine, Setup, Simulation, generate};

#[test]
fn the_global_pool_is_left_alone_until_there_is_work_to_share() {
    // The estimates for so long a run count on threads, but its first cycle is too small for them.
    let small = generate::soup(&[40, 40], 0.4, 1, u64::MAX).unwrap();
    let long = Setup::new(3, 1000);
    assert!(Engine::Packed.suits(&small, &long));
    Simulation::new(&small, &long).unwrap().step().unwrap();
    rayon::ThreadPoolBuilder::new().num_threads(3).build_global().unwrap();

    // The library then uses the pool that the program has built.
    let large = generate::soup(&[2000, 2000], 0.4, 1, u64::MAX).unwrap();
    let [alone, shared] = [1, 0].map(|threads| {
        let mut setup = Setup::new(2, 2);
        (setup.engine, setup.threads) = (Some(Engine::Packed), threads);
        let mut simulation = Simulation::new(&large, &setup).unwrap();
        simulation.run().unwrap();
        simulation.cells().unwrap()
    });
    assert!(alone == shared);
}
