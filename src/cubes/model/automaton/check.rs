//! Checks that a rule, a world and a pattern are compatible.

use super::{Automaton, Neighbourhood, Transition};
use crate::cubes::model::pattern;
use crate::cubes::model::space::Joining;
use crate::{Error, Remedy, Result};

impl Automaton {
    /// Checks that the rule and the world exist in `dims` dimensions.
    ///
    /// # Errors
    /// The world has more than `dims` dimensions, or the rule or the world exists only in 2-D.
    pub fn check_dims(&self, dims: usize) -> Result<()> {
        pattern::check_dims(dims)?;
        let least = self.space.dims();
        if dims < least {
            let cause = format!("the world has {least} dimensions, and this run has {dims}");
            return Err(Error::setup(cause).with_remedies([Remedy::UseDims(least)]));
        }
        let flat = match self.transition {
            _ if dims == 2 => return self.check_joining(),
            Transition::Table(_) => "a non-totalistic rule",
            Transition::Counting { neighbourhood: Neighbourhood::Hexagon, .. } => {
                "a hexagonal rule"
            }
            _ if self.space.joining != Joining::Plain => "a world with shifted or twisted edges",
            _ => return Ok(()),
        };
        Err(Error::setup(format!("{flat} has only 2 dimensions, and this run has {dims}"))
            .with_remedies([Remedy::Lower(crate::Setting::Dims)]))
    }

    pub(crate) fn check_joining(&self) -> Result<()> {
        if self.range() > 1 && self.space.joining != Joining::Plain {
            return Err(Error::setup("a range above 1 needs a plain torus or plane, as in Golly"));
        }
        Ok(())
    }

    /// Refuses cells whose highest state is `most`, if the rule has no such state.
    pub(crate) fn check_state(&self, most: u8) -> Result<()> {
        let last = self.states - 1;
        if usize::from(most) > last {
            return Err(Error::setup(format!(
                "the pattern has a cell in state {most}, and the rule's states go from 0 to {last}"
            )));
        }
        Ok(())
    }
}
