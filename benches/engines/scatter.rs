//! `fxhash` and `sparse` beside the hash set that a good programmer would write for one size of world.

use divan::Bencher;
use overcompute::cubes::{self, Engine, Pattern, generate};
use rustc_hash::FxHashMap;

use crate::setup;

const CYCLES: u64 = 6;
const WORKLOADS: [&str; 7] =
    ["2-D grid", "2-D soup", "2-D 0.13%", "2-D 0.4%", "3-D grid", "4-D grid", "5-D grid"];

/// The start and its number of dimensions.
fn workload(name: &str) -> (Pattern, usize) {
    let start = match &name[4..] {
        "soup" => generate::soup(&[128, 128], 0.35, 1, u64::MAX),
        "0.13%" => generate::oscillators(&[2048, 2048], 0.0013, 1, u64::MAX),
        "0.4%" => generate::oscillators(&[2048, 2048], 0.004, 1, u64::MAX),
        _ => generate::soup(&[8, 8], 0.5, 1, u64::MAX),
    };
    (start.unwrap(), name[..1].parse().unwrap())
}

/// Life on `u64` keys with twelve bits for each coordinate, which is all that these workloads need.
///
/// A live cell adds 1 to its own entry and 2 to each neighbour's. So 6 is a birth, and 5 and 7 are a
/// live cell with two or three neighbours.
fn scatter(start: &Pattern, dims: usize) -> usize {
    let mut offsets = vec![0i64];
    for axis in 0..dims {
        offsets = offsets
            .iter()
            .flat_map(|offset| [-1, 0, 1].map(|step| offset + (step << (12 * axis))))
            .collect();
    }
    offsets.retain(|&offset| offset != 0);
    let mut live: Vec<u64> = start.points().map(|at| ((at[0] << 12) + at[1]) as u64).collect();
    let mut entries = FxHashMap::<u64, u16>::default();
    for _ in 0..CYCLES {
        for cell in live.drain(..) {
            *entries.entry(cell).or_default() += 1;
            for &offset in &offsets {
                *entries.entry(cell.wrapping_add_signed(offset)).or_default() += 2;
            }
        }
        let next = entries.drain().filter(|(_, entry)| (5..=7).contains(entry));
        live.extend(next.map(|(cell, _)| cell));
    }
    live.len()
}

#[divan::bench(args = WORKLOADS, sample_count = 20, min_time = 0.3)]
fn hash_set(bencher: Bencher, name: &str) {
    let (start, dims) = workload(name);
    assert_eq!(
        cubes::solve(&start, &setup(Engine::Packed, dims, CYCLES)),
        Ok(scatter(&start, dims).into())
    );
    bencher.bench(|| scatter(&start, dims));
}

#[divan::bench(args = WORKLOADS, sample_count = 20, min_time = 0.3)]
fn fxhash(bencher: Bencher, name: &str) {
    race(bencher, name, Engine::FxHash);
}

#[divan::bench(args = WORKLOADS, sample_count = 20, min_time = 0.3)]
fn sparse(bencher: Bencher, name: &str) {
    race(bencher, name, Engine::Sparse);
}

fn race(bencher: Bencher, name: &str, engine: Engine) {
    let (start, dims) = workload(name);
    let solve = || cubes::solve(&start, &setup(engine, dims, CYCLES)).unwrap();
    assert_eq!(solve(), scatter(&start, dims).into());
    bencher.bench(solve);
}
