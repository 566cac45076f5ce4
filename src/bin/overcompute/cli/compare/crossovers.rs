//! The crossovers of a sweep, in sentences.

use super::report::Report;
use super::units;
use crate::cli::prose::join;
use crate::compare::crossover::{self, Course, Crossover};
use crate::compare::sweep::Parameter;
use crate::compare::{Entrant, entrant};

/// A pair's race along the first sweep.
pub struct Finding {
    pub pair: [Entrant; 2],
    pub along: Parameter,
    /// The value of the second sweep, if there is one.
    pub fixed: Option<(Parameter, f64)>,
    pub course: Option<Course>,
}

pub fn find(report: &Report) -> Vec<Finding> {
    let Some(along) = report.sweeps.first().map(|sweep| sweep.parameter) else { return Vec::new() };
    let mut findings = Vec::new();
    for pair in entrant::pairs(&report.points) {
        for (index, line) in report.lines().enumerate() {
            if line.iter().any(|point| point.hosts(pair)) {
                let fixed = report.sweeps.get(1).map(|it| (it.parameter, it.values[index]));
                let course = crossover::course(line, along, pair);
                findings.push(Finding { pair, along, fixed, course });
            }
        }
    }
    findings
}

impl Finding {
    pub fn crossovers(&self) -> &[Crossover] {
        self.course.as_ref().map_or(&[], |course| &course.crossovers)
    }

    pub fn sentence(&self) -> String {
        let [a, b] = self.pair.map(Entrant::label);
        let verdict = match self.course {
            None => format!("{a} and {b} have no clear winner at any point"),
            Some(Course { first, ends: [low, high], .. }) if self.crossovers().is_empty() => {
                let span = if low < high { self.span(low, "to", high) } else { self.position(low) };
                format!("{} at {span}", self.says(first, "beats"))
            }
            Some(_) => join(self.crossovers().iter().map(|it| self.change(it)), ", and "),
        };
        match self.fixed {
            Some((name, value)) => format!("At {}, {verdict}.", units::quantity(name, value)),
            None => verdict + ".",
        }
    }

    /// "dense beats hash", for a `winner` of dense.
    pub fn says(&self, winner: Entrant, verb: &str) -> String {
        winner.against(self.pair).join(&format!(" {verb} "))
    }

    /// The estimate and the range of a crossover, unless they are unknown, or it lies between two
    /// neighbouring whole numbers.
    pub fn estimate(&self, crossover: &Crossover) -> Option<(f64, [f64; 2])> {
        let [below, above] = crossover.between;
        let has_room = self.along == Parameter::Density || above - below > 1.0;
        crossover.at().zip(crossover.range).filter(|_| has_room)
    }

    fn change(&self, crossover: &Crossover) -> String {
        let (news, [below, above]) = (self.says(crossover.then, "overtakes"), crossover.between);
        let Some((at, range)) = self.estimate(crossover) else {
            return format!("{news} between {}", self.span(below, "and", above));
        };
        let [low, high] = range.map(|end| self.bare(units::rounded(end, 2)));
        format!("{news} at about {} ({low} to {high})", self.position(units::rounded(at, 2)))
    }

    /// "2 to 6 dimensions", or "sizes 4 and 16".
    fn span(&self, low: f64, word: &str, high: f64) -> String {
        match self.along {
            Parameter::Size => format!("sizes {low} {word} {high}"),
            _ => format!("{} {word} {}", self.bare(low), self.position(high)),
        }
    }

    fn bare(&self, position: f64) -> String {
        match self.along {
            Parameter::Density => units::percent(position, 2),
            _ => position.to_string(),
        }
    }

    fn position(&self, position: f64) -> String {
        match self.along {
            Parameter::Density => format!("{} occupancy", units::percent(position, 2)),
            along => units::quantity(along, position),
        }
    }
}
