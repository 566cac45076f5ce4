//! What the measurements come to, in sentences.

use indexmap::IndexMap;

use super::report::Report;
use super::units;
use crate::cli::prose::{counted, join};
use crate::compare::crossover::{self, Course, Crossover};
use crate::compare::sweep::Parameter;
use crate::compare::{Entrant, Point, Stop, winners};

/// A duel along the first sweep, at one value of the second if there is one.
pub struct Finding {
    pub duel: [Entrant; 2],
    pub along: Parameter,
    pub at: Option<(Parameter, f64)>,
    pub course: Option<Course>,
}

pub fn crossovers(report: &Report) -> Vec<Finding> {
    let Some(along) = report.sweeps.first().map(|sweep| sweep.parameter) else { return Vec::new() };
    let mut findings = Vec::new();
    for duel in report.duels() {
        for (index, line) in report.lines().enumerate() {
            if line.iter().any(|point| winners::meet(point, &duel)) {
                let at = report.sweeps.get(1).map(|sweep| (sweep.parameter, sweep.values[index]));
                let course = crossover::course(line, along, duel);
                findings.push(Finding { duel, along, at, course });
            }
        }
    }
    findings
}

impl Finding {
    pub fn sentence(&self) -> String {
        let [a, b] = self.duel.map(Entrant::label);
        let at =
            self.at.map(|(parameter, value)| format!(", {}", units::quantity(parameter, value)));
        let verdict = match &self.course {
            None => "no point has a clear winner".into(),
            Some(course) if course.crossovers.is_empty() => self.unbroken(course),
            Some(course) => self.changing(course),
        };
        format!("{a} against {b}{}: {verdict}.", at.unwrap_or_default())
    }

    fn unbroken(&self, &Course { first, range, ties, .. }: &Course) -> String {
        let range = match (self.along, range) {
            (_, [low, high]) if low == high => format!("at {}", self.position(low)),
            (Parameter::Size, [low, high]) => format!("from size {low} to {high}"),
            (Parameter::Density, [low, high]) => {
                format!("from {} to {}", units::percent(low, 2), self.position(high))
            }
            (_, [low, high]) => format!("from {low} to {}", self.position(high)),
        };
        let ties = match ties {
            0 => String::new(),
            _ => format!(" ({} too close to call)", counted(ties as f64, "point")),
        };
        format!("no crossover, {} wins {range}{ties}", first.label())
    }

    fn changing(&self, course: &Course) -> String {
        let mut text = format!("{} wins", course.first.label());
        for (index, &Crossover { then, between, at }) in course.crossovers.iter().enumerate() {
            // Nothing lies between two dimensions, or any other neighbouring whole numbers.
            let has_room = self.along == Parameter::Density || between[1] - between[0] > 1.0;
            let (until, from) = match at.filter(|_| has_room) {
                Some(at) => (
                    format!("below about {}", self.position(units::rounded(at, 2))),
                    "above".into(),
                ),
                None => (
                    format!("up to {}", self.position(between[0])),
                    format!("from {}", self.position(between[1])),
                ),
            };
            text += &match course.crossovers.len() - index {
                1 => format!(" {until}, and {} {from}", then.label()),
                _ => format!(" {until}, then {}", then.label()),
            };
        }
        text
    }

    fn position(&self, position: f64) -> String {
        match self.along {
            Parameter::Density => format!("{} occupancy", units::percent(position, 2)),
            along => units::quantity(along, position),
        }
    }
}

/// How each duel went at one point.
pub fn verdicts(report: &Report, point: &Point) -> Vec<String> {
    let verdict = |duel: [Entrant; 2]| {
        let win = winners::among(point, &duel)?;
        let (winner, loser) =
            (win.winner.label(), duel[usize::from(duel[0] == win.winner)].label());
        Some(match win.margin {
            None => format!("{winner} wins, as {loser} did not finish."),
            Some(_) if win.is_tie() => format!("{winner} and {loser} are too close to call."),
            Some(ratio) => format!("{winner} is {} times as fast as {loser}.", units::ratio(ratio)),
        })
    };
    report.duels().into_iter().filter_map(verdict).collect()
}

/// The answer at a point, what the engines agreed on, and how full the world was.
pub fn summary(report: &Report, point: &Point) -> Option<String> {
    /// A population in thousands of dimensions would fill the screen.
    const LONGEST: usize = 40;
    let facts = point.facts()?;
    let (noun, state) = match report.subject.puzzle {
        "bingo" => ("Score", "every win"),
        _ => ("Population", "every cell"),
    };
    let answer = match facts.answer.as_deref() {
        None => "No board wins".into(),
        Some(long) if long.len() > LONGEST => {
            format!("{noun} {}… ({} digits)", &long[..12], long.len())
        }
        Some(answer) => format!("{noun} {answer}"),
    };
    let finished = || point.rows.iter().filter_map(|row| row.measured());
    let check = match finished().count() {
        1 => "with no second engine to check it".into(),
        _ if finished().any(|row| row.state_checked) => format!("and the engines agree on {state}"),
        _ => "and the engines agree on it".into(),
    };
    let fullness = facts.live_cells.zip(facts.occupancy).map(|(live, occupancy)| {
        let (live, occupancy) = (units::amount(live), units::percent(occupancy, 2));
        let about = if facts.means_are_estimates { "about " } else { "" };
        format!(" On average {about}{live} cells live: {occupancy} occupancy.")
    });
    Some(format!("{answer}, {check}.{}", fullness.unwrap_or_default()))
}

/// Why rows have no time: for each entrant and kind of stop, the first reason and how often.
pub fn stops(report: &Report, points: &[Point]) -> Vec<String> {
    let mut groups = IndexMap::<(Entrant, &str), Vec<(&Point, &str)>>::new();
    let mut missing = Vec::new();
    for point in points {
        for row in &point.rows {
            let Err(stop) = &row.result else { continue };
            if let Stop::NoInput(reason) = stop {
                missing.push(format!("No input at {}: {reason}.", report.place(point)));
                break;
            }
            groups.entry((row.entrant, stop.word())).or_default().push((point, stop.reason()));
        }
    }
    // The variants of an engine often stop at one place, for one reason.
    let mut alike = IndexMap::<String, Vec<String>>::new();
    for ((entrant, word), all) in groups {
        let at = match (points.len(), report.place(all[0].0), all.len() - 1) {
            (1, ..) => String::new(),
            (_, place, 0) => format!(" at {place}"),
            (_, place, more) => format!(" at {place} (and {more} more)"),
        };
        // Without an engine's own name, all that lack the same thing share a sentence.
        let lack = all[0].1.strip_prefix(&format!("the {} engine does not take ", entrant.engine));
        let reason = lack.map_or(all[0].1.into(), |lack| format!("not made for {lack}"));
        alike.entry(format!("{word}{at}: {reason}.")).or_default().push(entrant.label());
    }
    let sentences = alike.iter().map(|(fate, names)| match &names[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} and {last} were {fate}", others.join(", "))
        }
        one => format!("{} was {fate}", one.concat()),
    });
    sentences.chain(missing).collect()
}

/// Which engines `auto` took over a sweep, and where it fell furthest behind the best.
pub fn auto(report: &Report) -> Option<String> {
    /// Below this, `auto` takes the plain engine on purpose, however much slower that is.
    const NOTICEABLE_NS: f64 = 1e7;
    let mut places = IndexMap::<&str, Vec<String>>::new();
    let mut lags = Vec::new();
    for point in &report.points {
        let Some(row) = point.row(Entrant::AUTO) else { continue };
        let Some((measured, ratio)) = row.measured().zip(point.ratio(row)) else { continue };
        places.entry(measured.facts.engine).or_default().push(report.place(point));
        if measured.timing.median > NOTICEABLE_NS {
            lags.push((ratio.value, point));
        }
    }
    if places.is_empty() {
        return None;
    }
    let choices = places.iter().map(|(engine, places)| match &places[..] {
        [place] => format!("{engine} at {place}"),
        _ => format!("{engine} at {}", counted(places.len(), "point")),
    });
    let mut text = format!("auto took {}.", join(choices, ", "));
    if let Some((worst, point)) = lags.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        let (factor, place) = (units::factor(worst), report.place(point));
        text += &format!(" Above 10 ms it needed at most {factor} the best time, at {place}.");
    }
    Some(text)
}

/// Everything that there is to say under a sweep.
pub fn of_sweep(report: &Report) -> Vec<String> {
    let crossovers = crossovers(report).into_iter().map(|finding| finding.sentence());
    crossovers.chain(auto(report)).chain(stops(report, &report.points)).collect()
}

/// A warning, if any timing is too uneven to trust.
pub fn noise(report: &Report) -> Option<String> {
    let rows = report.points.iter().flat_map(|point| &point.rows);
    let timings: Vec<_> = rows.filter_map(|row| Some((row.entrant, row.timing()?))).collect();
    let noisy = || timings.iter().filter(|(_, timing)| timing.is_noisy());
    let (entrant, worst) =
        noisy().max_by(|a, b| a.1.relative_spread().total_cmp(&b.1.relative_spread()))?;
    let (count, spread) = (noisy().count(), units::percent(worst.relative_spread(), 2));
    Some(format!(
        "{count} of {} timings {} noisy, with a spread of up to {spread} for {}. Close other \
         programs, or take more samples with --budget {:?}.",
        timings.len(),
        if count == 1 { "is" } else { "are" },
        entrant.label(),
        4 * report.budget.sampling,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const DENSE: Entrant = Entrant::plain("dense");

    fn sentence(crossovers: &[(Entrant, Option<f64>)]) -> String {
        let crossover = |&(then, at)| Crossover { then, between: [0.001, 0.01], at };
        let crossovers = crossovers.iter().map(crossover).collect();
        let course =
            Some(Course { first: Entrant::RIVAL, range: [1e-4, 0.1], crossovers, ties: 0 });
        let finding =
            Finding { duel: [DENSE, Entrant::RIVAL], along: Parameter::Density, at: None, course };
        finding.sentence().replace("dense against sparse: ", "")
    }

    #[test]
    fn a_course_reads_as_one_sentence() {
        assert_eq!(sentence(&[]), "no crossover, sparse wins from 0.01% to 10% occupancy.");
        assert_eq!(
            sentence(&[(DENSE, Some(0.004_03))]),
            "sparse wins below about 0.4% occupancy, and dense above."
        );
        assert_eq!(
            sentence(&[(DENSE, Some(0.0005)), (Entrant::RIVAL, None)]),
            "sparse wins below about 0.05% occupancy, then dense up to 0.1% occupancy, and sparse \
             from 1% occupancy."
        );
    }
}
