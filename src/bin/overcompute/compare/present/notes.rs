//! The notes and warnings that a reader needs in order to interpret the figures.

use indexmap::IndexMap;

use super::{Report, curves, units};
use crate::cli::prose::{counted, join, listed};
use crate::compare::measure::{Cost, Entrant, Race, Role, entrants};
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
        Some(format!(
            " A cycle works on {about}{live} live cells on average: {occupancy} occupancy."
        ))
    });
    Some(format!("{answer}, {check}.{}", fullness.unwrap_or_default()))
}

/// Notes on the gaps in a table or chart of `races`, on omitted rows and on misleading figures.
pub fn footnotes(report: &Report, races: &[Race]) -> Vec<String> {
    let (mut notes, shown) = (stops(report, races), report.shown(races));
    let those = |is_one: &dyn Fn(&Race, Entrant) -> bool| {
        let all =
            entrants(races).into_iter().filter(|&it| races.iter().any(|race| is_one(race, it)));
        Some(listed(all.map(Entrant::label).collect())).filter(|names| !names.is_empty())
    };
    if let Some(names) = those(&|race, it| curves::whole_tensor(race, it).is_some()) {
        notes.push(format!(
            "The memory of {names} is for one chunk of boards at a time. The whole tensor, which \
             a direct array program would hold at once, is shown beside it."
        ));
    }
    if let Some(names) =
        those(&|race, it| race.measured(it).is_some_and(|row| row.facts.stopped_early))
    {
        notes.push(format!(
            "Stopped at the first win: {names}. The array engines work out every draw."
        ));
    }
    if let Some(names) = those(&|race, it| race.measured(it).is_some() && !shown.contains(&it)) {
        notes.push(format!("Left out, as no faster: {names}."));
    }
    let has_died =
        |race: &&Race| race.finished().any(|it| it.1.facts.answer.as_deref() == Some("0"));
    let dead = races.iter().filter(has_died).filter(|race| race.fullness().is_some());
    let places = listed(dead.map(|race| report.place(race)).collect());
    if !places.is_empty() && races.len() > 1 {
        notes.push(format!("The world dies at {places}. No engine works on it from then on."));
    }
    let undersized =
        races.iter().filter(|race| race.is_undersized && report.along() == Parameter::Density);
    let places = listed(undersized.map(|race| report.place(race)).collect());
    if !places.is_empty() {
        notes.push(format!(
            "Too few cells to fill the box at {places}, so no line or crossover uses that: raise --size."
        ));
    }
    notes
}

/// Why rows have no time: for each entrant, the first reason and how many more there are.
fn stops(report: &Report, races: &[Race]) -> Vec<String> {
    // Entrants whose reasons differ only in the engine's name share a sentence.
    let mut alike = IndexMap::<String, (String, Vec<String>)>::new();
    for entrant in entrants(races) {
        let mut stops =
            races.iter().filter_map(|it| Some((it, it.result(entrant)?.as_ref().err()?)));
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

/// Says which engines `auto` chose over several races, and where it was furthest behind the best.
pub fn auto(report: &Report) -> Option<String> {
    /// Shorter runs are ignored, because `auto` deliberately picks a plain engine for small jobs.
    const NOTICEABLE_NS: f64 = 1e7;
    let (mut counts, mut lags) = (IndexMap::<&str, usize>::new(), Vec::new());
    for race in &report.races {
        let Some((_, auto)) = race.finished().find(|row| row.0.role == Role::Auto) else {
            continue;
        };
        *counts.entry(auto.facts.engine).or_default() += 1;
        if auto.median.value > NOTICEABLE_NS {
            lags.extend(race.finished().map(|(_, it)| (auto.median.value / it.median.value, race)));
        }
    }
    let choices =
        counts.iter().map(|(engine, count)| format!("{engine} on {}", counted(count, "input")));
    let mut text = format!("auto took {}.", join(choices, ", "));
    if let Some((worst, race)) = lags.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        let (times, place) = (units::ratio(worst), report.place(race));
        text += &format!(" Above 10 ms it needed at most {times}× the best time, at {place}.");
    }
    (!counts.is_empty() && report.races.len() > 1).then_some(text)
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
