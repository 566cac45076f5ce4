//! Reads a [`Rule`]: any spelling of an [`Automaton`] that turns out to be Life-like.

use std::str::FromStr;

use super::{Automaton, refusal};
use crate::cubes::Rule;
use crate::{Error, Result};

impl Rule {
    /// The rule of a Life-like `automaton`. Any other is refused by the name of its family.
    pub(crate) fn of(automaton: &Automaton) -> Result<Self> {
        automaton.as_rule().ok_or_else(|| {
            let family = automaton.beyond_life_like();
            Error::input(format!("a `Rule` cannot hold {family}, which an `Automaton` can"))
        })
    }
}

/// Reads any spelling of a Life-like rule.
///
/// ```
/// use overcompute::cubes::Rule;
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!("3D5..7/6".parse::<Rule>()?.to_string(), "B6/S567");
/// # Ok::<(), overcompute::Error>(())
/// ```
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let automaton = text.parse().map_err(|error: Error| {
            Error::input(error.message()).with_remedies(error.remedies().to_vec())
        })?;
        Self::of(&automaton).map_err(|error| refusal(text, &error))
    }
}
