//! How entrants are told apart: an engine by its colour, and a line by its marker and dashes too.

use crate::cli::compare::report::Report;
use crate::cli::svg::canvas::Look;
use crate::compare::{Entrant, Variant, winners};

/// An engine has one colour in every chart, and `auto` is grey. The marker follows the order of this
/// chart's entrants, so that it tells an engine's variants apart.
pub fn look(report: &Report, entrant: Entrant) -> Look {
    let [colourful @ .., grey] = Look::ALL;
    let engine = report.subject.roster.place(entrant);
    let colour = engine.map_or(grey, |place| colourful[place % colourful.len()]).colour;
    let entrants = winners::entrants(&report.points);
    let row = entrants.iter().position(|&other| other == entrant).unwrap_or(0);
    Look { colour, marker: Look::ALL[row % Look::ALL.len()].marker }
}

/// Dashes mark the entrants that may use symmetry or threads.
pub fn dashes(entrant: Entrant) -> &'static str {
    match entrant.variant {
        Variant::Plain => "none",
        Variant::Folded | Variant::Auto => "6 3",
        Variant::Threaded => "2 3",
    }
}
