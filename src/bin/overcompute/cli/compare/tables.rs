//! The tables of a report as cells of text, for the terminal and for Markdown. The first row of each
//! is its header.

use std::iter::once;
use std::slice;

use super::map::{self, Map};
use super::report::Report;
use super::units;
use crate::cli::table::Table;
use crate::compare::sweep::{Parameter, Sweep};
use crate::compare::{Cost, Entrant, Figure, Measured, Point, Variant, Win};

/// The characters of the longest bar.
const BAR: usize = 10;

/// A row of a point's table or chart.
pub struct Standing<'a> {
    pub entrant: Entrant,
    pub measured: &'a Measured,
    /// Its time over the fastest's.
    pub ratio: Figure,
}

/// The rows that a point shows, in the order of the entrants.
pub fn standings<'a>(report: &Report, point: &'a Point) -> Vec<Standing<'a>> {
    let mut ranking = point.ranking(&report.shown(slice::from_ref(point)), Cost::Time);
    ranking.sort_by_key(|&(entrant, _)| entrant);
    let standing =
        |(entrant, ratio)| Some(Standing { entrant, measured: point.measured(entrant)?, ratio });
    ranking.into_iter().filter_map(standing).collect()
}

impl Standing<'_> {
    /// Its name, which for `auto` tells what it took.
    pub fn label(&self) -> String {
        match self.entrant.variant {
            Variant::Auto => format!("auto: {}", self.measured.facts.engine),
            _ => self.entrant.label(),
        }
    }

    pub fn cost(&self, cost: Cost) -> String {
        units::cost(cost, cost.of(self.measured).value)
    }

    pub fn relative(&self) -> String {
        match self.ratio.value {
            ..=1.0 => "fastest".into(),
            times => format!("{}×", units::ratio(times)),
        }
    }
}

pub fn point(report: &Report, point: &Point) -> Table {
    let standings = standings(report, point);
    // A whole bar stands for tenfold at least, so that a close race looks close.
    let slowest = standings.iter().fold(10.0, |most, row| row.ratio.value.max(most));
    let cells = |row: &Standing<'_>| {
        let Measured { timing, facts, .. } = row.measured;
        vec![
            row.label(),
            row.cost(Cost::Time),
            format!("{:.0}%", 100.0 * timing.median.spread),
            units::time(timing.min),
            row.relative(),
            row.cost(Cost::Memory),
            units::amount(facts.cells_touched as f64),
            bar(row.ratio.value.log(slowest)),
        ]
    };
    let header = ["engine", "median", "±", "min", "relative", "memory", "touched", "log time  "];
    once(header.map(String::from).to_vec()).chain(standings.iter().map(cells)).collect()
}

/// One character, and this `share` of the rest of a bar.
fn bar(share: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = 8 + (share * 8.0 * (BAR - 1) as f64).round() as usize;
    format!("{:BAR$}", "█".repeat(eighths / 8) + EIGHTHS[eighths % 8])
}

/// The `cost` of each entrant at each value of the only sweep. The least has a star.
pub fn sweep(report: &Report, cost: Cost) -> Table {
    let (Sweep { parameter, values }, field) = (&report.sweeps[0], report.shown(&report.points));
    let has_occupancy = *parameter == Parameter::Density;
    let mut header = vec![parameter.name().to_owned()];
    header.extend(has_occupancy.then(|| "occupancy".into()));
    // To save room, "packed +folding +threads" names its engine once.
    let mut previous = "";
    for entrant in &field {
        header.push(entrant.label().trim_start_matches(previous).replace(' ', ""));
        previous = entrant.engine;
    }

    let mut table = vec![header];
    for (point, &value) in report.points.iter().zip(values) {
        let Some(&(best, _)) = point.ranking(&field, cost).first() else { continue };
        let mut cells = vec![units::value(*parameter, value)];
        let occupancy = point.facts().and_then(|facts| facts.occupancy).unwrap_or(0.0);
        cells.extend(has_occupancy.then(|| units::percent(occupancy, 2)));
        cells.extend(field.iter().map(|&entrant| match point.result(entrant) {
            None => "-".into(),
            Some(Err(stop)) => stop.word().into(),
            Some(Ok(measured)) => {
                let star = if entrant == best { "*" } else { "" };
                format!("{star}{}", units::cost(cost, cost.of(measured).value))
            }
        }));
        table.push(cells);
    }
    table
}

pub fn map(report: &Report, map: &Map) -> Table {
    let (across, down) = (&report.sweeps[0], &report.sweeps[1]);
    let corner = format!("{} \\ {}", down.parameter.name(), across.parameter.name());
    let header = across.values.iter().map(|&value| units::value(across.parameter, value));
    let cell = |win: &Option<Win>| {
        win.map_or("-".into(), |win| format!("{} {}", win.winner.engine, map::lead(win)))
    };
    let rows = map
        .rows
        .iter()
        .map(|(name, wins)| once(name.clone()).chain(wins.iter().map(cell)).collect());
    once(once(corner).chain(header).collect()).chain(rows).collect()
}
