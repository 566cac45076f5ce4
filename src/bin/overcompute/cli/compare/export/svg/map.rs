//! Who wins where over two sweeps. The cells of one winner join into a region of its colour.

use super::look;
use crate::cli::compare::map::{self, Map};
use crate::cli::compare::report::Report;
use crate::cli::compare::units;
use crate::cli::svg::canvas::{Canvas, MARGIN, WIDTH};
use crate::compare::Win;

const LEFT: f64 = 90.0;
const ROW: f64 = 38.0;
/// More would be too narrow for the winners' names, so they go on below.
const MOST_COLUMNS: usize = 10;

pub fn draw(canvas: &mut Canvas, report: &Report, map: &Map) {
    let (across, down) = (&report.sweeps[0], &report.sweeps[1]);
    let columns = across.values.len().min(MOST_COLUMNS);
    let width = ((WIDTH - MARGIN - LEFT) / columns as f64).floor();
    let left = |column: usize| LEFT + width * column as f64;
    for (panel, values) in across.values.chunks(columns).enumerate() {
        canvas.text(
            "soft middle",
            [LEFT.midpoint(WIDTH - MARGIN), canvas.y - 4.0],
            across.parameter.name(),
        );
        canvas.text("soft end", [LEFT - 10.0, canvas.y + 13.0], down.parameter.name());
        for (column, &value) in values.iter().enumerate() {
            let label = units::value(across.parameter, value);
            canvas.text("middle", [left(column) + width / 2.0, canvas.y + 13.0], &label);
        }
        canvas.y += 24.0;
        for (name, wins) in &map.rows {
            canvas.text("end", [LEFT - 10.0, canvas.y + ROW / 2.0], name);
            for (column, win) in wins.iter().skip(panel * columns).take(columns).enumerate() {
                win.inspect(|&win| cell(canvas, win, left(column), width));
            }
            canvas.y += ROW;
        }
        canvas.y += 12.0;
    }
}

/// A cell that is too close to call belongs to no region.
fn cell(canvas: &mut Canvas, win: Win, x: f64, width: f64) {
    let (y, middle) = (canvas.y, x + width / 2.0);
    let opacity = if win.is_clear() { 0.5 } else { 0.12 };
    canvas.block(look(win.winner).colour, opacity, [x, y], [width, ROW]);
    canvas.text("middle", [middle, y + 11.0], win.winner.engine);
    canvas.text("middle", [middle, y + 26.0], &map::lead(win));
}
