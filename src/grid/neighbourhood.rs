//! Which cells lie around a cell, and how much each of them counts.

use std::borrow::Cow;

use ndarray::{ArrayD, ArrayRef, Dimension};
use num_traits::Num;

use super::Summand;
use crate::{Error, Result};

/// The cells around a cell, each with a weight of the type that the sums have.
///
/// A mask or an array of weights lies with its middle on the cell, and is not flipped: its first
/// element goes with the neighbour above and to the left.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbourhood<W = u8>(pub(super) Shape<W>);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape<W> {
    Box {
        range: usize,
        has_middle: bool,
    },
    Diamond {
        range: usize,
    },
    /// In standard layout.
    Weights(ArrayD<W>),
}

impl<W: Summand + Num> Neighbourhood<W> {
    /// Every other cell within `range` along each axis, at any rank. In a plane, range 1 has eight.
    pub fn moore(range: usize) -> Self {
        Self(Shape::Box { range, has_middle: false })
    }

    /// Every other cell within `range` steps along the axes, at any rank. In a plane, range 1 has four.
    pub fn von_neumann(range: usize) -> Self {
        Self(Shape::Diamond { range })
    }

    /// The cells where `mask` is true. It needs the grid's rank, and odd sides.
    pub fn mask<D: Dimension>(mask: &ArrayRef<bool, D>) -> Self {
        Self::weights(&mask.mapv(one_if))
    }

    /// Each cell times its weight. They need the grid's rank, and odd sides.
    pub fn weights<D: Dimension>(weights: &ArrayRef<W, D>) -> Self {
        Self(Shape::Weights(weights.as_standard_layout().into_owned().into_dyn()))
    }

    /// Moore's, and the cell itself.
    pub(crate) fn whole_box(range: usize) -> Self {
        Self(Shape::Box { range, has_middle: true })
    }

    /// How far it reaches along each axis of a grid, if it suits one of this `rank`.
    pub(super) fn ranges(&self, rank: usize) -> Result<Vec<usize>> {
        let shape = match &self.0 {
            Shape::Box { range, .. } | Shape::Diamond { range } => return Ok(vec![*range; rank]),
            Shape::Weights(weights) => weights.shape(),
        };
        let need = if shape.len() != rank {
            format!("a side for each axis of the grid, which has {rank}")
        } else if shape.iter().any(|side| side % 2 == 0) {
            "odd sides, so that it has a middle".into()
        } else {
            return Ok(shape.iter().map(|side| side / 2).collect());
        };
        Err(Error::setup(format!("the neighbourhood has the shape {shape:?}, and needs {need}")))
    }

    /// Its weights as an array, for a grid of this `rank`.
    pub(super) fn to_weights(&self, rank: usize) -> Cow<'_, ArrayD<W>> {
        let steps = |offset: &[i64]| offset.iter().map(|step| step.unsigned_abs() as usize).sum();
        let mask = match self.0 {
            Shape::Weights(ref weights) => return Cow::Borrowed(weights),
            Shape::Box { range, has_middle } => {
                mask_of(range, rank, |at| has_middle || steps(at) > 0)
            }
            Shape::Diamond { range } => mask_of(range, rank, |at| (1..=range).contains(&steps(at))),
        };
        Cow::Owned(mask.mapv(one_if))
    }

    /// The sum of the weights, without their signs.
    pub(super) fn total_weight(&self, rank: usize) -> u128 {
        match self.0 {
            Shape::Box { range, has_middle } => {
                (2 * range as u128 + 1).saturating_pow(rank as u32) - u128::from(!has_middle)
            }
            _ => self.to_weights(rank).iter().map(|weight| u128::from(weight.magnitude())).sum(),
        }
    }
}

fn one_if<W: Num>(is_set: bool) -> W {
    if is_set { W::one() } else { W::zero() }
}

/// Which cells within `range` a shape `covers`, given their offsets from the middle: `[2r + 1, ..]`.
pub(crate) fn mask_of(range: usize, rank: usize, covers: impl Fn(&[i64]) -> bool) -> ArrayD<bool> {
    let mut offset = Vec::with_capacity(rank);
    ArrayD::from_shape_fn(vec![2 * range + 1; rank], |index| {
        offset.clear();
        offset.extend(index.slice().iter().map(|&at| at as i64 - range as i64));
        covers(&offset)
    })
}
