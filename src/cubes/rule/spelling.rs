//! Reads a [`Rule`]: any spelling of an [`Automaton`] that turns out to be Life-like.

use std::str::FromStr;

use super::Rule;
use crate::cubes::Automaton;
use crate::cubes::automaton::refusal;
use crate::{Error, Note, Result};

/// A rule, and what the way it was spelled says about it.
///
/// ```
/// use overcompute::{Note, cubes::Spelling};
/// let bays: Spelling = "Life 4555".parse()?;
/// assert_eq!(bays.rule.to_string(), "B5/S45");
/// assert_eq!((bays.note_for(&[2]), bays.note_for(&[3])), (Some(Note::RuleFor3d), None));
/// # Ok::<(), overcompute::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spelling {
    /// The rule.
    pub rule: Rule,
    /// Whether it is in a form that is used for three dimensions.
    pub is_3d: bool,
}

impl Spelling {
    /// A warning, if the rule was meant for three dimensions and all of `dims` are 2.
    pub fn note_for(&self, dims: &[usize]) -> Option<Note> {
        (self.is_3d && dims.iter().all(|&dims| dims == 2)).then_some(Note::RuleFor3d)
    }

    /// The spelling of a Life-like `automaton`. Any other is refused by the name of its family.
    pub(crate) fn of(automaton: &Automaton) -> Result<Self> {
        match automaton.as_rule() {
            Some(rule) => Ok(Self { rule, is_3d: automaton.is_spelled_for_3d() }),
            None => Err(Error::input(format!(
                "a `Rule` cannot hold {}, which an `Automaton` can",
                automaton.beyond_life_like()
            ))),
        }
    }
}

impl FromStr for Spelling {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let automaton = text.parse().map_err(|error: Error| {
            Error::input(error.message()).with_remedies(error.remedies().to_vec())
        })?;
        Self::of(&automaton).map_err(|error| refusal(text, &error))
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(|spelling: Spelling| spelling.rule)
    }
}
