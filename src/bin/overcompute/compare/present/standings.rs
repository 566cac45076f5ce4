//! All that was measured in one race, as a table and as bars.

use std::slice;

use super::units::{self, look};
use super::{Report, Section, curves, notes};
use crate::cli::table::Table;
use crate::compare::measure::{Cost, Entrant, Figure, Race, Variant};
use crate::render::chart::{Axis, MARGIN, Plot, Svg, WIDTH};

const HEADER: [&str; 8] =
    ["engine", "median", "±", "min", "relative", "memory", "touched", "log time  "];
/// The index of each table column that the chart repeats, and the x of its right edge.
const IN_CHART: [(usize, f64); 3] = [(1, 575.0), (4, 660.0), (5, WIDTH - MARGIN)];
/// The width of the longest bar, in characters.
const BAR: usize = 10;

pub fn sections<'a>(report: &'a Report, race: &'a Race) -> [Section<'a>; 2] {
    let figures = Section::Figures(table(report, race), Box::new(|svg| draw(svg, report, race)));
    [figures, Section::Text(notes::summary(report, race).unwrap_or_default())]
}

/// For races in several dimensions: one table of times, or a bar chart for each race.
pub fn side_by_side(report: &Report) -> [Section<'_>; 2] {
    let draw_all = |svg: &mut Svg| {
        for race in report.races.iter().filter(|race| !times(report, race).is_empty()) {
            svg.paragraph("", &report.place(race));
            draw(svg, report, race);
        }
    };
    let table = curves::table(report, Cost::Time);
    [Section::Heading("Median time".into()), Section::Figures(table, Box::new(draw_all))]
}

/// The entrants that have a row, each with its time.
fn times(report: &Report, race: &Race) -> Vec<(Entrant, Figure)> {
    let shown = report.shown(slice::from_ref(race)).into_iter();
    shown.filter_map(|entrant| Some((entrant, race.cost(entrant, Cost::Time)?))).collect()
}

fn table(report: &Report, race: &Race) -> Table {
    let (times, mut table) = (times(report, race), vec![HEADER.map(String::from).to_vec()]);
    let best = race.best(&report.shown(slice::from_ref(race)), Cost::Time);
    let ratio = |entrant| race.ratio(entrant, best?, Cost::Time);
    // A full bar stands for at least a factor of ten, so that a close race looks close.
    let slowest =
        times.iter().filter_map(|it| ratio(it.0)).fold(10.0, |most, it| it.value.max(most));
    let mut tensors = Vec::new();
    for (entrant, time) in times {
        let measured = race.measured(entrant);
        let name = match measured {
            Some(row) if entrant.variant == Variant::Auto => format!("auto: {}", row.facts.engine),
            _ => entrant.label(),
        };
        let relative = match ratio(entrant) {
            _ if best == Some(entrant) => "fastest".into(),
            Some(ratio) => units::times(ratio),
            None => String::new(),
        };
        let [spread, min, memory, touched] = match measured {
            Some(row) => [
                format!("{:.0}%", 100.0 * time.spread),
                units::time(row.min),
                units::cost(Cost::Memory, Figure::exact(row.facts.peak_bytes as f64)),
                units::amount(row.facts.cells_touched as f64),
            ],
            None => ["", "", "cut off", ""].map(String::from),
        };
        let bar = ratio(entrant).map_or(String::new(), |ratio| bar(ratio, slowest));
        let median = units::cost(Cost::Time, time);
        table.push(vec![name, median, spread, min, relative, memory, touched, bar]);
        if let Some(whole) = curves::whole_tensor(race, entrant) {
            let mut row = vec![String::new(); HEADER.len()];
            (row[0], row[5]) = (curves::tensor_label(entrant), units::cost(Cost::Memory, whole));
            tensors.push(row);
        }
    }
    [table, tensors].concat()
}

/// A bar on a log scale, from one character for a ratio of 1 to the full width for the `slowest`.
/// A lower bound gets a pale bar.
fn bar(ratio: Figure, slowest: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = 8 + (ratio.value.log(slowest) * 8.0 * (BAR - 1) as f64).round() as usize;
    let (whole, end) = if ratio.is_bound { ("░", "") } else { ("█", EIGHTHS[eighths % 8]) };
    format!("{:BAR$}", whole.repeat(eighths / 8) + end)
}

/// Draws one race's bars, on the scale that all races share. A lower bound gets a pale bar.
fn draw(svg: &mut Svg, report: &Report, race: &Race) {
    let all = report.races.iter().flat_map(|race| times(report, race));
    let x = Axis::decades(&Vec::from_iter(all.flat_map(|(_, time)| time.range())));
    let table = table(report, race);
    let y = Axis::rows(table[1..].iter().map(|row| row[0].clone()).collect());
    let (height, caption) = (24.0 * (table.len() - 1) as f64, "time and its spread (log scale)");
    // Room for the columns' names.
    svg.y += 8.0;
    let plot = Plot::new(svg, [x.labelled(&units::tick), y], [160.0, 490.0], height, caption);
    for (row, (entrant, time)) in (0..).zip(times(report, race)) {
        let (y, opacity) = (plot.y(f64::from(row)), if time.is_bound { 0.35 } else { 1.0 });
        let across = [plot.left, plot.x(time.value)];
        svg.rectangle(look(entrant).colour, opacity, across, [y - 8.0, y + 8.0]);
        svg.line("class=\"ink\"", &time.range().map(|end| [plot.x(end), y]));
    }
    for (row, cells) in (-1..).zip(&table) {
        let class = if row < 0 { "soft end" } else { "end" };
        for (column, x) in IN_CHART {
            svg.text(class, [x, plot.y(f64::from(row))], &cells[column]);
        }
    }
}
