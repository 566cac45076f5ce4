//! The tables of a report as cells of text, for the terminal and for Markdown. The first row of each
//! is its header.

use overcompute::limits::format_bytes;

use super::report::Report;
use super::units;
use crate::cli::table::Table;
use crate::compare::sweep::{Parameter, Sweep};
use crate::compare::winners::{self, Win};
use crate::compare::{Entrant, Point, Row, Variant};

/// A row's name, which for `auto` tells what it took.
pub fn label(row: &Row) -> String {
    match row.measured() {
        Some(measured) if row.entrant.variant == Variant::Auto => {
            format!("auto: {}", measured.facts.engine)
        }
        _ => row.entrant.label(),
    }
}

/// The time of a row that finished, in times the fastest.
pub fn relative(point: &Point, row: &Row) -> String {
    point.ratio(row).filter(|ratio| ratio.value > 1.0).map_or("fastest".into(), units::ratio)
}

/// All that was measured at one point, a row for each entrant. One that stopped has two cells.
pub fn details(point: &Point) -> Table {
    let header = ["engine", "median", "±", "min", "relative", "memory", "touched"];
    let cells = |row: &Row| match &row.result {
        Err(stop) => vec![label(row), stop.word().into()],
        Ok(measured) => vec![
            label(row),
            units::time(measured.timing.median),
            format!("{:.0}%", 100.0 * measured.timing.relative_spread()),
            units::time(measured.timing.min),
            relative(point, row),
            format_bytes(measured.facts.peak_bytes as f64),
            units::amount(measured.facts.cells_touched as f64),
        ],
    };
    [header.map(String::from).to_vec()].into_iter().chain(point.rows.iter().map(cells)).collect()
}

/// The median of each entrant at each value of the only sweep. `mark` sets the fastest apart.
pub fn medians(report: &Report, sweep: &Sweep, mark: fn(&str) -> String) -> Table {
    let (entrants, along) = (winners::entrants(&report.points), sweep.parameter);
    let by_occupancy = along == Parameter::Density;
    let header = [along.name()].into_iter().chain(by_occupancy.then_some("occupancy"));
    let header = header.chain(entrants.iter().copied().map(units::short_label)).map(String::from);
    let cells = |(point, &value): (&Point, &f64)| {
        let fastest = point.ranking().first().map(|&(entrant, _)| entrant);
        let median = |&entrant: &Entrant| match point.row(entrant).map(|row| &row.result) {
            None => "-".into(),
            Some(Err(stop)) => stop.word().into(),
            Some(Ok(measured)) if Some(entrant) == fastest => {
                mark(&units::time(measured.timing.median))
            }
            Some(Ok(measured)) => units::time(measured.timing.median),
        };
        let occupancy = point.facts().and_then(|facts| facts.occupancy);
        let occupancy =
            by_occupancy.then(|| occupancy.map_or("-".into(), |share| units::percent(share, 2)));
        [units::value(along, value)]
            .into_iter()
            .chain(occupancy)
            .chain(entrants.iter().map(median))
            .collect()
    };
    [header.collect()]
        .into_iter()
        .chain(report.points.iter().zip(&sweep.values).map(cells))
        .collect()
}

/// The winner among `field` at each point of two sweeps, with its lead.
pub fn map(report: &Report, [across, down]: [&Sweep; 2], field: &[Entrant]) -> Table {
    let corner = format!("{} \\ {}", down.parameter.name(), across.parameter.name());
    let header = across.values.iter().map(|&value| units::value(across.parameter, value));
    let cell = |point: &Point| match winners::among(point, field) {
        Some(win) => format!("{} {}", win.winner.label().replace(' ', ""), lead(win)),
        None => "-".into(),
    };
    let cells = |(line, &value): (&[Point], &f64)| {
        [units::value(down.parameter, value)].into_iter().chain(line.iter().map(cell)).collect()
    };
    let header = [corner].into_iter().chain(header).collect();
    [header].into_iter().chain(report.lines().zip(&down.values).map(cells)).collect()
}

pub const MAP_KEY: &str = "Each cell has the winner, and how many times as fast it is as the next \
    engine. \"tie\" is within the noise, and \"alone\" means that no other finished. A dash means \
    that none did, or that there is no such input.";

pub fn lead(win: Win) -> String {
    match win.margin {
        None => "alone".into(),
        Some(_) if win.is_tie() => "tie".into(),
        Some(margin) => units::factor(margin.value),
    }
}
