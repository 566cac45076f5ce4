//! Sums the 3 × 3 box around each cell of a plane, in one pass and entirely in registers.
//!
//! It first adds each cell to those above and below it. It then adds those column sums to copies
//! that are shifted by one bit to the left and to the right.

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
    // Each view starts one vector early and ends two late, for the bits that shift in from there.
    let (pitch, at) = (grid.plane.pitch, at - LANES);
    let row_words = pitch.div_ceil(64);
    let view = |at| vectors(&grid.buffer, at, count + 3);
    let rows = [view(at - row_words), view(at), view(at + row_words)];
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
    // The columns are summed one iteration before they are needed, to hide their latency.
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

/// For each bit plane, the last two words of `first` followed by the first two of `second`. Moving
/// words between the halves of a vector is slow, and this one move serves both vectors.
#[inline(always)]
fn halfway<S: Simd>(first: [Bits<S>; 2], second: [Bits<S>; 2]) -> [Bits<S>; 2] {
    [first[0].slide::<2>(second[0]), first[1].slide::<2>(second[1])]
}

/// The sum of each cell of vector `i` and the cells above and below it. If rows are narrower than a
/// word, they lie `shift` bits apart, and the first and last of `rows` are offset by one word.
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
