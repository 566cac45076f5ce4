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
    let mut header = vec![along.name().to_owned()];
    if by_occupancy {
        header.push("occupancy".into());
    }
    header.extend(entrants.iter().map(|&entrant| units::short_label(entrant).into()));

    let mut table = vec![header];
    for (point, &value) in report.points.iter().zip(&sweep.values) {
        let mut cells = vec![units::value(along, value)];
        if by_occupancy {
            let occupancy = point.facts().and_then(|facts| facts.occupancy);
            cells.push(occupancy.map_or("-".into(), |share| units::percent(share, 2)));
        }
        cells.extend(entrants.iter().map(|&entrant| median(point, entrant, mark)));
        table.push(cells);
    }
    table
}

fn median(point: &Point, entrant: Entrant, mark: fn(&str) -> String) -> String {
    let time = match point.row(entrant).map(|row| &row.result) {
        None => return "-".into(),
        Some(Err(stop)) => return stop.word().into(),
        Some(Ok(measured)) => units::time(measured.timing.median),
    };
    let is_fastest = point.ranking().first().is_some_and(|&(fastest, _)| fastest == entrant);
    if is_fastest { mark(&time) } else { time }
}

/// The winner among `field` at each point of two sweeps, with its lead.
pub fn map(report: &Report, [across, down]: [&Sweep; 2], field: &[Entrant]) -> Table {
    let corner = format!("{} \\ {}", down.parameter.name(), across.parameter.name());
    let header = across.values.iter().map(|&value| units::value(across.parameter, value));
    let cell = |point: &Point| match winners::among(point, field) {
        Some(win) => format!("{} {}", winner(win), lead(win)),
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
    that none did, that one of a pair does not apply, or that there is no such input.";

/// The winner's name, as short as it can be on its own.
pub fn winner(win: Win) -> String {
    win.winner.label().replace(' ', "")
}

pub fn lead(win: Win) -> String {
    match win.margin {
        None => "alone".into(),
        Some(_) if win.is_tie() => "tie".into(),
        Some(margin) => units::factor(margin.value),
    }
}
