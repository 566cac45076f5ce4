//! A bar for each entrant, and a panel of them for each input. All share one scale.

use overcompute::limits::format_bytes;

use super::look::look;
use crate::cli::compare::report::Report;
use crate::cli::compare::{findings, tables, units};
use crate::cli::svg::canvas::{Canvas, MARGIN, WIDTH};
use crate::cli::svg::scale::Scale;
use crate::compare::{Point, Row};

const LEFT: f64 = 150.0;
const RIGHT: f64 = 500.0;
const ROW: f64 = 24.0;
/// Where the columns of figures end.
const COLUMNS: [f64; 3] = [RIGHT + 72.0, RIGHT + 166.0, WIDTH - MARGIN];

pub fn draw(canvas: &mut Canvas, report: &Report) {
    let timings = report.points.iter().flat_map(|point| &point.rows).filter_map(Row::timing);
    let scale = Scale::decades(timings.map(|timing| timing.median), [LEFT, RIGHT]);
    for point in &report.points {
        canvas.y += 14.0;
        canvas.paragraph("head", &report.place(point));
        canvas.paragraph("soft", &findings::summary(report, point).unwrap_or_default());
        axis(canvas, &scale, point.rows.len());
        point.rows.iter().for_each(|row| bar(canvas, report, &scale, point, row));
        canvas.y += 44.0;
        let stops = findings::stops(report, std::slice::from_ref(point));
        findings::verdicts(report, point)
            .iter()
            .chain(&stops)
            .for_each(|text| canvas.paragraph("", text));
    }
}

fn axis(canvas: &mut Canvas, scale: &Scale, rows: usize) {
    for (x, heading) in COLUMNS.into_iter().zip(["median", "relative", "memory"]) {
        canvas.text("soft end", [x, canvas.y + 12.0], heading);
    }
    canvas.y += 22.0;
    let (top, bottom) = (canvas.y, canvas.y + ROW * rows as f64);
    for tick in scale.ticks(48.0) {
        let x = scale.place(tick);
        canvas.line("class=\"grid\"", &[[x, top], [x, bottom + 3.0]]);
        canvas.text("soft middle", [x, bottom + 12.0], &units::round_time(tick));
    }
    canvas.text(
        "soft middle",
        [LEFT.midpoint(RIGHT), bottom + 29.0],
        "median time and its spread (log scale)",
    );
}

fn bar(canvas: &mut Canvas, report: &Report, scale: &Scale, point: &Point, row: &Row) {
    let y = canvas.y + ROW / 2.0;
    canvas.y += ROW;
    canvas.text("end", [LEFT - 8.0, y], &tables::label(row));
    let measured = match &row.result {
        Ok(measured) => measured,
        Err(stop) => return canvas.text("soft", [LEFT + 6.0, y], stop.word()),
    };
    let (timing, colour) = (measured.timing, look(report, row.entrant).colour);
    canvas.block(colour, 1.0, [LEFT, y - 8.0], [scale.place(timing.median) - LEFT, 16.0]);
    let ends = [timing.min.max(timing.median - timing.spread), timing.median + timing.spread];
    canvas.line("class=\"ink\"", &ends.map(|time| [scale.place(time).clamp(LEFT, RIGHT), y]));
    let figures = [
        units::time(timing.median),
        tables::relative(point, row),
        format_bytes(measured.facts.peak_bytes as f64),
    ];
    COLUMNS.into_iter().zip(figures).for_each(|(x, figure)| canvas.text("end", [x, y], &figure));
}
