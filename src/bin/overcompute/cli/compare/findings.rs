//! What the measurements come to, in sentences.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::report::Report;
use super::units;
use crate::cli::prose::{counted, join};
use crate::compare::sweep::Parameter;
use crate::compare::{Cost, Entrant, Measured, Point, Role, Stop, entrant};

/// How each pair's race went at one point.
pub fn verdicts(point: &Point) -> Vec<String> {
    let verdict = |pair: [Entrant; 2]| {
        let win = point.win(&pair, Cost::Time)?;
        let [winner, loser] = win.winner.against(pair);
        Some(match win.next {
            None => format!("{winner} wins, as {loser} did not finish."),
            Some((_, lead)) if lead.is_tie() => {
                format!("{winner} and {loser} are too close to call.")
            }
            Some((_, lead)) => {
                let [low, high] = lead.range().map(units::ratio);
                let times = units::ratio(lead.value);
                format!("{winner} is {times} times as fast as {loser} ({low} to {high}).")
            }
        })
    };
    entrant::pairs(std::slice::from_ref(point)).into_iter().filter_map(verdict).collect()
}

/// Why a table or a chart of `points` has gaps, and which rows it leaves out.
pub fn omissions(report: &Report, points: &[Point]) -> Vec<String> {
    let mut notes = stops(report, points);
    let idle = join(report.sift(points).1.into_iter().map(Entrant::label), ", ");
    notes.extend((!idle.is_empty()).then(|| format!("Left out, as no faster: {idle}.")));
    if report.sweeps.first().is_some_and(|sweep| sweep.parameter == Parameter::Density) {
        notes.extend(points.iter().filter(|point| point.is_huddled).map(|point| {
            let place = report.place(point);
            format!("Too few cells to fill the box at {place}, so no line or crossover uses it: raise --size.")
        }));
    }
    notes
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
    // The rows of one engine are no check on each other.
    let has_two_engines = |counts: fn(&Measured) -> bool| {
        let rows = point.finished().filter(|(_, row)| counts(row));
        BTreeSet::from_iter(rows.map(|(_, row)| row.facts.engine)).len() > 1
    };
    let check = if has_two_engines(|row| row.state_checked) {
        format!("and the engines agree on {state}")
    } else if has_two_engines(|_| true) {
        "and the engines agree on it".into()
    } else {
        "with no second engine to check it".into()
    };
    if point.is_empty() {
        return Some(format!("{answer}, {check}. The start is empty, so there is no race."));
    }
    let fullness = facts.live_cells.zip(facts.occupancy).map(|(live, occupancy)| {
        let (live, occupancy) = (units::amount(live), units::percent(occupancy, 2));
        let about = if facts.means_are_estimates { "about " } else { "" };
        format!(" On average {about}{live} cells live: {occupancy} occupancy.")
    });
    Some(format!("{answer}, {check}.{}", fullness.unwrap_or_default()))
}

/// Why rows have no time: for each entrant, the first reason and how many more there are.
fn stops(report: &Report, points: &[Point]) -> Vec<String> {
    let mut groups = IndexMap::<Entrant, Vec<(&Point, &Stop)>>::new();
    let mut missing = Vec::new();
    for point in points {
        for row in &point.rows {
            let Err(stop) = &row.result else { continue };
            if let Stop::NoInput(reason) = stop {
                missing.push(format!("No input at {}: {reason}.", report.place(point)));
                break;
            }
            groups.entry(row.entrant).or_default().push((point, stop));
        }
    }
    // Those whose reasons differ only in the engine's name share a sentence.
    let mut alike = IndexMap::<String, (String, Vec<String>)>::new();
    for (entrant, all) in groups {
        let (first, stop) = all[0];
        let at = match (points.len(), report.place(first), all.len() - 1) {
            (1, ..) => String::new(),
            (_, place, 0) => format!(" at {place}"),
            (_, place, more) => format!(" at {place} (and {more} more)"),
        };
        let fate = format!("{}{at}: {}.", stop.word(), stop.reason());
        let nameless = fate.replace(&format!("the {} engine", entrant.engine), "such an engine");
        alike.entry(nameless).or_insert((fate, Vec::new())).1.push(entrant.label());
    }
    let sentences = alike.iter().map(|(nameless, (fate, names))| match &names[..] {
        [others @ .., last] if !others.is_empty() => {
            format!("{} and {last} were {nameless}", others.join(", "))
        }
        one => format!("{} was {fate}", one.concat()),
    });
    sentences.chain(missing).collect()
}

/// Which engines `auto` took over a sweep, and where it fell furthest behind the best.
pub fn auto(report: &Report) -> Option<String> {
    /// Well above the jobs of about a millisecond, for which `auto` takes the plain engine on purpose.
    const NOTICEABLE_NS: f64 = 1e7;
    let (mut counts, mut lags) = (IndexMap::<&str, usize>::new(), Vec::new());
    for point in &report.points {
        let Some((_, auto)) = point.finished().find(|row| row.0.role == Role::Auto) else {
            continue;
        };
        *counts.entry(auto.facts.engine).or_default() += 1;
        let time = auto.timing.median.value;
        if time > NOTICEABLE_NS {
            lags.extend(
                point.finished().map(|(_, other)| (time / other.timing.median.value, point)),
            );
        }
    }
    let choices =
        counts.iter().map(|(engine, count)| format!("{engine} at {}", counted(count, "point")));
    let mut text = format!("auto took {}.", join(choices, ", "));
    if let Some((worst, point)) = lags.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        let (times, place) = (units::ratio(worst), report.place(point));
        text += &format!(" Above 10 ms it needed at most {times}× the best time, at {place}.");
    }
    (!counts.is_empty()).then_some(text)
}

/// A warning with its remedy, if the machine was busy or some timing is too uneven to trust.
pub fn warning(report: &Report) -> Option<String> {
    if report.was_busy() {
        return Some(format!(
            "the machine was busy: the engines had a core for {}% of the time. Other programs still \
             share the caches, slow the rows with threads, and bring the --timeout nearer. Close \
             them, and run this again.",
            (100.0 * report.core_share()?).floor()
        ));
    }
    let all = report.points.iter().flat_map(Point::finished);
    let medians: Vec<_> = all.map(|(entrant, row)| (entrant, row.timing.median)).collect();
    let noisy: Vec<_> = medians.iter().filter(|(_, median)| median.is_noisy()).collect();
    let (entrant, worst) = noisy.iter().max_by(|a, b| a.1.spread.total_cmp(&b.1.spread))?;
    Some(format!(
        "noise in {} of {} timings, with a spread of up to {} for {}. Take more samples with \
         --budget {:?}.",
        noisy.len(),
        medians.len(),
        units::percent(worst.spread, 2),
        entrant.label(),
        4 * report.budget.sampling,
    ))
}
