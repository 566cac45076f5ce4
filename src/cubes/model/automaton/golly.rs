//! The cases in which Golly refuses an [`Automaton`], or interprets it differently.

use super::{Automaton, Neighbourhood, Notation, Transition};
use crate::{Error, Result};

impl Automaton {
    /// Drops the counts that cannot occur in `dims` dimensions, because Golly refuses them.
    pub(crate) fn without_impossible_counts(&self, dims: usize) -> Self {
        let mut within = self.clone();
        if let Transition::Counting { neighbourhood, radius, births, survivals } =
            &mut within.transition
        {
            let most = neighbourhood.neighbours(*radius, dims);
            (*births, *survivals) = (births.up_to(most), survivals.up_to(most));
        }
        within
    }

    /// Names the feature that keeps Golly from running this automaton in `dims` (2 or 3), if any.
    pub(crate) fn beyond_golly(&self, dims: usize) -> Option<&'static str> {
        if dims == 3 {
            let is_taken = self.space.is_open()
                && !self.transition.has_birth_on_zero()
                && format!("{self:#}").starts_with("3D");
            return (!is_taken).then_some("such rule or world in three dimensions");
        }
        if self.space.dims() > 2 {
            return Some("world of more than two dimensions");
        }
        if !self.is_larger_than_life() {
            return None;
        }
        let cells = self.space.sides().map(|side| side as f64).product::<f64>();
        if self.space.widened(2 * self.range() as u64) != self.space {
            Some("side that is open or less than twice the range, in a bounded Larger than Life")
        } else if cells > 1e9 {
            Some("world of more than 10^9 cells in Larger than Life")
        } else {
            None
        }
    }

    /// The automaton that Golly runs when it finds this one in an RLE header. For Larger than Life,
    /// Golly widens a narrow world to twice the radius.
    pub(crate) fn as_golly_reads_it(&self) -> Result<Self> {
        let is_larger_than_life = matches!(self.notation, Notation::MCell | Notation::Hrot);
        if !is_larger_than_life || self.space.is_open() || self.space.dims() > 2 {
            return Ok(self.clone());
        }
        if self.notation == Notation::MCell && self.transition.has_birth_on_zero() {
            return Err(Error::input(
                "versions of Golly differ on birth on 0 in a bounded Larger than Life that is spelled with `M`",
            )
            .with_help(format!("for a background that comes alive, spell it {self}")));
        }
        Ok(self.clone().with_space(self.space.widened(2 * self.range() as u64)))
    }

    /// Whether the rule can be written only in Larger than Life notation.
    pub(super) fn is_larger_than_life(&self) -> bool {
        matches!(self.transition, Transition::Counting { neighbourhood: Neighbourhood::Circle, .. })
            || self.range() > 1
    }
}
