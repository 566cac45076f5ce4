//! A cost along one sweep, with a line for each entrant, on log axes.

use overcompute::limits::format_bytes;

use super::look;
use crate::cli::compare::report::Report;
use crate::cli::compare::{crossovers, units};
use crate::cli::svg::canvas::Canvas;
use crate::cli::svg::scale::Scale;
use crate::compare::sweep::{Parameter, Sweep};
use crate::compare::{Cost, Entrant, Figure, Point, Variant};

const LEFT: f64 = 76.0;
const RIGHT: f64 = 580.0;
/// The height of a line of the legend, or of a crossover's label.
const LINE: f64 = 18.0;

struct Plot {
    cost: Cost,
    x: Scale,
    y: Scale,
    top: f64,
    bottom: f64,
}

pub fn draw(canvas: &mut Canvas, report: &Report, cost: Cost) {
    let (sweep, entrants) = (&report.sweeps[0], report.shown(&report.points));
    let position = |point: &Point| point.position(sweep.parameter);
    let series = |&entrant: &Entrant| {
        let dot = |point: &Point| Some((position(point)?, cost.of(point.measured(entrant)?)));
        let mut dots: Vec<_> = report.points.iter().filter_map(dot).collect();
        dots.sort_by(|a, b| a.0.total_cmp(&b.0));
        dots
    };
    let series: Vec<_> = entrants.iter().map(series).collect();
    // Memory comes second, and shares the legend of time.
    let (height, marks) =
        if cost == Cost::Time { (300.0, marks(report)) } else { (170.0, Vec::new()) };
    let top = canvas.y + 4.0 + LINE * marks.len() as f64;
    let x = Scale::around(report.points.iter().filter_map(position), [LEFT, RIGHT]);
    let y =
        Scale::decades(series.iter().flatten().flat_map(|dot| dot.1.range()), [top + height, top]);
    let plot = Plot { cost, x, y, top, bottom: top + height };

    plot.axes(canvas, sweep);
    for (index, (at, range, label)) in marks.iter().enumerate() {
        let (x, y) = (plot.x.place(*at), canvas.y + LINE * index as f64);
        let [left, right] = range.map(|end| plot.x.place(end));
        canvas.block("#808080", 0.15, [left, top], [right - left, height]);
        canvas.line("class=\"ink\" stroke-dasharray=\"2 4\"", &[[x, y], [x, plot.bottom]]);
        canvas.text("soft", [x + 5.0, y + 4.0], label);
    }
    for (index, (&entrant, dots)) in entrants.iter().zip(&series).enumerate() {
        plot.series(canvas, entrant, dots);
        if cost == Cost::Time {
            let y = top + LINE * (index as f64 + 0.5);
            let ends = [[RIGHT + 14.0, y], [RIGHT + 42.0, y]];
            trace(canvas, entrant, &ends, &[[RIGHT + 28.0, y]]);
            canvas.text("", [RIGHT + 50.0, y], &entrant.label());
        }
    }
    canvas.y = plot.bottom + 42.0;
}

/// Each crossover's place, range and label. From left to right, so that no line runs through a label.
fn marks(report: &Report) -> Vec<(f64, [f64; 2], String)> {
    let mut marks = Vec::new();
    for finding in crossovers::find(report) {
        for crossover in finding.crossovers() {
            let Some((at, range)) = finding.estimate(crossover) else { continue };
            marks.push((at, range, finding.says(crossover.then, "overtakes")));
        }
    }
    marks.sort_by(|a, b| a.0.total_cmp(&b.0));
    marks
}

impl Plot {
    fn axes(&self, canvas: &mut Canvas, Sweep { parameter, values }: &Sweep) {
        let powers_of_4 = (0..32).map(|power| 4f64.powi(power));
        let fits = |&bytes: &f64| (self.top..=self.bottom).contains(&self.y.place(bytes));
        let (ticks, label): (_, fn(f64) -> String) = match self.cost {
            Cost::Time => (self.y.ticks(20.0), units::tick),
            Cost::Memory => (self.y.thinned(powers_of_4.filter(fits), 20.0), format_bytes),
        };
        for tick in ticks {
            let y = self.y.place(tick);
            canvas.line("class=\"grid\"", &[[LEFT, y], [RIGHT, y]]);
            canvas.text("soft end", [LEFT - 8.0, y], &label(tick));
        }
        let values = values.iter().copied().filter(|&value| value > 0.0);
        let (ticks, name) = match parameter {
            Parameter::Density => (self.x.ticks(56.0), "mean occupancy, as measured"),
            Parameter::Dims => (self.x.thinned(values, 24.0), "dimensions"),
            other => (self.x.thinned(values, 36.0), other.name()),
        };
        for tick in ticks {
            let x = self.x.place(tick);
            let label =
                if tick >= 1e4 { units::amount(tick) } else { units::value(*parameter, tick) };
            canvas.line("class=\"grid\"", &[[x, self.top], [x, self.bottom + 4.0]]);
            canvas.text("soft middle", [x, self.bottom + 14.0], &label);
        }
        let caption = format!("{name} (both axes are logarithmic)");
        canvas.text("soft middle", [LEFT.midpoint(RIGHT), self.bottom + 33.0], &caption);
    }

    /// A line through the values, in a band as wide as their spread.
    fn series(&self, canvas: &mut Canvas, entrant: Entrant, dots: &[(f64, Figure)]) {
        let place = |at, value| [self.x.place(at), self.y.place(value)];
        let edge =
            |side: usize| dots.iter().map(move |&(at, figure)| place(at, figure.range()[side]));
        if self.cost == Cost::Time {
            canvas.band(look(entrant).colour, &Vec::from_iter(edge(0).chain(edge(1).rev())));
        }
        let places = Vec::from_iter(dots.iter().map(|&(at, figure)| place(at, figure.value)));
        trace(canvas, entrant, &places, &places);
    }
}

/// A line with markers. Folding and threads make it broken, and the markers hollow.
fn trace(canvas: &mut Canvas, entrant: Entrant, places: &[[f64; 2]], markers: &[[f64; 2]]) {
    let dashes = match entrant.variant {
        Variant::Plain | Variant::Auto => "none",
        Variant::Folded => "6 3",
        Variant::Threaded => "2 3",
    };
    let colour = look(entrant).colour;
    let stroke = format!("stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"");
    canvas.line(&stroke, places);
    markers.iter().for_each(|&at| canvas.marker(look(entrant), at, dashes == "none"));
}
