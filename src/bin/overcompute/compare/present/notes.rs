//! The notes and warnings that a reader needs in order to interpret the figures.

use indexmap::IndexMap;

use super::{Report, curves, units};
use crate::cli::prose::listed;
use crate::compare::measure::{Cost, Entrant, Race, entrants};
use crate::compare::sweep::Parameter;

/// The answer of a race, what the engines agreed on, and how full the world was.
pub fn summary(report: &Report, race: &Race) -> Option<String> {
    /// A longer answer is abbreviated, as one in thousands of dimensions would fill the screen.
    const LONGEST: usize = 40;
    let (noun, state) = match report.subject.puzzle {
        "bingo" => ("Score", "every win"),
        _ if race.counts_dead => ("Dead cells on a live background:", "every cell"),
        _ => ("Population", "every cell"),
    };
    let answer = match race.finished().next()?.1.facts.answer.as_deref() {
        None => "No board wins".into(),
        Some(long) if long.len() > LONGEST => {
            format!("{noun} {}… ({} digits)", &long[..12], long.len())
        }
        Some(answer) => format!("{noun} {answer}"),
    };
    // Variants of one engine are not an independent check on each other.
    let has_two_engines = |needs_state: bool| {
        let rows = race.finished().filter(|(_, row)| row.facts.state.is_some() || !needs_state);
        let engines = Vec::from_iter(rows.map(|(_, row)| row.facts.engine));
        engines.iter().any(|&engine| engine != engines[0])
    };
    let check = match (has_two_engines(true), has_two_engines(false)) {
        (true, _) => format!("and the engines agree on {state}"),
        (_, true) => "and the engines agree on it".into(),
        _ => "with no second engine to check it".into(),
    };
    if race.is_empty() {
        return Some(format!("{answer}, {check}. The start is empty, so there is no race."));
    }
    let fullness = race.fullness().and_then(|it| {
        let (live, occupancy) = (units::amount(it.live_cells), units::percent(it.occupancy?, 2));
        let about = if it.is_estimate { "about " } else { "" };
        let live = format!("{about}{live} live cells on average");
        Some(format!(" A cycle works on {live}: {occupancy} occupancy."))
    });
    Some(format!("{answer}, {check}.{}", fullness.unwrap_or_default()))
}

/// Notes on the gaps in a table or chart of `races`, on omitted rows and on misleading figures.
pub fn footnotes(report: &Report, races: &[Race]) -> Vec<String> {
    let (mut notes, shown) = (stops(report, races), report.shown(races));
    // Each note is added if it has any engines or places to name.
    let mut note = |before: &str, names: Vec<String>, after: &str| {
        notes.extend((!names.is_empty()).then(|| format!("{before} {}{after}", listed(names))));
    };
    let those = |is_one: &dyn Fn(&Race, Entrant) -> bool| {
        let all = entrants(races).into_iter();
        all.filter(|&it| races.iter().any(|race| is_one(race, it))).map(Entrant::label).collect()
    };
    let places = |is_one: &dyn Fn(&Race) -> bool| {
        races.iter().filter(|race| is_one(race)).map(|race| report.place(race)).collect()
    };
    let chunks = " is for one chunk of boards at a time. The whole tensor, which a direct array \
                  program would hold at once, is shown beside it.";
    note("The memory of", those(&|race, it| curves::whole_tensor(race, it).is_some()), chunks);
    let early = those(&|race, it| race.measured(it).is_some_and(|row| row.facts.stopped_early));
    note("Stopped at the first win:", early, ". The array engines work out every draw.");
    let hidden = those(&|race, it| race.measured(it).is_some() && !shown.contains(&it));
    note("Left out, as no faster:", hidden, ".");
    let has_died =
        |race: &Race| race.finished().any(|it| it.1.facts.answer.as_deref() == Some("0"));
    let dead = places(&|race| races.len() > 1 && race.fullness().is_some() && has_died(race));
    note("The world dies at", dead, ". No engine works on it from then on.");
    let small = places(&|race| race.is_undersized && report.along() == Parameter::Density);
    let remedy = ", so no line or crossover uses that: raise --size.";
    note("Too few cells to fill the box at", small, remedy);
    notes
}

/// Why rows have no time: for each entrant, the first reason and how many more there are.
fn stops(report: &Report, races: &[Race]) -> Vec<String> {
    // Entrants whose reasons differ only in the engine's name share a sentence.
    let mut alike = IndexMap::<String, (String, Vec<String>)>::new();
    for entrant in entrants(races) {
        let mut stops =
            races.iter().filter_map(|it| Some((it, it.rows.get(&entrant)?.as_ref().err()?)));
        let Some((race, stop)) = stops.next() else { continue };
        let at = match (races.len(), report.place(race), stops.count()) {
            (1, ..) => String::new(),
            (_, place, 0) => format!(" at {place}"),
            (_, place, more) => format!(" at {place} (and {more} more)"),
        };
        let bound = race.best(&report.shown(races), Cost::Time).and_then(|best| {
            let times = units::lead(race.ratio(entrant, best, Cost::Time)?);
            Some(format!(", having taken {times} times as long as {}", best.label()))
        });
        let outcome = format!("{}{at}{}: {}.", stop.word(), bound.unwrap_or_default(), stop.reason);
        let nameless = outcome.replace(&format!("the {} engine", entrant.engine), "such an engine");
        alike.entry(nameless).or_insert((outcome, Vec::new())).1.push(entrant.label());
    }
    let sentence = |(nameless, (outcome, names)): (String, (String, Vec<String>))| match &names[..]
    {
        [one] => format!("{one} was {outcome}"),
        _ => format!("{} were {nameless}", listed(names)),
    };
    alike.into_iter().map(sentence).collect()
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
    let all = report.races.iter().flat_map(Race::finished);
    let medians: Vec<_> = all.map(|(entrant, row)| (entrant, row.median)).collect();
    let noisy: Vec<_> = medians.iter().filter(|(_, median)| median.is_noisy()).collect();
    let (entrant, worst) = noisy.iter().max_by(|a, b| a.1.spread.total_cmp(&b.1.spread))?;
    let (count, all, worst) = (noisy.len(), medians.len(), units::percent(worst.spread, 2));
    let noise = format!("noise in {count} of {all} timings, with a spread of up to {worst}");
    let (name, budget) = (entrant.label(), 4 * report.budget.sampling);
    Some(format!("{noise} for {name}. Take more samples with --budget {budget:?}."))
}
