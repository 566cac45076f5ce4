//! A chart: bars without a sweep, lines for one, and a map for two.

mod bars;
mod lines;
mod look;
mod map;

use crate::cli::compare::findings;
use crate::cli::compare::report::Report;
use crate::cli::svg::canvas::Canvas;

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
