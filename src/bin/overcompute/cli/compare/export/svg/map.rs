//! Who wins where over two sweeps, a panel for each contest. Every cell names its winner.

use super::look::look;
use crate::cli::compare::report::Report;
use crate::cli::compare::{tables, units};
use crate::cli::svg::canvas::{Canvas, MARGIN, WIDTH};
use crate::compare::sweep::Sweep;
use crate::compare::winners::{self, Win};

const LEFT: f64 = 90.0;
const ROW: f64 = 38.0;
/// The width of a character in a wide font, and the characters that every cell has room for.
const CHARACTER: f64 = 8.0;
const SHORTEST: usize = 8;

pub fn draw(canvas: &mut Canvas, report: &Report, [across, down]: [&Sweep; 2]) {
    let columns = across.values.len().min(most_columns(report));
    let width = (WIDTH - MARGIN - LEFT) / columns as f64;
    let left = |column: usize| LEFT + width * column as f64;
    for (title, field) in report.contests() {
        canvas.y += 12.0;
        canvas.paragraph("head", &title);
        for (panel, values) in across.values.chunks(columns).enumerate() {
            canvas.text(
                "soft middle",
                [LEFT.midpoint(WIDTH - MARGIN), canvas.y + 4.0],
                across.parameter.name(),
            );
            canvas.text("soft end", [LEFT - 10.0, canvas.y + 21.0], down.parameter.name());
            for (column, &value) in values.iter().enumerate() {
                let label = units::value(across.parameter, value);
                canvas.text("middle", [left(column) + width / 2.0, canvas.y + 21.0], &label);
            }
            canvas.y += 32.0;
            for (line, &value) in report.lines().zip(&down.values) {
                canvas.text(
                    "end",
                    [LEFT - 10.0, canvas.y + ROW / 2.0],
                    &units::value(down.parameter, value),
                );
                // The last line is short if the sweep was stopped.
                for (column, point) in line.iter().skip(panel * columns).take(columns).enumerate() {
                    cell(canvas, report, winners::among(point, &field), left(column), width);
                }
                canvas.y += ROW;
            }
            canvas.y += 8.0;
        }
    }
    canvas.paragraph("soft", tables::MAP_KEY);
    canvas.y += 6.0;
}

/// More columns would be too narrow for the winners' names, so they go on in another panel.
fn most_columns(report: &Report) -> usize {
    let mut longest = SHORTEST;
    for (_, field) in report.contests() {
        for win in report.points.iter().filter_map(|point| winners::among(point, &field)) {
            longest = longest.max(tables::winner(win).len());
        }
    }
    ((WIDTH - MARGIN - LEFT) / (CHARACTER * longest as f64)) as usize
}

fn cell(canvas: &mut Canvas, report: &Report, win: Option<Win>, x: f64, width: f64) {
    let (y, middle) = (canvas.y, x + width / 2.0);
    let Some(win) = win else { return canvas.text("soft middle", [middle, y + ROW / 2.0], "-") };
    // Deeper up to a lead of a hundredfold, and never too deep for the text.
    let depth = win.margin.map_or(1.0, |margin| (margin.value.log10() / 2.0).min(1.0));
    let colour = look(report, win.winner).colour;
    canvas.block(colour, 0.18 + 0.42 * depth, [x + 1.0, y + 1.0], [width - 2.0, ROW - 2.0]);
    canvas.text("middle", [middle, y + 11.0], &tables::winner(win));
    canvas.text("middle", [middle, y + 26.0], &tables::lead(win));
}
