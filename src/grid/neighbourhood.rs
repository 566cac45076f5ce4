//! Which cells lie around a cell, and how much each of them counts.

use std::borrow::Cow;

use ndarray::{ArrayD, ArrayRef, Dimension};

use crate::array::{Number, copy_in_c_order};
use crate::{Error, Result};

/// The cells around a cell, each with a weight of the type that the sums have.
///
/// A mask or an array of weights is centred on the cell, and is not flipped: its first element belongs
/// to the neighbour above and to the left. So the sum is SciPy's `correlate`, and not `convolve`.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbourhood<W = u8>(Shape<W>);

#[derive(Clone, Debug, PartialEq)]
enum Shape<W> {
    Box { radius: usize, has_middle: bool },
    Diamond { radius: usize },
    Weights(ArrayD<W>),
}

impl<W: Number> Neighbourhood<W> {
    /// The box of cells within `radius` along each axis, without the cell itself, at any rank. In a
    /// plane, radius 1 has eight cells.
    pub fn moore(radius: usize) -> Self {
        Self(Shape::Box { radius, has_middle: false })
    }

    /// The diamond of cells within `radius` steps along the axes, without the cell itself, at any
    /// rank. In a plane, radius 1 has four cells.
    pub fn von_neumann(radius: usize) -> Self {
        Self(Shape::Diamond { radius })
    }

    /// The cells where `mask` is true. The mask needs the grid's rank, and odd sides.
    pub fn mask<D: Dimension>(mask: &ArrayRef<bool, D>) -> Self {
        Self::weights(&mask.mapv(one_if))
    }

    /// Each cell times its weight. The weights need the grid's rank, and odd sides.
    pub fn weights<D: Dimension>(weights: &ArrayRef<W, D>) -> Self {
        Self(Shape::Weights(copy_in_c_order(weights).into_dyn()))
    }

    /// Moore's neighbourhood together with the cell itself.
    pub(crate) fn whole_box(radius: usize) -> Self {
        Self(Shape::Box { radius, has_middle: true })
    }

    /// How far the neighbourhood reaches along an `axis` of a grid that it suits.
    pub(super) fn radius(&self, axis: usize) -> usize {
        match &self.0 {
            Shape::Box { radius, .. } | Shape::Diamond { radius } => *radius,
            Shape::Weights(weights) => weights.shape()[axis] / 2,
        }
    }

    /// Refuses weights that do not suit a grid of this `rank`.
    pub(super) fn check_rank(&self, rank: usize) -> Result<()> {
        let Shape::Weights(weights) = &self.0 else { return Ok(()) };
        let shape = weights.shape();
        let need = if shape.len() != rank {
            format!("a side for each axis of the grid, which has {rank}")
        } else if shape.iter().any(|side| side % 2 == 0) {
            "odd sides, so that it has a middle".into()
        } else {
            return Ok(());
        };
        Err(Error::setup(format!("the neighbourhood has the shape {shape:?}, and needs {need}")))
    }

    /// The weights as an array in C order, for a grid of this `rank`.
    pub(crate) fn to_weights(&self, rank: usize) -> Cow<'_, ArrayD<W>> {
        let steps = |offset: &[i64]| offset.iter().map(|step| step.unsigned_abs() as usize).sum();
        let mask = match self.0 {
            Shape::Weights(ref weights) => return Cow::Borrowed(weights),
            Shape::Box { radius, has_middle } => {
                mask_of(radius, rank, &|at| has_middle || steps(at) > 0)
            }
            Shape::Diamond { radius } => {
                mask_of(radius, rank, &|at| (1..=radius).contains(&steps(at)))
            }
        };
        Cow::Owned(mask.mapv(one_if))
    }

    /// The weight of the middle cell and that of every other, if those others all have the same one.
    /// Such a box can be summed axis by axis.
    pub(super) fn as_even_box(&self) -> Option<(W, W)> {
        let weights = match &self.0 {
            Shape::Box { has_middle, .. } => return Some((one_if(*has_middle), W::one())),
            Shape::Diamond { .. } => return None,
            Shape::Weights(weights) => weights.as_slice()?,
        };
        let (before, rest) = weights.split_at(weights.len() / 2);
        let (&middle, after) = rest.split_first()?;
        let around = *before.first().filter(|weight| !weight.is_zero())?;
        let is_even = before.iter().chain(after).all(|&weight| weight == around);
        is_even.then_some((middle, around))
    }
}

fn one_if<W: Number>(is_set: bool) -> W {
    if is_set { W::one() } else { W::zero() }
}

/// A mask whose sides are `2 * radius + 1`. `covers` is given each cell's offset from the middle.
pub(crate) fn mask_of(radius: usize, rank: usize, covers: &dyn Fn(&[i64]) -> bool) -> ArrayD<bool> {
    let mut offset = Vec::with_capacity(rank);
    ArrayD::from_shape_fn(vec![radius.saturating_mul(2).saturating_add(1); rank], |index| {
        offset.clear();
        offset.extend(index.slice().iter().map(|&at| at as i64 - radius as i64));
        covers(&offset)
    })
}
