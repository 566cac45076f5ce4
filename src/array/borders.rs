//! What lies beyond the edge of an array. Padding, rolling and shifting all read from there,
//! and [`Margins`] fills the border of a padded array in place.

use std::ops::Range;

use super::layout::strides;

/// What fills a border: the `mode` of `np.pad`, or of the filters in `scipy.ndimage`. Each variant
/// shows a border two cells wide around `a b c`.
///
/// The names are NumPy's. SciPy uses the word `reflect` for another mode:
///
/// | `Border` | `np.pad` | `scipy.ndimage` |
/// |---|---|---|
/// | `Constant` | `constant` | `constant` |
/// | `Edge` | `edge` | `nearest` |
/// | `Wrap` | `wrap` | `wrap` |
/// | `Reflect` | `reflect` | `mirror` |
/// | `Symmetric` | `symmetric` | `reflect` |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Border<A> {
    /// One value: `0 0 a b c 0 0`.
    Constant(A),
    /// The nearest cell: `a a a b c c c`.
    Edge,
    /// The far side, as on a ring: `b c a b c a b`.
    Wrap,
    /// A mirror through the last cell: `c b a b c b a`.
    Reflect,
    /// A mirror just beyond the last cell: `b a a b c c b`.
    Symmetric,
}

/// Consecutive indices along an axis whose cells can be written with one copy or one fill.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    /// The index within the array from which they are copied, or `None` in a constant border.
    pub source: Option<usize>,
    pub count: usize,
}

impl<A> Border<A> {
    /// The value of a constant border.
    pub(crate) fn constant(&self) -> Option<&A> {
        if let Self::Constant(value) = self { Some(value) } else { None }
    }

    /// Appends the layers at `indices` to `result`. `cells` holds the layers within the array, of
    /// `stride` cells each, and the indices may reach beyond them into the border.
    pub(crate) fn append(
        &self,
        cells: &[A],
        stride: usize,
        indices: Range<isize>,
        result: &mut Vec<A>,
    ) where
        A: Clone,
    {
        for Segment { source, count } in self.segments(indices, cells.len() / stride) {
            if let Some(source) = source {
                result.extend_from_slice(&cells[source * stride..][..count * stride]);
            } else if let Some(value) = self.constant() {
                result.resize(result.len() + count * stride, value.clone());
            }
        }
    }

    /// Splits `indices` into segments, along an axis of this `length`.
    pub(crate) fn segments(
        &self,
        mut indices: Range<isize>,
        length: usize,
    ) -> impl Iterator<Item = Segment> {
        std::iter::from_fn(move || {
            let first = indices.clone().next()?;
            let segment = self.segment(first, indices.len() as isize, length as isize);
            indices.start += segment.count as isize;
            Some(segment)
        })
    }

    /// The segment that starts at `index`, and has at most `limit` indices.
    fn segment(&self, index: isize, limit: isize, length: isize) -> Segment {
        let onward = |source: isize| Segment {
            source: Some(source as usize),
            count: limit.min(length - source) as usize,
        };
        let single = |source: isize| Segment { source: Some(source as usize), count: 1 };
        let constant = |count: isize| Segment { source: None, count: count as usize };
        match self {
            _ if (0..length).contains(&index) => onward(index),
            Self::Constant(_) if index < 0 => constant(limit.min(-index)),
            Self::Constant(_) => constant(limit),
            _ if length == 0 => panic!("an axis of length 0 has no cells to fill a border with"),
            Self::Edge => single(index.clamp(0, length - 1)),
            Self::Wrap => onward(index.rem_euclid(length)),
            Self::Reflect => {
                let period = (2 * length - 2).max(1);
                single(index.rem_euclid(period).min((-index).rem_euclid(period)))
            }
            Self::Symmetric => {
                let period = 2 * length;
                single(index.rem_euclid(period).min((-index - 1).rem_euclid(period)))
            }
        }
    }
}

/// Where the margins of a padded array lie, and where each part of them is copied from. The array is
/// flat, and in C order.
#[derive(Clone)]
pub(crate) struct Margins {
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
    /// The padded array has this `shape`, which may have unused cells after the margins.
    pub fn new<'a, A: 'a>(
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
        Self { fills }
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
