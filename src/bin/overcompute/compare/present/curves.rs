//! Shows each engine's time or memory along a sweep, as a table and as a chart with log axes.

use std::iter::once;

use overcompute::limits::format_bytes;

use super::units::{self, look};
use super::{Report, Section};
use crate::cli::table::Table;
use crate::compare::measure::{Cost, Duel, Entrant, Figure, Race, Status, Stop, in_order};
use crate::compare::sweep::Parameter;
use crate::render::chart::{Axis, Look, Plot, Svg};

/// Markers for the end of a line: an arrow at a lower bound, and a cross if no bound is known.
const ARROW: &str = "M-4 0h8M0 0v-12l-4 4m4-4l4 4";
const CROSS: &str = "M-4-4l8 8m0-8l-8 8";
const DOTS: Option<[u8; 2]> = Some([1, 4]);
const GREY: &str = "#808080";
/// The height of a crossover's label.
const LINE: f64 = 18.0;

/// A row of the table, and a line of the chart: an entrant's cost, or the size of its whole tensor.
struct Curve {
    entrant: Entrant,
    cost: Cost,
    is_tensor: bool,
}

impl Curve {
    fn all(report: &Report, cost: Cost) -> Vec<Self> {
        let shown = report.shown(&report.races);
        let curves =
            |is_tensor| shown.iter().map(move |&entrant| Self { entrant, cost, is_tensor });
        let has_figure = |curve: &Self| report.races.iter().any(|race| curve.at(race).is_some());
        curves(false).chain(curves(true)).filter(has_figure).collect()
    }

    fn at(&self, race: &Race) -> Option<Figure> {
        match self.is_tensor {
            true => whole_tensor(race, self.entrant).filter(|_| self.cost == Cost::Memory),
            false => race.cost(self.entrant, self.cost),
        }
    }

    fn label(&self) -> String {
        if self.is_tensor { tensor_label(self.entrant) } else { self.entrant.label() }
    }

    /// Why this curve has no figure in `race`.
    fn stop<'a>(&self, race: &'a Race) -> Option<&'a Stop> {
        race.rows.get(&self.entrant)?.as_ref().err().filter(|_| !self.is_tensor)
    }

    /// Draws a curve, with its spread shaded around it. Returns the end markers that it used.
    fn draw(&self, svg: &mut Svg, plot: &mut Plot, races: &[(f64, &Race)]) -> Vec<&'static str> {
        let usual = look(self.entrant);
        let look = if self.is_tensor { Look { dashes: Some([8, 4]), ..usual } } else { usual };
        let (mut dots, mut shading, mut markers) = (Vec::new(), Vec::new(), Vec::new());
        for &(at, race) in races {
            let has_stopped = self.stop(race).is_some_and(|stop| stop.status != Status::Unsuited);
            // Omit a lower bound that is below the previous point, as it would look like a speed-up.
            let is_fall =
                |figure: &Figure| dots.last().is_some_and(|dot: &[f64; 2]| figure.value < dot[1]);
            match self.at(race).filter(|figure| !(figure.is_bound && is_fall(figure))) {
                Some(bound) if bound.is_bound => {
                    let (look, end) =
                        (Look { marker: ARROW, dashes: DOTS, ..look }, [at, bound.value]);
                    if let (Some(&last), []) = (dots.last(), &markers[..]) {
                        svg.line(&look.stroke(), &plot.places(&[last, end]));
                    }
                    plot.line(svg, look, &[end]);
                    markers.push(ARROW);
                }
                Some(figure) => {
                    dots.push([at, figure.value]);
                    // The polygon's corners run along its top, and back along its bottom.
                    let ([low, high], middle) = (figure.range(), shading.len() / 2);
                    shading.splice(middle..middle, [[at, high], [at, low]]);
                }
                None if has_stopped && markers.is_empty() => {
                    let Some(&[x, y]) = dots.last() else { continue };
                    let beside = [plot.x(x) + 14.0, plot.y(y)];
                    svg.marker(Look { marker: CROSS, dashes: DOTS, ..look }, beside);
                    markers.push(CROSS);
                }
                None => {}
            }
        }
        svg.area(look.colour, 0.25, &plot.places(&shading));
        plot.line(svg, look, &dots);
        plot.key(svg, look, &self.label());
        markers
    }
}

pub fn whole_tensor(race: &Race, entrant: Entrant) -> Option<Figure> {
    race.measured(entrant)?.facts.whole_tensor.map(Figure::exact)
}

pub fn tensor_label(entrant: Entrant) -> String {
    format!("{}'s tensor", entrant.engine)
}

pub fn sections(report: &Report) -> impl Iterator<Item = Section<'_>> {
    let costs = [(Cost::Time, "Median time"), (Cost::Memory, "Peak memory")];
    costs.into_iter().flat_map(move |(cost, title)| {
        let draw = move |svg: &mut Svg| draw(svg, report, cost);
        [Section::Heading(title.into()), Section::Figures(table(report, cost), Box::new(draw))]
    })
}

/// A table with a column for each race, in which the lowest cost has a star.
pub fn table(report: &Report, cost: Cost) -> Table {
    let (along, shown) = (report.along(), report.shown(&report.races));
    let row = |name: String, cell: &dyn Fn(&Race) -> Option<String>| {
        let cells = report.races.iter().map(|race| cell(race).unwrap_or("-".into()));
        Vec::from_iter(once(name).chain(cells))
    };
    let mut table =
        vec![row(along.name(), &|race| Some(units::value(along, race.values.get(along)?)))];
    if cost == Cost::Time && report.races.iter().any(|race| race.fullness().is_some()) {
        let occupancy = |race: &Race| Some(units::percent(race.fullness()?.occupancy?, 2));
        table.push(row("occupancy".into(), &occupancy));
    }
    let curves = Curve::all(report, cost);
    for curve in &curves {
        table.push(row(curve.label(), &|race| {
            let is_best = !curve.is_tensor && race.best(&shown, cost) == Some(curve.entrant);
            let star = if is_best { "*" } else { "" };
            let figure = curve.at(race).map(|figure| star.to_owned() + &units::cost(cost, figure));
            figure.or_else(|| Some(curve.stop(race)?.word().into()))
        }));
    }
    table.extend((curves.len() > 1).then(|| vec!["* is the least".into()]));
    table
}

fn draw(svg: &mut Svg, report: &Report, cost: Cost) {
    let (curves, races) = (Curve::all(report, cost), in_order(&report.races, report.along()));
    let figures = curves.iter().flat_map(|curve| races.iter().filter_map(|race| curve.at(race.1)));
    let y = Axis::decades(&Vec::from_iter(figures.flat_map(Figure::range)));
    let (y, crossovers) = match cost {
        Cost::Time => (y.labelled(&units::tick), crossovers(report)),
        Cost::Memory => {
            let powers_of_4 = Vec::from_iter((0..32).map(|power| 4f64.powi(power)));
            (y.labelled_at(&powers_of_4, &format_bytes), Vec::new())
        }
    };
    let (along, positions) = (report.along(), Vec::from_iter(races.iter().map(|race| race.0)));
    let label = |at| if at >= 1e4 { units::amount(at) } else { units::value(along, at) };
    let x = Axis::around(&positions);
    let (x, name) = match along {
        Parameter::Density => (x.labelled(&label), "occupancy that the engines worked on".into()),
        Parameter::Dims => (x.labelled_at(&positions, &label), "dimensions".into()),
        _ => (x.labelled_at(&positions, &label), along.name()),
    };
    let labels_top = svg.y + LINE / 2.0;
    svg.y += LINE * crossovers.len() as f64;
    let height =
        (LINE * (curves.len() + 2) as f64).max(if cost == Cost::Time { 300.0 } else { 200.0 });
    let caption = format!("{name} (both axes are logarithmic)");
    let mut plot = Plot::new(svg, [x, y], [76.0, 570.0], height, &caption);

    for (index, (at, range, label)) in (0..).zip(crossovers) {
        let (x, y) = (plot.x(at), labels_top + LINE * f64::from(index));
        svg.rectangle(GREY, 0.15, range.map(|end| plot.x(end)), [plot.top, plot.bottom]);
        svg.line("class=\"ink\" stroke-dasharray=\"2 4\"", &[[x, y - 4.0], [x, plot.bottom]]);
        svg.text("soft", [x + 5.0, y], &label);
    }
    let markers = Vec::from_iter(curves.iter().flat_map(|it| it.draw(svg, &mut plot, &races)));
    for (marker, label) in [(ARROW, "cut off: over this"), (CROSS, "then no finish")] {
        if markers.contains(&marker) {
            plot.key(svg, Look { colour: GREY, marker, dashes: Some([0, 99]) }, label);
        }
    }
}

/// The position, range and label of each crossover, sorted so that no line crosses a label.
fn crossovers(report: &Report) -> Vec<(f64, [f64; 2], String)> {
    let mut all = Vec::new();
    for duel in Duel::all(&report.races, report.along()) {
        for crossover in duel.crossovers() {
            let Some((at, range)) = duel.estimate(&crossover) else { continue };
            let loser = duel.pair[usize::from(crossover.then == duel.pair[0])];
            let (winner, dims) = (crossover.then.label(), report.in_dimensions());
            let label = format!("{winner} overtakes {}{dims}", loser.label());
            all.insert(all.partition_point(|other: &(f64, _, _)| other.0 < at), (at, range, label));
        }
    }
    all
}
