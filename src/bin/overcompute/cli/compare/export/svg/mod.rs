//! The report as charts: bars without a sweep, lines for one, and maps for two.

mod bars;
mod lines;
mod map;

use crate::cli::compare::outline::{Block, Results, outline};
use crate::cli::compare::report::Report;
use crate::cli::svg::canvas::{Canvas, Look};
use crate::compare::Entrant;

pub fn render(report: &Report) -> String {
    let mut canvas = Canvas::new();
    canvas.paragraph("title", &report.title());
    canvas.paragraph("soft", &report.settings());
    canvas.paragraph("soft", &report.provenance());
    for block in outline(report) {
        canvas.y += 8.0;
        match block {
            Block::Heading(text) => canvas.paragraph("head", &text),
            Block::Text(text) => canvas.paragraph("soft", &text),
            Block::List(items) => items.iter().for_each(|text| canvas.paragraph("", text)),
            Block::Notes(items) => {
                items.iter().for_each(|text| canvas.paragraph("soft", &format!("• {text}")))
            }
            Block::TableKey(_) => {}
            Block::Results(Results::Point(point)) => bars::draw(&mut canvas, report, point),
            Block::Results(Results::Sweep(cost)) => lines::draw(&mut canvas, report, cost),
            Block::Results(Results::Map(map)) => map::draw(&mut canvas, report, &map),
        }
    }
    canvas.finish(&report.title())
}

/// An engine has one colour and one marker in every chart.
fn look(entrant: Entrant) -> Look {
    Look::ALL[entrant.place % Look::ALL.len()]
}
