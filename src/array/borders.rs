//! What lies beyond the edge of an array. Padding, rolling and shifting all read from there.

use std::ops::Range;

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
