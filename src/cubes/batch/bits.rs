//! A batch in the bits: each cell is a vector, and its bit k belongs to world k.
//!
//! A neighbour is then a shifted slice of whole vectors, so no bit is ever shifted. The border is
//! ordinary padding, and the sums use the same adders as `packed`.

use fearless_simd::{Simd, dispatch, prelude::*};
use ndarray::{ArrayViewD, ArrayViewMutD};

use super::Group;
use crate::array::{Border, Margins, offsets, strides};
use crate::cubes::engines::Job;
use crate::cubes::engines::adders::{
    Bits, Circuit, LANES, Stored, add_columns, add_saturating, full_adder, load, store, total_bits,
    with_circuit,
};
use crate::cubes::{Extent, Rule};
use crate::simd;

/// The number of worlds that are stepped together.
pub const WORLDS: usize = 64 * LANES;

/// The time of one cycle for each cell of a padded world, in nanoseconds. It covers all the [`WORLDS`].
pub const CELL_NS: f64 = 2.5;

/// The memory of one group, for worlds of so many `dims` and `padded_cells`.
pub fn bytes(padded_cells: f64, dims: usize, rule: &Rule) -> f64 {
    let totals = if dims > 2 { total_bits(rule, dims) } else { 0 };
    padded_cells * (size_of::<Stored>() * (3 + totals) + size_of::<usize>()) as f64
}

/// The group of `[worlds, .., y, x]`, of which there are at most [`WORLDS`].
pub(super) fn pack(worlds: ArrayViewD<'_, u8>, job: &Job) -> Box<dyn Group> {
    with_circuit!(job.rule(), job.dims, rule, P => Box::new(InBits::<_, P>::new(worlds, job, rule)))
}

/// A group whose totals have `P` bits. Its arrays are flat and padded.
struct InBits<C, const P: usize> {
    rule: C,
    margins: Margins,
    strides: Vec<usize>,
    /// Where each cell of a world lies in the padded array.
    places: Vec<usize>,
    now: Vec<Stored>,
    next: Vec<Stored>,
    totals: Vec<[Stored; P]>,
    remembered: Vec<Stored>,
}

impl<C: Circuit, const P: usize> InBits<C, P> {
    fn new(worlds: ArrayViewD<'_, u8>, job: &Job, rule: C) -> Self {
        let shape = &worlds.shape()[1..];
        let padded: Vec<usize> = shape.iter().map(|side| side + 2).collect();
        let margins = Margins::new(&padded, shape, &vec![1; job.dims], |axis| {
            let is_wrapped = matches!(job.automaton.space().axis(job.dims, axis), Extent::Wrap(_));
            if is_wrapped { &Border::Wrap } else { &Border::Constant(()) }
        });
        let strides = strides(&padded);
        let first: usize = strides.iter().sum();
        let places = Vec::from_iter(offsets(shape, &strides).iter().map(|offset| first + offset));

        let mut now = vec![Stored::default(); padded.iter().product()];
        let (next, remembered) = (now.clone(), Vec::new());
        let totals = vec![[Stored::default(); P]; if job.dims > 2 { now.len() } else { 0 }];
        pack_bits(worlds.as_slice().expect("C order"), &places, &mut now);
        Self { rule, margins, strides, places, now, next, totals, remembered }
    }
}

impl<C: Circuit, const P: usize> Group for InBits<C, P> {
    fn cycle(&mut self) {
        let Self { rule, margins, strides, now, next, totals, .. } = self;
        dispatch!(simd::level(), simd => {
            margins.fill(now, |_| Stored::default());
            cycle(simd, now, strides, rule, totals, next);
        });
        std::mem::swap(now, next);
    }

    fn remember(&mut self) {
        self.remembered.clone_from(&self.now);
    }

    fn differences(&self, worlds: usize) -> Vec<bool> {
        let mut words = [0; LANES];
        for &place in &self.places {
            let (now, then) = (self.now[place].0, self.remembered[place].0);
            (0..LANES).for_each(|lane| words[lane] |= now[lane] ^ then[lane]);
        }
        (0..worlds).map(|world| words[world / 64] >> (world % 64) & 1 == 1).collect()
    }

    fn unpack(&self, worlds: ArrayViewMutD<'_, u8>) {
        let (worlds, cells) = (worlds.into_slice().expect("C order"), self.places.len());
        for (index, eight) in worlds.chunks_mut(8 * cells).enumerate() {
            let byte_at = |&place: &usize| (self.now[place].0[index / 8] >> (index % 8 * 8)) as u8;
            let bytes: Vec<u8> = self.places.iter().map(byte_at).collect();
            for (bit, world) in eight.chunks_mut(cells).enumerate() {
                world.iter_mut().zip(&bytes).for_each(|(cell, byte)| *cell = byte >> bit & 1);
            }
        }
    }
}

/// `[worlds, cells]` of bytes → `[cells]` of vectors, which start as 0. It packs eight worlds into
/// bytes first, because that step vectorises.
fn pack_bits(worlds: &[u8], places: &[usize], vectors: &mut [Stored]) {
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

/// One cycle of a flat, padded array, in which a neighbour along each axis lies one of the `strides` away.
/// The margins are overwritten with junk, and are filled again before the next cycle.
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
