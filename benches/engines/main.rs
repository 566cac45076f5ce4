//! The in-process figures of `docs/performance.md`. Each benchmark checks its answer first.

mod games;
mod large;
mod loops;
mod many_cycles;
mod puzzle;
mod rival_loop;
mod scatter;
mod slices;
mod wide;

use overcompute::cubes::{Engine, Setup};

fn main() {
    divan::main();
}

/// A run on one thread.
fn setup(engine: Engine, dims: usize, cycles: u64) -> Setup {
    let mut setup = Setup::new(dims, cycles);
    (setup.engine, setup.threads) = (Some(engine), 1);
    setup
}
