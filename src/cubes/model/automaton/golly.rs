//! Where Golly takes less than an [`Automaton`] holds, or means something else by it.

use super::{Automaton, Neighbourhood, Notation, Transition};
use crate::{Error, Result};

impl Automaton {
    /// The same without the counts that cannot occur in `dims` dimensions, which Golly refuses.
    pub(crate) fn without_impossible_counts(&self, dims: usize) -> Self {
        let mut within = self.clone();
        if let Transition::Counting { neighbourhood, range, births, survivals } =
            &mut within.transition
        {
            let most = neighbourhood.neighbours(*range, dims);
            (*births, *survivals) = (births.up_to(most), survivals.up_to(most));
        }
        within
    }

    /// What Golly cannot take in this as the rule of a file of `dims` dimensions, which are 2 or 3.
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

    /// What Golly makes of this in the header of an RLE file. Its Larger than Life widens a world
    /// to twice the range.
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

    /// Whether only the spelling of Larger than Life can hold it.
    pub(super) fn is_larger_than_life(&self) -> bool {
        matches!(self.transition, Transition::Counting { neighbourhood: Neighbourhood::Circle, .. })
            || self.range() > 1
    }
}
