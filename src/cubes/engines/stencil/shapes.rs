//! Sums over diamonds and circles, which cannot be taken one axis at a time as a box can.
//!
//! Such a shape is a bundle of columns along the first axis, each with its middle level with the
//! shape's. One window sum gives all the columns of one height, and shifted slices add them up.

use ndarray::{ArrayD, ArrayRefD, Axis, Dimension, Slice};

use super::Count;
use crate::array::{weighted_sum, window_sum};
use crate::cubes::Automaton;
use crate::cubes::model::automaton::Neighbourhood;

/// The sum over `shape` around each cell: `[y + 2r, x + 2r]` → `[y, x]`.
pub fn sum_by_columns<C: Count>(
    live: &ArrayRefD<C>,
    shape: Neighbourhood,
    range: usize,
) -> ArrayD<C> {
    let reaches = reaches(shape, range, live.ndim());
    let height = live.len_of(Axis(0));
    let columns_that = |reach: usize| {
        let unused = range - reach;
        let rows = live.slice_axis(Axis(0), Slice::from(unused..height - unused));
        let columns = window_sum(&rows, Axis(0), 2 * reach + 1);
        weighted_sum(&columns, &reaches.mapv(|own| u8::from(own == Some(reach)).into()))
    };
    let mut sums = columns_that(range);
    for reach in (0..range).filter(|&reach| reaches.iter().any(|&own| own == Some(reach))) {
        sums = sums + columns_that(reach);
    }
    sums
}

/// How far each column of the shape reaches up and down, if there is one: `[1, 2r + 1, ..]`. For a
/// diamond of range 2 that is `[[0, 1, 2, 1, 0]]`.
fn reaches(shape: Neighbourhood, range: usize, dims: usize) -> ArrayD<Option<usize>> {
    let mut sides = vec![2 * range + 1; dims];
    sides[0] = 1;
    let mut offset = vec![0; dims];
    ArrayD::from_shape_fn(sides, |index| {
        for (step, &at) in offset.iter_mut().zip(index.slice()) {
            *step = at as i64 - range as i64;
        }
        let covered = (0..=range).take_while(|&reach| {
            offset[0] = reach as i64;
            shape.covers(range, &offset)
        });
        covered.last()
    })
}

/// No sum is higher than this. A wide circle is slow to count, and so is taken as its box.
pub fn most_sum(automaton: &Automaton, dims: usize) -> u64 {
    let cells = |shape: Neighbourhood| shape.neighbours(automaton.range(), dims).saturating_add(1);
    match automaton.neighbourhood() {
        Some(Neighbourhood::Circle) => cells(Neighbourhood::Box),
        Some(shape) => cells(shape),
        None => 0b111_111_111,
    }
}
