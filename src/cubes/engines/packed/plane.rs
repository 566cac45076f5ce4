//! The sums along y and x, which happen in registers as a plane streams past.

use fearless_simd::{Simd, prelude::*};

use super::frame::LANES;
use super::grid::BitGrid;
use crate::cubes::engines::adders::{Bits, add_columns, full_adder};

type Vectors<'a> = &'a [[u64; LANES]];

/// `count` vectors from word `at` on.
#[inline(always)]
pub fn vectors(words: &[u64], at: usize, count: usize) -> Vectors<'_> {
    &words[at..][..count * LANES].as_chunks().0[..count]
}

/// Calls `emit` with the index and the 3 × 3 totals of each of `count` vectors from word `at` on.
#[inline(always)]
pub fn for_each_total<S: Simd, const P: usize>(
    simd: S,
    grid: &BitGrid,
    at: usize,
    count: usize,
    emit: impl FnMut(usize, [Bits<S>; P]),
) {
    // Each view starts a vector early and ends two late, for the bits that cross into ours.
    let (pitch, at) = (grid.plane.pitch, at - LANES);
    let reach = pitch.div_ceil(64);
    let view = |at| vectors(&grid.buffer, at, count + 3);
    let rows = [view(at - reach), view(at), view(at + reach)];
    // The two calls compile to loops with and without the bit shift that a narrow row needs.
    if pitch < 64 {
        stream(simd, rows, Some(pitch as u32), count, emit);
    } else {
        stream(simd, rows, None, count, emit);
    }
}

#[inline(always)]
fn stream<S: Simd, const P: usize>(
    simd: S,
    rows: [Vectors<'_>; 3],
    shift: Option<u32>,
    count: usize,
    mut emit: impl FnMut(usize, [Bits<S>; P]),
) {
    // The columns are summed a turn before they are needed, so that no step waits for them.
    let (mut middle, mut after) = (column(simd, rows, 1, shift), column(simd, rows, 2, shift));
    let mut behind = halfway(column(simd, rows, 0, shift), middle);
    let mut ahead = halfway(middle, after);
    for i in 0..count {
        let next = column(simd, rows, i + 3, shift);
        let (mut left, mut right) = (middle, middle);
        for bit in 0..2 {
            let words_before = behind[bit].slide_within_blocks::<1>(middle[bit]);
            let words_after = middle[bit].slide_within_blocks::<1>(ahead[bit]);
            left[bit] = (middle[bit] << 1) | (words_before >> 63);
            right[bit] = (middle[bit] >> 1) | (words_after << 63);
        }
        emit(i, add_columns(simd, [left, middle, right]));
        (behind, middle, ahead, after) = (ahead, after, halfway(after, next), next);
    }
}

/// The vectors halfway from one to the next. Moving words between the halves of a vector is slow, and
/// this one such move serves the vectors on both sides.
#[inline(always)]
fn halfway<S: Simd>(first: [Bits<S>; 2], second: [Bits<S>; 2]) -> [Bits<S>; 2] {
    [first[0].slide::<2>(second[0]), first[1].slide::<2>(second[1])]
}

/// Each cell of vector `i` plus those above and below it. Rows narrower than a word lie `shift` bits
/// apart, and then the first and last of `rows` are just the words before and after.
#[inline(always)]
fn column<S: Simd>(simd: S, rows: [Vectors<'_>; 3], i: usize, shift: Option<u32>) -> [Bits<S>; 2] {
    let mut above = Bits::load_array_ref(simd, &rows[0][i]);
    let here = Bits::load_array_ref(simd, &rows[1][i]);
    let mut below = Bits::load_array_ref(simd, &rows[2][i]);
    if let Some(shift) = shift {
        above = (here << shift) | (above >> (64 - shift));
        below = (here >> shift) | (below << (64 - shift));
    }
    full_adder(above, here, below)
}
