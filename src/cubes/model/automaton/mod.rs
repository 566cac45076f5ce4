//! Rules of every family, and the worlds that they run in.

mod check;
mod counts;
mod display;
mod golly;
mod hensel;
mod map;
mod neighbourhood;
mod spelling;
mod transition;

use std::hash::{Hash, Hasher};

pub(crate) use self::counts::Counts;
pub(crate) use self::neighbourhood::Neighbourhood;
pub(crate) use self::spelling::is_history;
pub(crate) use self::transition::Transition;
use super::space::Space;
use crate::cubes::Rule;

/// A rule of any family, and the [`Space`] that it runs in.
///
/// A cell in state 0 may be born into state 1, and one in state 1 may survive there. Otherwise a
/// cell ages by one state in each cycle, and from the last returns to 0. Only neighbours in state 1
/// count.
///
/// Birth on 0 neighbours brings all of the empty background to life. A [`Pattern`](crate::cubes::Pattern) then holds the
/// cells that differ from the background, as in Golly.
///
/// ```
/// use overcompute::cubes::{Automaton, Extent, Rule};
/// let brain: Automaton = "Brian's Brain:T30,20".parse()?;
/// assert_eq!((brain.to_string(), brain.states()), ("/2/3:T30,20".into(), 3));
/// assert_eq!(brain.space().axis(2, 1), Extent::Wrap(-15..15));
/// assert_eq!("1,3,3,3,4".parse::<Automaton>()?.as_rule(), Some(Rule::LIFE));
/// # Ok::<(), overcompute::Error>(())
/// ```
#[derive(Clone)]
pub struct Automaton {
    /// With more than two states, this never has birth on 0.
    transition: Transition,
    states: usize,
    space: Space,
    notation: Notation,
}

/// The notation that a rule was written in. It does not affect equality.
#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Plain,
    For3d,
    /// Larger than Life in the notation of MCell or Kellie Evans, which all versions of Golly read.
    MCell,
    /// Larger than Life with lists of counts, which Golly reads since version 4.
    Hrot,
}

impl Automaton {
    /// Converts to a [`Rule`], if the rule is Life-like and its space is open.
    pub fn as_rule(&self) -> Option<Rule> {
        self.life_like().filter(|_| self.space.is_open())
    }

    /// The number of states, from 2 to [`MAX_STATES`](crate::limits::MAX_STATES).
    pub fn states(&self) -> usize {
        self.states
    }

    /// The radius of the neighbourhood, which Golly calls the range.
    pub fn range(&self) -> usize {
        match self.transition {
            Transition::Counting { radius, .. } => radius,
            Transition::Table(_) => 1,
        }
    }

    /// The world.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The same rule in another world.
    #[must_use]
    pub fn with_space(self, space: Space) -> Self {
        Self { space, ..self }
    }

    /// Whether the background, which is every cell outside the pattern, is alive at `cycle`.
    pub fn is_background_alive(&self, dims: usize, cycle: u64) -> bool {
        // As in Golly, a background that stays alive once born counts as alive from cycle 0.
        self.transition.has_birth_on_zero()
            && (cycle % 2 == 1 || self.transition.survives_when_full(dims))
    }

    /// Whether it was spelled in one of the forms for three dimensions.
    pub(crate) fn is_spelled_for_3d(&self) -> bool {
        self.notation == Notation::For3d
    }

    /// The neighbourhood whose cells are counted, or `None` for a non-totalistic rule.
    pub(crate) fn neighbourhood(&self) -> Option<Neighbourhood> {
        match self.transition {
            Transition::Counting { neighbourhood, .. } => Some(neighbourhood),
            Transition::Table(_) => None,
        }
    }

    /// The Life-like rule in any space: two states, a box of radius 1 and no birth on 0.
    pub(crate) fn life_like(&self) -> Option<Rule> {
        let Transition::Counting { neighbourhood, radius, births, survivals } = &self.transition
        else {
            return None;
        };
        let is_small = births.highest().max(survivals.highest()) <= Some(Rule::MAX_COUNT.into());
        if (*neighbourhood, *radius, self.states) != (Neighbourhood::Box, 1, 2) || !is_small {
            return None;
        }
        Rule::new(births.iter().map(|n| n as u8), survivals.iter().map(|n| n as u8)).ok()
    }

    /// The transition for the cells that differ from the background, in the step from an even or an
    /// odd cycle to the next. It never has birth on 0, so an engine can ignore the background.
    pub(crate) fn transition(&self, dims: usize, is_odd_cycle: bool) -> Transition {
        let is_alive = |later| self.is_background_alive(dims, u64::from(is_odd_cycle) + later);
        self.transition.inverted(dims, is_alive(0), is_alive(1))
    }
}

impl PartialEq for Automaton {
    fn eq(&self, other: &Self) -> bool {
        (&self.transition, self.states, &self.space)
            == (&other.transition, other.states, &other.space)
    }
}

impl Eq for Automaton {}

impl Hash for Automaton {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.transition, self.states, &self.space).hash(hasher);
    }
}

impl Default for Automaton {
    /// Life, with no edge.
    fn default() -> Self {
        let transition = Transition::life_like(Counts::LIFE);
        Self { transition, states: 2, space: Space::default(), notation: Notation::Plain }
    }
}

impl From<Rule> for Automaton {
    fn from(rule: Rule) -> Self {
        let counts = [Counts::of(rule.births()), Counts::of(rule.survivals())];
        Self { transition: Transition::life_like(counts), ..Self::default() }
    }
}
