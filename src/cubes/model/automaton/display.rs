//! Formats rules as text.

use std::fmt;

use super::counts::is_list;
use super::{Automaton, Counts, Neighbourhood, Transition, hensel, map};
use crate::cubes::Rule;

/// Golly's own notation, wherever Golly has one: `B3/S23:T30,20`, `345/2/4`, `B3/S2-i34q` or
/// `R5,C0,M1,S34..58,B34..45,NM`. The alternate form, `{:#}`, is Golly's for three dimensions if
/// that can hold the rule: `3D2,3/3`.
///
/// [`str::parse`] reads it back, with the world centred on 0 as in Golly.
impl fmt::Display for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = match &self.transition {
            Transition::Table(table) => match hensel::spell(table) {
                Some(halves) => self.joined(halves, ""),
                None if self.states == 2 => format!("MAP{}", map::spell(table)),
                None => format!("MAP{}/{}", map::spell(table), self.states),
            },
            Transition::Counting { neighbourhood, births, survivals, .. } => match neighbourhood {
                _ if self.is_larger_than_life() => {
                    self.larger_than_life(*neighbourhood, [births, survivals])
                }
                Neighbourhood::Box | Neighbourhood::Diamond
                    if f.alternate() && self.states == 2 =>
                {
                    let faces = if *neighbourhood == Neighbourhood::Diamond { "F" } else { "" };
                    format!("3D{}/{}{faces}", listed(survivals, ".."), listed(births, ".."))
                }
                _ => self.range_one(*neighbourhood, [births, survivals]),
            },
        };
        f.pad(&(rule + &self.space.suffix()))
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} centred on {:?}", self.space.centre())
    }
}

impl Automaton {
    /// `B3/S23`, or with more states `23/3/4`, and then the letter of a neighbourhood.
    fn joined(&self, [births, survivals]: [String; 2], letter: &str) -> String {
        match self.states {
            2 => format!("B{births}/S{survivals}{letter}"),
            states => format!("{survivals}/{births}/{states}{letter}"),
        }
    }

    /// Formats a counting rule of radius 1: a digit per count, or a list if any count is above 9.
    fn range_one(&self, neighbourhood: Neighbourhood, sets: [&Counts; 2]) -> String {
        let letter = match neighbourhood {
            Neighbourhood::Diamond => "V",
            Neighbourhood::Hexagon => "H",
            Neighbourhood::Box | Neighbourhood::Circle => "",
        };
        if sets.iter().all(|set| set.highest() < Some(10)) {
            return self
                .joined(sets.map(|set| set.iter().map(|n| n.to_string()).collect()), letter);
        }
        if self.states > 2 {
            let neighbourhood = if neighbourhood == Neighbourhood::Diamond { "/N" } else { "/M" };
            return self.joined(sets.map(|set| listed(set, "-")), neighbourhood);
        }
        let [mut births, mut survivals] = sets.map(|set| listed(set, ".."));
        if !is_list(&births) && !is_list(&survivals) {
            // A lone `14` would be read as 1 and 4.
            let lone = if births.len() > 1 { &mut births } else { &mut survivals };
            *lone = format!("{lone}..{lone}");
        }
        self.joined([births, survivals], letter)
    }

    /// Uses MCell's notation if all versions of Golly read it alike, and HROT's otherwise.
    fn larger_than_life(&self, neighbourhood: Neighbourhood, sets: [&Counts; 2]) -> String {
        let (radius, [births, survivals]) = (self.range(), sets);
        let letter = match neighbourhood {
            Neighbourhood::Diamond => 'N',
            Neighbourhood::Circle => 'C',
            Neighbourhood::Box | Neighbourhood::Hexagon => 'M',
        };
        match (births.ranges(), survivals.ranges()) {
            // Birth on 0 is excluded, because Golly computes its background wrongly under `M1`.
            ([born], [surviving]) if !born.contains(&0) => {
                let states = if self.states == 2 { 0 } else { self.states };
                // `M1` counts the cell itself.
                let survivals = format!("{}..{}", surviving.start() + 1, surviving.end() + 1);
                let births = format!("{}..{}", born.start(), born.end());
                format!("R{radius},C{states},M1,S{survivals},B{births},N{letter}")
            }
            _ => {
                let (survivals, births) = (listed(survivals, "-"), listed(births, "-"));
                format!("R{radius},C{},S{survivals},B{births},N{letter}", self.states)
            }
        }
    }
}

/// Joins the counts with commas, and writes three or more consecutive ones as `first{dash}last`.
fn listed(counts: &Counts, dash: &str) -> String {
    let items = counts.ranges().iter().map(|range| match (range.start(), range.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) if first + 1 == *last => format!("{first},{last}"),
        (first, last) => format!("{first}{dash}{last}"),
    });
    items.collect::<Vec<_>>().join(",")
}

/// `B3/S23`, or `B14..19/S13,15` where a count has two digits. [`str::parse`] reads it back.
/// The alternate form, `{:#}`, is Golly's for three dimensions: `3D2,3/3`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Automaton::from(*self), f)
    }
}
