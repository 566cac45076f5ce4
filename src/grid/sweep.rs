//! One step of a grid, in place: each layer is measured and padded on its way into the window, and
//! the layer in the window's middle gets the rule.
//!
//! The window holds all that is still needed of the layers that have changed. So there is no second
//! array, and each cell comes from memory once and goes back once.

use std::ops::Range;

use fearless_simd::dispatch;

use super::window::Window;
use super::{Neighbourhood, Summand};
use crate::array::{Border, Margins, offsets, strides};
use crate::simd;

/// The most cells that the rule is given at a time.
pub(crate) const LONGEST_STRETCH: usize = 256;

/// Steps a band of an array's layers, or all of them. The array is flat, in standard layout.
pub(crate) struct Sweep<A, S: Summand> {
    window: Window<S>,
    margins: Margins,
    /// The neighbourhood's range along the first axis.
    range: usize,
    /// The cells of a row.
    width: usize,
    /// For each row of a layer, where the neighbourhood of its first cell starts in a padded layer.
    corners: Vec<usize>,
    /// How far that cell lies from that corner.
    to_middle: usize,
    /// The layers within range before the band and after it, as they were before the step.
    surroundings: [Vec<A>; 2],
}

/// The most memory that a sweep takes, for a grid of these `sides` and `element`s of so many bytes.
pub(crate) fn sweep_bytes(sides: &[f64], ranges: &[usize], element: usize) -> f64 {
    let padded = sides.iter().zip(ranges).map(|(side, &range)| side + 2.0 * range as f64);
    let (range, layer): (usize, f64) = match ranges {
        [range, _, ..] => (*range, padded.skip(1).product()),
        _ => (0, padded.product()),
    };
    // The window, the surroundings, and for a round shape a running sum for each height.
    (5.0 * range as f64 + 8.0) * layer * element as f64
}

impl<A: Copy, S: Summand> Sweep<A, S> {
    /// For an array of this `shape`, which has cells and suits the neighbourhood.
    pub fn new(
        shape: &[usize],
        neighbourhood: &Neighbourhood<S::Weight>,
        border_along: impl Fn(usize) -> Border<A>,
    ) -> Self {
        let ranges = neighbourhood.ranges(shape.len()).expect("a neighbourhood that suits");
        // A line, or a lone cell, is taken as a plane of one row.
        let (range, sides, ranges) = match shape.len() {
            0 => (0, &[1][..], &[0][..]),
            1 => (0, shape, &ranges[..]),
            _ => (ranges[0], &shape[1..], &ranges[1..]),
        };
        let first_axis = shape.len().saturating_sub(sides.len());
        let borders = Vec::from_iter((0..sides.len()).map(|axis| border_along(first_axis + axis)));
        let margins = Margins::new(sides, ranges, |axis| &borders[axis]);
        let (height, strides) = (2 * range + 1, strides(margins.shape()));
        let (&width, rows) = sides.split_last().expect("an axis along the rows");
        Self {
            window: Window::new(
                neighbourhood,
                shape.len(),
                (height, margins.shape()),
                LONGEST_STRETCH,
            ),
            margins,
            range,
            width,
            corners: offsets(rows, &strides),
            to_middle: ranges.iter().zip(&strides).map(|(range, step)| range * step).sum(),
            surroundings: Default::default(),
        }
    }

    /// Copies the layers around `cells[band]`, before any sweep changes them. Beyond the ends of the
    /// first axis lies its `border`.
    pub fn save_surroundings(&mut self, cells: &[A], band: Range<usize>, border: &Border<A>) {
        let (layer, range) = (self.corners.len() * self.width, self.range as isize);
        let [start, end] = [band.start, band.end].map(|cell| (cell / layer) as isize);
        for (saved, layers) in
            self.surroundings.iter_mut().zip([start - range..start, end..end + range])
        {
            saved.clear();
            border.append(cells, layer, layers, saved);
        }
    }

    /// Has `rule` change the `band`, given a stretch of its cells at a time and their sums. `outside`
    /// fills any border that is constant.
    pub fn run(
        &mut self,
        band: &mut [A],
        outside: Option<A>,
        measure: impl Fn(A) -> S,
        mut rule: impl FnMut(&mut [A], &[S]),
    ) {
        let Self { window, margins, corners, surroundings: [before, after], .. } = self;
        let (width, layer) = (self.width, corners.len() * self.width);
        let outside = outside.map_or(S::ZERO, &measure);
        window.clear();
        dispatch!(simd::level(), _ => {
            // `at` counts cells through the layers before the band, the band, and those after it.
            for at in (0..before.len() + band.len() + after.len()).step_by(layer) {
                let entering = match at.checked_sub(before.len()) {
                    None => &before[at..],
                    Some(at) if at < band.len() => &band[at..],
                    Some(at) => &after[at - band.len()..],
                };
                let padded = window.slide();
                for (row, corner) in corners.iter().enumerate() {
                    let values = &mut padded[corner + self.to_middle..][..width];
                    for (value, &cell) in values.iter_mut().zip(&entering[row * width..][..width]) {
                        *value = measure(cell);
                    }
                }
                margins.fill(padded, |_| outside);

                let middle = at.checked_sub(2 * before.len());
                window.take_in(middle.is_some());
                let Some(middle) = middle else { continue };
                for (row, &corner) in corners.iter().enumerate() {
                    let cells = &mut band[middle + row * width..][..width];
                    apply_to_row(cells, window, corner, &mut rule);
                }
            }
        });
    }
}

/// Goes along a row in stretches whose sums fill about eight vectors. A short rest takes fewer.
#[inline(always)]
fn apply_to_row<A, S: Summand>(
    row: &mut [A],
    window: &Window<S>,
    corner: usize,
    rule: &mut impl FnMut(&mut [A], &[S]),
) {
    if const { size_of::<S>() == 1 } {
        apply::<_, _, LONGEST_STRETCH, 64>(row, window, corner, rule);
    } else if const { size_of::<S>() == 2 } {
        apply::<_, _, 128, 32>(row, window, corner, rule);
    } else {
        apply::<_, _, 32, 8>(row, window, corner, rule);
    }
}

#[inline(always)]
fn apply<A, S: Summand, const LONG: usize, const SHORT: usize>(
    row: &mut [A],
    window: &Window<S>,
    mut corner: usize,
    rule: &mut impl FnMut(&mut [A], &[S]),
) {
    let (long_stretches, rest) = row.as_chunks_mut::<LONG>();
    for cells in long_stretches {
        rule(cells, &window.sums::<LONG>(corner));
        corner += LONG;
    }
    if rest.len() > SHORT {
        rule(rest, &window.sums::<LONG>(corner)[..rest.len()]);
    } else if !rest.is_empty() {
        rule(rest, &window.sums::<SHORT>(corner)[..rest.len()]);
    }
}
