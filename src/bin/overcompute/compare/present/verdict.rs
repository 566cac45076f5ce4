//! Writes the sentences that say which engine wins, by how much, and where that changes.

use super::{Report, units};
use crate::cli::prose::{join, listed};
use crate::compare::measure::{Cost, Crossover, Duel, Lead, Race, Role, in_order};
use crate::compare::sweep::Parameter;

/// Returns the main verdict, and a sentence for each other engine that comes first in a pair.
/// Unless the report is verbose, those sentences cover only pairs that have a crossover.
pub fn verdict(report: &Report, races: &[Race]) -> (String, Vec<String>) {
    let (mut answer, mut others) = (Vec::new(), Vec::new());
    let lines = if races.len() == 1 { vec![races] } else { report.lines().collect() };
    for line in &lines {
        let mut duels = Duel::all(line, report.along());
        duels.retain(|duel| !duel.wins.is_empty());
        // The main verdict is about the plain array engine, if it takes part.
        let subjects = duels.iter().map(|duel| duel.pair[0]).filter(|_| lines.len() == 1);
        let subject = subjects.min_by_key(|&entrant| (entrant.role != Role::Array, entrant));
        while let Some(first) = duels.first().map(|duel| duel.pair[0]) {
            let mut own = Vec::from_iter(duels.extract_if(.., |duel| duel.pair[0] == first));
            let is_answer = subject == Some(first);
            own.retain(|duel| is_answer || report.verbose || !duel.crossovers().is_empty());
            if !own.is_empty() {
                let list = if is_answer { &mut answer } else { &mut others };
                list.push(sentence(report, line, &own));
            }
        }
    }
    answer.extend(fastest(report, races).filter(|_| lines.len() == 1));
    (answer.join(" "), others)
}

/// Says how the first entrant, which all `duels` share, does in this `line` of races.
pub fn sentence(report: &Report, line: &[Race], duels: &[Duel]) -> String {
    let placed = in_order(line, report.along()).len();
    let text = listed(duels.iter().map(|duel| outcome(duel, placed)).collect());
    let subject = duels[0].pair[0].label();
    // A crossover moves with the number of dimensions, so its sentence always states that.
    let has_crossover = duels.iter().any(|duel| !duel.crossovers().is_empty());
    let is_stated = |it| {
        report.swept.get(1) == Some(&it)
            || (it == Parameter::Dims && it != report.along() && has_crossover)
    };
    match units::describe(line[0].values.only(is_stated)).as_str() {
        "" => format!("{subject} {text}."),
        place => format!("At {place}, {subject} {text}."),
    }
}

/// "The fastest engine is tiles, then packed from 0.1% occupancy." Omitted for only two entrants.
fn fastest(report: &Report, races: &[Race]) -> Option<String> {
    let mut field = report.shown(races);
    field.retain(|entrant| entrant.role != Role::Auto);
    let (mut leaders, mut leader) = (Vec::new(), "");
    for (at, race) in in_order(races, report.along()) {
        let Some(win) = race.win(&field, Cost::Time).filter(Lead::is_clear) else { continue };
        if win.winner.engine != leader {
            let from =
                (!leader.is_empty()).then(|| format!(" from {}", position(report.along(), at)));
            leader = win.winner.engine;
            leaders.push(leader.to_owned() + &from.unwrap_or_default());
        }
    }
    let dims = if leaders.len() > 1 { report.in_dimensions() } else { String::new() };
    (field.len() > 2 && !leaders.is_empty())
        .then(|| format!("The fastest engine{dims} is {}.", leaders.join(", then ")))
}

/// Describes the first of the pair over `races` races: "is 54 times as fast as hash (49 to 60)".
fn outcome(duel: &Duel, races: usize) -> String {
    let (other, crossovers, wins) = (duel.pair[1].label(), duel.crossovers(), duel.clear_wins());
    if !crossovers.is_empty() {
        return join(crossovers.iter().map(|crossover| change(duel, crossover)), " but ");
    }
    let Some(is_ahead) = wins.first().map(|(_, win)| win.winner == duel.pair[0]) else {
        return format!("is too close to call against {other}");
    };
    // A lower bound may be far too low, so it never shares a range with a measurement.
    let leads = wins.iter().filter_map(|&(at, win)| Some((at, win.next?.1)));
    let (bounds, measured): (Vec<_>, Vec<_>) = leads.partition(|(_, lead)| lead.is_bound);
    let leads = if measured.is_empty() { &bounds } else { &measured };
    let mut figures = Vec::from_iter(leads.iter().map(|&(_, lead)| lead));
    figures.sort_by(|a, b| a.value.total_cmp(&b.value));
    let mut text = match figures.first().zip(figures.last()) {
        None if is_ahead => format!("finishes where {other} does not"),
        None => format!("does not finish where {other} does"),
        Some((&least, &most)) => {
            let mut range =
                vec![units::lead(least), units::lead(if least.is_bound { least } else { most })];
            range.dedup();
            match (range.join(" to "), is_ahead) {
                (times, true) => format!("is {times} times as fast as {other}"),
                (times, false) => format!("takes {times} times as long as {other}"),
            }
        }
    };
    let places = if leads.is_empty() { positions(&wins) } else { positions(leads) };
    if let (1, [(_, lead)]) = (races, &measured[..]) {
        text += &format!(" ({})", lead.range().map(units::ratio).join(" to "));
    } else if places.len() < races {
        text += &format!(" at {}", extent(duel.along, &places));
    }
    if !bounds.is_empty() {
        let at = (races > 1).then(|| format!(" at {}", extent(duel.along, &positions(&bounds))));
        let loser = duel.pair[usize::from(is_ahead)].label();
        text += &format!(" ({loser} was cut off{})", at.unwrap_or_default());
    }
    text
}

fn positions<T>(placed: &[(f64, T)]) -> Vec<f64> {
    placed.iter().map(|&(position, _)| position).collect()
}

/// "3 dimensions", or "3 to 6 dimensions", for one or more positions in ascending order.
fn extent(along: Parameter, positions: &[f64]) -> String {
    match *positions {
        [low, .., high] => interval(along, low, "to", high),
        _ => position(along, positions[0]),
    }
}

/// "overtakes hash at about 0.09% occupancy (0.072% to 0.11%)".
fn change(duel: &Duel, crossover: &Crossover) -> String {
    let verb = if crossover.then == duel.pair[0] { "overtakes" } else { "falls behind" };
    let (other, [below, above]) = (duel.pair[1].label(), crossover.between);
    let Some((at, range)) = duel.estimate(crossover) else {
        return format!("{verb} {other} between {}", interval(duel.along, below, "and", above));
    };
    let [low, high] = range.map(|end| bare(duel.along, units::rounded(end, 2)));
    let at = position(duel.along, units::rounded(at, 2));
    format!("{verb} {other} at about {at} ({low} to {high})")
}

/// "2 to 6 dimensions", or "sizes 4 and 16".
fn interval(along: Parameter, low: f64, word: &str, high: f64) -> String {
    match along {
        Parameter::Size => format!("sizes {low} {word} {high}"),
        _ => format!("{} {word} {}", bare(along, low), position(along, high)),
    }
}

fn bare(along: Parameter, position: f64) -> String {
    if along == Parameter::Density { units::percent(position, 2) } else { position.to_string() }
}

fn position(along: Parameter, position: f64) -> String {
    match along {
        Parameter::Density => format!("{} occupancy", bare(along, position)),
        _ => units::quantity(along, position),
    }
}
