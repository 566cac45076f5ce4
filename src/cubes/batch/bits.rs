//! A batch in the bits: each cell is a vector, and its bit k belongs to world k.
//!
//! A neighbour is then a shifted slice of whole vectors, so no bit is ever shifted. The edge is the same
//! padding as ever, and the sums are the adders of `packed`.

use fearless_simd::{Simd, dispatch, prelude::*};
use ndarray::ArrayViewMutD;

use crate::array::{Border, Margins, offsets, strides};
use crate::cubes::engines::Job;
use crate::cubes::engines::adders::{
    Bits, Circuit, LANES, Stored, add_columns, add_saturating, full_adder, load, store, total_bits,
    with_circuit,
};
use crate::cubes::{Extent, Rule};
use crate::simd;

/// The worlds that are stepped together.
pub const WORLDS: usize = 64 * LANES;

/// Fewer worlds of this `shape` leave so many bits idle that they are quicker one by one. Alone, a
/// small world spends most of a cycle on starting it.
pub fn fewest_worlds(shape: &[usize]) -> usize {
    if padded_cells(shape) <= 8192.0 { 32 } else { 96 }
}

fn padded_cells(shape: &[usize]) -> f64 {
    shape.iter().map(|&side| side as f64 + 2.0).product()
}

/// The memory of one thread, for worlds of this `shape`.
pub fn bytes(shape: &[usize], rule: &Rule) -> f64 {
    let totals = if shape.len() > 2 { total_bits(rule, shape.len()) } else { 0 };
    padded_cells(shape) * (size_of::<Stored>() * (2 + totals) + size_of::<usize>()) as f64
}

/// Runs `[worlds, .., y, x]` in place. There are at most [`WORLDS`], so small ones stay in the cache.
pub fn run(worlds: ArrayViewMutD<'_, u8>, job: &Job, cycles: u64) {
    with_circuit!(job.rule(), job.dims, circuit, P => run_with::<P>(worlds, job, cycles, &circuit));
}

/// The same with totals of `P` bits.
fn run_with<const P: usize>(
    mut worlds: ArrayViewMutD<'_, u8>,
    job: &Job,
    cycles: u64,
    rule: &impl Circuit,
) {
    let shape = worlds.shape()[1..].to_vec();
    let margins = Margins::new(&shape, &vec![1; job.dims], |axis| {
        let is_wrapped = matches!(job.automaton.space().axis(job.dims, axis), Extent::Wrap(_));
        if is_wrapped { &Border::Wrap } else { &Border::Constant(()) }
    });
    let strides = strides(margins.shape());
    // Where each cell of a world lies in the padded array.
    let first: usize = strides.iter().sum();
    let places: Vec<usize> =
        offsets(&shape, &strides).iter().map(|offset| first + offset).collect();

    let mut now = vec![Stored::default(); margins.shape().iter().product()];
    let mut next = now.clone();
    let mut totals = vec![[Stored::default(); P]; if job.dims > 2 { now.len() } else { 0 }];
    let worlds = worlds.as_slice_mut().expect("standard layout");
    pack(worlds, &places, &mut now);
    dispatch!(simd::level(), simd => for _ in 0..cycles {
        margins.fill(&mut now, |_| Stored::default());
        cycle(simd, &now, &strides, rule, &mut totals, &mut next);
        std::mem::swap(&mut now, &mut next);
    });
    unpack(&now, &places, worlds);
}

/// `[worlds, cells]` of bytes → `[cells]` of vectors, which start as 0. Eight worlds first share a byte.
fn pack(worlds: &[u8], places: &[usize], vectors: &mut [Stored]) {
    let mut bytes = vec![0u8; places.len()];
    for (index, eight) in worlds.chunks(8 * places.len()).enumerate() {
        bytes.fill(0);
        for (bit, world) in eight.chunks(places.len()).enumerate() {
            bytes.iter_mut().zip(world).for_each(|(byte, cell)| *byte |= cell << bit);
        }
        for (&place, &byte) in places.iter().zip(&bytes) {
            vectors[place].0[index / 8] |= u64::from(byte) << (index % 8 * 8);
        }
    }
}

/// The way back.
fn unpack(vectors: &[Stored], places: &[usize], worlds: &mut [u8]) {
    for (index, eight) in worlds.chunks_mut(8 * places.len()).enumerate() {
        let byte_at = |&place: &usize| (vectors[place].0[index / 8] >> (index % 8 * 8)) as u8;
        let bytes: Vec<u8> = places.iter().map(byte_at).collect();
        for (bit, world) in eight.chunks_mut(places.len()).enumerate() {
            world.iter_mut().zip(&bytes).for_each(|(cell, byte)| *cell = byte >> bit & 1);
        }
    }
}

/// One cycle of a flat, padded array, in which a neighbour along each axis lies one of the `strides` away.
/// The margins get values too, which mean nothing.
#[inline(always)]
fn cycle<S: Simd, const P: usize>(
    simd: S,
    now: &[Stored],
    strides: &[usize],
    rule: &impl Circuit,
    totals: &mut [[Stored; P]],
    next: &mut [Stored],
) {
    // A total lies at the first corner of its box, and the cell that it belongs to in the middle.
    let to_middle: usize = strides.iter().sum();
    let count = now.len() - 2 * to_middle;
    let (alive, next) = (&now[to_middle..][..count], &mut next[to_middle..][..count]);
    let [outer @ .., row, _] = strides else { unreachable!("a world has two axes or more") };
    if outer.is_empty() {
        return sum_plane(
            simd,
            now,
            *row,
            #[inline(always)]
            |at, total: [_; P]| {
                apply(simd, rule, total, &alive[at], &mut next[at]);
            },
        );
    }
    sum_plane(
        simd,
        now,
        *row,
        #[inline(always)]
        |at, total| store(total, &mut totals[at]),
    );
    for &step in outer {
        for at in 0..totals.len() - 2 * step {
            let three = [
                load(simd, &totals[at]),
                load(simd, &totals[at + step]),
                load(simd, &totals[at + 2 * step]),
            ];
            store(add_saturating(simd, three), &mut totals[at]);
        }
    }
    for (at, total) in totals[..count].iter().enumerate() {
        apply(simd, rule, load(simd, total), &alive[at], &mut next[at]);
    }
}

#[inline(always)]
fn apply<S: Simd, const P: usize>(
    simd: S,
    rule: &impl Circuit,
    total: [Bits<S>; P],
    now: &Stored,
    next: &mut Stored,
) {
    rule.next(simd, total, Bits::load_array_ref(simd, &now.0)).store_array(&mut next.0);
}

/// Calls `emit` with the first corner and the total of each 3 × 3 box, where rows are `row` long.
#[inline(always)]
fn sum_plane<S: Simd, const P: usize>(
    simd: S,
    cells: &[Stored],
    row: usize,
    mut emit: impl FnMut(usize, [Bits<S>; P]),
) {
    let (mut left, mut middle) = ([Bits::splat(simd, 0); 2], [Bits::splat(simd, 0); 2]);
    let columns = cells.iter().zip(&cells[row..]).zip(&cells[2 * row..]);
    for (at, ((&above, &level), &below)) in columns.enumerate() {
        let [above, level, below] = load(simd, &[above, level, below]);
        let right = full_adder(above, level, below);
        if let Some(corner) = at.checked_sub(2) {
            emit(corner, add_columns(simd, [left, middle, right]));
        }
        (left, middle) = (middle, right);
    }
}
