//! Padding in place, for an array that is padded again in every cycle.

use super::borders::{Border, Piece};
use super::layout::steps;

/// The margins of a padded array, and where each part of them is copied from.
pub(crate) struct Margins {
    /// With the margins.
    shape: Vec<usize>,
    /// The last axis comes first, so that each of the others copies its corners along.
    stretches: Vec<Stretch>,
}

/// Cells of a margin that are written in one go, in each `block` that goes from end to end of its axis.
struct Stretch {
    block: usize,
    /// A constant border comes from nowhere.
    from: Option<usize>,
    to: usize,
    length: usize,
}

impl Margins {
    /// For an array of these `sides`, with a margin of one of the `widths` at both ends of each axis.
    pub fn new<A>(
        sides: &[usize],
        widths: &[usize],
        border_along: impl Fn(usize) -> Border<A>,
    ) -> Self {
        let shape: Vec<usize> =
            sides.iter().zip(widths).map(|(side, width)| side + 2 * width).collect();
        let mut stretches = Vec::new();
        for (axis, step) in steps(&shape).into_iter().enumerate().rev() {
            let (side, width) = (sides[axis] as isize, widths[axis] as isize);
            for margin in [-width..0, side..side + width] {
                let mut to = (margin.start + width) as usize * step;
                for Piece { first, count } in border_along(axis).pieces(margin, side) {
                    let from = first.map(|first| (first + widths[axis]) * step);
                    stretches.push(Stretch {
                        block: shape[axis] * step,
                        from,
                        to,
                        length: count * step,
                    });
                    to += count * step;
                }
            }
        }
        Self { shape, stretches }
    }

    /// The shape of the padded array.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// Fills the margins of `padded` from its middle, or with `constant` where the border is one.
    #[inline(always)]
    pub fn fill<A: Copy>(&self, padded: &mut [A], constant: A) {
        for &Stretch { block, from, to, length } in &self.stretches {
            let mut rest = &mut *padded;
            while let Some(cells) = rest.split_off_mut(..block) {
                // The last two serve for one cell too, but cost more to start than it does.
                match (from, length) {
                    (Some(from), 1) => cells[to] = cells[from],
                    (None, 1) => cells[to] = constant,
                    (Some(from), _) => cells.copy_within(from..from + length, to),
                    (None, _) => cells[to..to + length].fill(constant),
                }
            }
        }
    }
}
