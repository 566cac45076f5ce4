//! Where Golly takes less than an [`Automaton`] holds, or means something else by it.

use super::{Automaton, Form, Shape, Transition};
use crate::{Error, Result};

impl Automaton {
    /// The same without the counts that cannot occur in `dims` dimensions, which Golly refuses.
    pub(crate) fn within(&self, dims: usize) -> Self {
        let mut within = self.clone();
        if let Transition::Counting { shape, range, births, survivals } = &mut within.transition {
            let most = shape.neighbours(*range, dims);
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
        if self.transition.has_birth_on_zero() {
            Some("live background in Larger than Life")
        } else if self.space.widened(2 * self.range() as u64) != self.space {
            Some("side that is open or less than twice the range, in a bounded Larger than Life")
        } else if self.within(2).needs_hrot() {
            Some("list of counts in Larger than Life, before its version 4")
        } else {
            None
        }
    }

    /// What Golly makes of this in the header of an RLE file. Its Larger than Life widens a world
    /// to twice the range, and has no background.
    pub(crate) fn as_golly_reads_it(&self) -> Result<Self> {
        if self.form != Form::LargerThanLife || self.space.is_open() || self.space.dims() > 2 {
            return Ok(self.clone());
        }
        if self.transition.has_birth_on_zero() {
            return Err(Error::input(
                "birth on 0 in a bounded Larger than Life is not supported: Golly runs it with no background",
            ));
        }
        Ok(self.clone().with_space(self.space.widened(2 * self.range() as u64)))
    }

    /// Whether only the spelling of Larger than Life can hold it.
    pub(super) fn is_larger_than_life(&self) -> bool {
        matches!(self.transition, Transition::Counting { shape: Shape::Circle, .. })
            || self.range() > 1
    }

    /// Whether the counts are more than MCell's spelling of Larger than Life can hold.
    pub(super) fn needs_hrot(&self) -> bool {
        matches!(&self.transition, Transition::Counting { births, survivals, .. }
            if births.ranges().len() != 1 || survivals.ranges().len() > 1)
    }
}
