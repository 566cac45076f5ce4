//! A bar for each entrant on one input. The bars of all inputs share one scale.

use super::look;
use crate::cli::compare::report::Report;
use crate::cli::compare::{tables, units};
use crate::cli::svg::canvas::{Canvas, MARGIN, WIDTH};
use crate::cli::svg::scale::Scale;
use crate::compare::{Cost, Point};

const LEFT: f64 = 150.0;
const RIGHT: f64 = 500.0;
const ROW: f64 = 24.0;
/// Where the columns of figures end.
const COLUMNS: [f64; 3] = [RIGHT + 72.0, RIGHT + 156.0, WIDTH - MARGIN];

pub fn draw(canvas: &mut Canvas, report: &Report, point: &Point) {
    let all = report.points.iter().flat_map(Point::finished);
    let scale = Scale::decades(all.flat_map(|(_, row)| row.timing.median.range()), [LEFT, RIGHT]);
    let rows = tables::standings(report, point);
    let (top, bottom) = (canvas.y + 14.0, canvas.y + 14.0 + ROW * rows.len() as f64);
    canvas.text(
        "soft middle",
        [LEFT.midpoint(RIGHT), top - 10.0],
        "time and its spread (log scale)",
    );
    for (x, heading) in COLUMNS.into_iter().zip(["median", "relative", "memory"]) {
        canvas.text("soft end", [x, top - 10.0], heading);
    }
    for tick in scale.ticks(48.0) {
        let x = scale.place(tick);
        canvas.line("class=\"grid\"", &[[x, top], [x, bottom + 3.0]]);
        canvas.text("soft middle", [x, bottom + 12.0], &units::tick(tick));
    }
    for (index, row) in rows.iter().enumerate() {
        let (y, median) = (top + ROW * (index as f64 + 0.5), row.measured.timing.median);
        canvas.text("end", [LEFT - 8.0, y], &row.label());
        let length = scale.place(median.value) - LEFT;
        canvas.block(look(row.entrant).colour, 1.0, [LEFT, y - 8.0], [length, 16.0]);
        canvas.line("class=\"ink\"", &median.range().map(|time| [scale.place(time), y]));
        let figures = [row.cost(Cost::Time), row.relative(), row.cost(Cost::Memory)];
        COLUMNS.into_iter().zip(figures).for_each(|(x, text)| canvas.text("end", [x, y], &text));
    }
    canvas.y = bottom + 22.0;
}
