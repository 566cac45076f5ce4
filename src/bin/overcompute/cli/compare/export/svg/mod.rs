//! A chart: bars without a sweep, lines for one, and a map for two.

mod bars;
mod lines;
mod map;

use crate::cli::compare::findings;
use crate::cli::compare::report::Report;
use crate::cli::svg::canvas::{Canvas, Look};
use crate::compare::{Entrant, Variant};

pub fn render(report: &Report) -> String {
    let mut canvas = Canvas::new();
    canvas.paragraph("title", &report.title());
    canvas.paragraph("soft", &report.settings());
    match &report.sweeps[..] {
        [] => bars::draw(&mut canvas, report),
        [sweep] => lines::draw(&mut canvas, report, sweep),
        [across, down, ..] => map::draw(&mut canvas, report, [across, down]),
    }
    if !report.sweeps.is_empty() {
        let crossovers = findings::crossovers(report).into_iter().map(|found| found.sentence());
        crossovers.chain(findings::auto(report)).for_each(|text| canvas.paragraph("", &text));
    }
    canvas.y += 6.0;
    canvas.paragraph("soft", &report.provenance());
    canvas.finish(&report.title())
}

/// An entrant looks the same in every chart, and so do the engines that match in the two puzzles.
fn look(report: &Report, entrant: Entrant) -> Look {
    let array = report.subject.arrays.iter().position(|&array| array == entrant.engine);
    Look::ALL[match (entrant.variant, array) {
        (Variant::Plain, Some(0)) => 0,
        _ if entrant == Entrant::RIVAL => 1,
        (Variant::Plain, Some(_)) => 2,
        (Variant::Folded, _) => 3,
        (Variant::Threaded, _) => 4,
        (Variant::Plain, None) => 5,
        (Variant::Auto, _) => 6,
    }]
}
