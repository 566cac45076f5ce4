//! Fills the margins of a padded array in place.

use super::borders::{Border, Segment};
use super::layout::strides;

/// Where the margins of a padded array lie, and where each part of them is copied from. The array is
/// flat, and in C order.
#[derive(Clone)]
pub(crate) struct Margins {
    /// The shape with the margins.
    shape: Vec<usize>,
    /// Sorted by axis, so that a corner belongs to the later axis, as it does in `np.pad`.
    fills: Vec<Fill>,
}

/// Some cells of one axis's margin. They repeat every `period` cells, once for each index of the axes
/// before that one.
#[derive(Clone, Copy)]
struct Fill {
    axis: usize,
    period: usize,
    /// Where the cells are copied from, or `None` if the border is a constant.
    from: Option<usize>,
    to: usize,
    length: usize,
}

impl Margins {
    /// The margins of an array with these `sides`. Each axis has its own width, at both of its ends.
    pub fn new<'a, A: 'a>(
        sides: &[usize],
        widths: &[usize],
        border_along: impl Fn(usize) -> &'a Border<A>,
    ) -> Self {
        let shape: Vec<usize> =
            sides.iter().zip(widths).map(|(side, width)| side + 2 * width).collect();
        Self::within(&shape, sides, widths, border_along)
    }

    /// The same in a padded array of this `shape`, which may have unused cells after the margins.
    pub fn within<'a, A: 'a>(
        shape: &[usize],
        sides: &[usize],
        widths: &[usize],
        border_along: impl Fn(usize) -> &'a Border<A>,
    ) -> Self {
        let mut fills = Vec::new();
        for (axis, stride) in strides(shape).into_iter().enumerate() {
            let (side, width) = (sides[axis] as isize, widths[axis] as isize);
            for margin in [-width..0, side..side + width] {
                let mut to = (margin.start + width) as usize * stride;
                for Segment { source, count } in border_along(axis).segments(margin, sides[axis]) {
                    let from = source.map(|source| (source + widths[axis]) * stride);
                    let (period, length) = (shape[axis] * stride, count * stride);
                    fills.push(Fill { axis, period, from, to, length });
                    to += length;
                }
            }
        }
        Self { shape: shape.to_vec(), fills }
    }

    /// The shape of the padded array.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Fills the margins of `padded`, which holds one or more such arrays end to end. `constant`
    /// gives the value for an axis whose border is a constant.
    #[inline(always)]
    pub fn fill<A: Clone>(&self, padded: &mut [A], constant: impl Fn(usize) -> A) {
        for &Fill { axis, period, from, to, length } in &self.fills {
            let periods = padded.chunks_mut(period);
            // Single cells have their own arms, because a call to `memcpy` would cost far more.
            match (from.ok_or_else(|| constant(axis)), length) {
                (Ok(from), 1) => periods.for_each(|cells| cells[to] = cells[from].clone()),
                (Err(value), 1) => periods.for_each(|cells| cells[to] = value.clone()),
                (Ok(from), _) => periods.for_each(|cells| {
                    let ranges = [from..from + length, to..to + length];
                    let [from, to] = cells.get_disjoint_mut(ranges).expect("separate cells");
                    to.clone_from_slice(from);
                }),
                (Err(value), _) => periods.for_each(|it| it[to..to + length].fill(value.clone())),
            }
        }
    }
}
