//! The literal ndarray slices of `examples/cubes.rs`, which are what a reader will write first.

use divan::Bencher;
use overcompute::cubes::{self, Engine, Pattern};

use crate::{loops, setup};

#[allow(dead_code)]
#[path = "../../examples/cubes.rs"]
mod example;

/// The start and its number of dimensions. Each runs for six cycles.
const WORKLOADS: [&str; 3] = ["2-D soup of 256", "3-D puzzle", "4-D puzzle"];

fn workload(name: &str) -> (Pattern, usize) {
    let start = match &name[4..] {
        "puzzle" => include_str!("../../inputs/cubes.txt").parse().unwrap(),
        _ => loops::soup(256),
    };
    (start, name[..1].parse().unwrap())
}

#[divan::bench(args = WORKLOADS, sample_count = 20, min_time = 0.3)]
fn ndarray_slices(bencher: Bencher, name: &str) {
    let (start, dims) = workload(name);
    let grid = start.to_states().unwrap().into_dimensionality().unwrap();
    let expected = cubes::solve(&start, &setup(Engine::Packed, dims, 6));
    assert_eq!(expected, Ok(example::boot(&grid, dims).into()));
    bencher.bench(|| example::boot(&grid, dims));
}

#[divan::bench(args = WORKLOADS, sample_count = 20, min_time = 0.3)]
fn dense(bencher: Bencher, name: &str) {
    let (start, dims) = workload(name);
    let solve = |engine| cubes::solve(&start, &setup(engine, dims, 6)).unwrap();
    assert_eq!(solve(Engine::Dense), solve(Engine::Packed));
    bencher.bench(|| solve(Engine::Dense));
}
