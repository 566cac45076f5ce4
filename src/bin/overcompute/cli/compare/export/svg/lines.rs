//! Time along one sweep, a line for each entrant, on log axes.

use overcompute::limits::format_bytes;

use super::look::{dashes, look};
use crate::cli::compare::report::Report;
use crate::cli::compare::{findings, units};
use crate::cli::svg::canvas::{Canvas, MARGIN};
use crate::cli::svg::scale::Scale;
use crate::compare::sweep::{Parameter, Sweep};
use crate::compare::{Entrant, Row, winners};

const LEFT: f64 = 76.0;
const RIGHT: f64 = 580.0;
const HEIGHT: f64 = 320.0;
/// The height of a row of markers above the plot, for an entrant that did not finish.
const STOPPED: f64 = 13.0;

struct Plot<'a> {
    report: &'a Report,
    along: Parameter,
    x: Scale,
    y: Scale,
    top: f64,
}

pub fn draw(canvas: &mut Canvas, report: &Report, sweep: &Sweep) {
    let (along, entrants) = (sweep.parameter, winners::entrants(&report.points));
    let stops =
        |entrant| rows(report, along, entrant).into_iter().filter(|(_, row)| row.result.is_err());
    let stopped: Vec<_> = entrants.iter().filter(|&&entrant| stops(entrant).count() > 0).collect();
    canvas.text("soft", [MARGIN, canvas.y + 20.0], "median time (log scale)");
    let top = canvas.y + 40.0 + STOPPED * stopped.len() as f64;
    let timings = report.points.iter().flat_map(|point| &point.rows).filter_map(Row::timing);
    let x = Scale::around(report.points.iter().filter_map(|p| p.position(along)), [LEFT, RIGHT]);
    let y = Scale::decades(timings.map(|timing| timing.median), [top + HEIGHT, top]);
    let plot = Plot { report, along, x, y, top };

    plot.axes(canvas, sweep);
    plot.crossovers(canvas);
    for (index, &entrant) in entrants.iter().enumerate() {
        plot.series(canvas, entrant);
        let y = top + 10.0 + 22.0 * index as f64;
        canvas.line(&plot.stroke(entrant), &[[RIGHT + 14.0, y], [RIGHT + 42.0, y]]);
        canvas.marker(look(report, entrant), [RIGHT + 28.0, y], true);
        canvas.text("", [RIGHT + 48.0, y], &entrant.label());
    }
    for (index, &&entrant) in stopped.iter().enumerate() {
        let y = top - STOPPED * (index + 1) as f64;
        stops(entrant)
            .for_each(|(at, _)| canvas.marker(look(report, entrant), [plot.x.place(at), y], false));
    }
    if !stopped.is_empty() {
        canvas.text("soft", [RIGHT + 14.0, top - STOPPED], "hollow: over a limit");
    }
    canvas.y = top + HEIGHT + 52.0;
    if !stopped.is_empty() {
        let (time, memory) = (report.budget.timeout, format_bytes(report.budget.memory() as f64));
        canvas.paragraph("soft", &format!("A run is limited to {time:?} and {memory}."));
    }
}

/// An entrant's rows with their positions, from left to right.
fn rows(report: &Report, along: Parameter, entrant: Entrant) -> Vec<(f64, &Row)> {
    let placed =
        report.points.iter().filter_map(|point| point.position(along).zip(point.row(entrant)));
    let mut rows: Vec<_> = placed.collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    rows
}

impl Plot<'_> {
    fn axes(&self, canvas: &mut Canvas, sweep: &Sweep) {
        let bottom = self.top + HEIGHT;
        for tick in self.y.ticks(20.0) {
            let y = self.y.place(tick);
            canvas.line("class=\"grid\"", &[[LEFT, y], [RIGHT, y]]);
            canvas.text("soft end", [LEFT - 8.0, y], &units::round_time(tick));
        }
        let (ticks, name) = match self.along {
            Parameter::Density => (self.x.ticks(56.0), "mean occupancy, as measured"),
            Parameter::Dims => (self.x.thinned(sweep.values.iter().copied(), 24.0), "dimensions"),
            other => (self.x.thinned(sweep.values.iter().copied(), 36.0), other.name()),
        };
        for tick in ticks {
            let x = self.x.place(tick);
            let is_long = tick >= 1e4;
            let label = if is_long { units::amount(tick) } else { units::value(self.along, tick) };
            canvas.line("class=\"grid\"", &[[x, self.top], [x, bottom + 4.0]]);
            canvas.text("soft middle", [x, bottom + 14.0], &label);
        }
        canvas.text(
            "soft middle",
            [LEFT.midpoint(RIGHT), bottom + 33.0],
            &format!("{name} (log scale)"),
        );
    }

    /// A dotted line where two entrants are level.
    fn crossovers(&self, canvas: &mut Canvas) {
        let courses =
            findings::crossovers(self.report).into_iter().filter_map(|found| found.course);
        let crossovers = courses.flat_map(|course| course.crossovers);
        // Each label has a line of its own, as two crossovers may lie close together.
        for (line, at) in crossovers.filter_map(|crossover| crossover.at).enumerate() {
            let ends = [self.top, self.top + HEIGHT].map(|y| [self.x.place(at), y]);
            canvas.line("class=\"ink\" stroke-dasharray=\"2 4\"", &ends);
            let label = units::value(self.along, units::rounded(at, 2));
            let lift = 10.0 + 14.0 * (line % 4) as f64;
            canvas.text("soft", [ends[1][0] + 4.0, ends[1][1] - lift], &label);
        }
    }

    fn series(&self, canvas: &mut Canvas, entrant: Entrant) {
        let place =
            |&(at, row): &(f64, &Row)| Some([self.x.place(at), self.y.place(row.timing()?.median)]);
        // A line breaks where the entrant did not finish.
        for stretch in rows(self.report, self.along, entrant).split(|(_, row)| row.result.is_err())
        {
            let places: Vec<_> = stretch.iter().filter_map(place).collect();
            if places.len() > 1 {
                canvas.line(&self.stroke(entrant), &places);
            }
            places.into_iter().for_each(|at| canvas.marker(look(self.report, entrant), at, true));
        }
    }

    fn stroke(&self, entrant: Entrant) -> String {
        let (colour, dashes) = (look(self.report, entrant).colour, dashes(entrant));
        format!("stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"")
    }
}
