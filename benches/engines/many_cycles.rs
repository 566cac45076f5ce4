//! `classes` in many dimensions for many cycles. The answers come from a separate program.

use divan::Bencher;
use overcompute::cubes::{self, Engine};

use crate::setup;

const EXAMPLE: &str = include_str!("../../inputs/cubes-example.txt");
const GRID: &str = include_str!("../../inputs/cubes.txt");

/// Dimensions and cycles, and the populations of the example and of the grid.
const KNOWN: [((usize, u64), [u64; 2]); 7] = [
    ((6, 20), [41_450_208, 51_537_392]),
    ((8, 12), [190_928_640, 336_541_184]),
    ((8, 20), [9_991_229_120, 11_993_124_608]),
    ((10, 10), [4_580_172_800, 11_558_646_528]),
    ((10, 14), [181_029_788_672, 153_883_126_528]),
    ((12, 11), [334_674_333_747_200, 508_724_711_226_368]),
    ((14, 10), [92_707_883_130_880, 529_235_218_059_264]),
];

#[divan::bench(args = KNOWN.map(|(size, _)| size), sample_count = 3, sample_size = 1)]
fn classes_by_dims_and_cycles(bencher: Bencher, (dims, cycles): (usize, u64)) {
    let setup = setup(Engine::Classes, dims, cycles);
    let solve = |start: &str| cubes::solve(&start.parse().unwrap(), &setup).unwrap();
    let (_, expected) = KNOWN.iter().find(|(size, _)| *size == (dims, cycles)).unwrap();
    assert_eq!([EXAMPLE, GRID].map(solve), expected.map(Into::into));
    bencher.bench(|| solve(GRID));
}
