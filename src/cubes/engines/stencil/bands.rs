//! Runs the steps on one band of the array at a time.
//!
//! A cell's next state depends only on the padded cells within its range. So the first axis can be
//! cut into bands that overlap by their borders. The arrays between two steps are then small enough
//! to stay in the cache, and threads can share the bands.

use std::ops::Range;

use ndarray::{ArrayD, ArrayRefD, Axis, Slice};
use rayon::prelude::*;

use super::{Count, Stencil, seams};
use crate::array::slice_beyond;

/// The cells of a band: with its sums, about what a core's own cache holds.
const BAND_CELLS: f64 = 65_536.0;
/// A band is at least this many ranges thick, so that little work goes on the overlap.
const LEAST_RANGES: usize = 8;

/// How thick a band is along the first axis, where each index has `layer` cells.
pub fn thickness(layer: f64, range: usize) -> usize {
    ((BAND_CELLS / layer) as usize).max(LEAST_RANGES * range)
}

/// The bytes of the narrowest [`Count`] that holds `most_sum`.
pub fn count_bytes(most_sum: u64) -> u32 {
    (most_sum.ilog2() / 8 + 1).next_power_of_two()
}

/// One cycle, summed in the narrowest type that will do. An open axis grows by twice the range.
pub fn step(stencil: &Stencil, state: &ArrayRefD<u8>, cycle: u64, threads: usize) -> ArrayD<u8> {
    let sum_and_look_up = match count_bytes(stencil.most_sum) {
        1 => sum_and_look_up::<u8>,
        2 => sum_and_look_up::<u16>,
        4 => sum_and_look_up::<u32>,
        _ => sum_and_look_up::<u64>,
    };
    let range = stencil.automaton.range();
    let next_side = |axis| state.len_of(Axis(axis)) + 2 * (stencil.border(axis).0 - range);
    let shape: Vec<usize> = (0..stencil.dims).map(next_side).collect();
    let layer: usize = shape[1..].iter().product();
    let thickness = thickness(layer as f64, range);
    if shape[0] <= thickness {
        return sum_and_look_up(stencil, &stencil.pad(state), cycle);
    }

    // A seam brings cells from any band into another, so such a world is padded whole.
    let seamed = seams::pad(state, stencil.automaton.space().joining());
    let mut next = ArrayD::zeros(shape);
    let cells = next.as_slice_mut().expect("standard layout");
    let fill = |(index, band): (usize, &mut [u8])| {
        let first = index * thickness;
        let rows = first..first + band.len() / layer + 2 * range;
        let padded = match &seamed {
            Some(whole) => whole.slice_axis(Axis(0), Slice::from(rows)).to_owned(),
            None => padded_band(stencil, state, rows),
        };
        let stepped = sum_and_look_up(stencil, &padded, cycle);
        band.copy_from_slice(stepped.as_slice().expect("standard layout"));
    };
    if threads == 1 {
        cells.chunks_mut(thickness * layer).enumerate().for_each(fill);
    } else {
        let mut bands: Vec<_> = cells.chunks_mut(thickness * layer).enumerate().collect();
        let share = bands.len().div_ceil(threads);
        bands.par_chunks_mut(share).for_each(|bands| {
            bands.iter_mut().for_each(|(index, band)| fill((*index, band)));
        });
    }
    next
}

/// These `rows` of the padded array, along its first axis, without making the rest of it.
fn padded_band(stencil: &Stencil, state: &ArrayRefD<u8>, rows: Range<usize>) -> ArrayD<u8> {
    let (width, border) = stencil.border(0);
    let [first, end] = [rows.start, rows.end].map(|row| row as isize - width as isize);
    stencil.pad_other_axes(slice_beyond(state, Axis(0), first..end, &border))
}

fn sum_and_look_up<C: Count>(stencil: &Stencil, padded: &ArrayRefD<u8>, cycle: u64) -> ArrayD<u8> {
    stencil.look_up(padded, &stencil.sum::<C>(padded), cycle)
}
