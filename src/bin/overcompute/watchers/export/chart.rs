//! The population against the cycle, with a line for each number of dimensions.

use indexmap::IndexMap;
use overcompute::BigUint;
use overcompute::cubes::AutomatonFile;

use super::series::{Point, Series};
use crate::cli::output::{Ready, Target};
use crate::cli::svg::canvas::{Canvas, Look, MARGIN};
use crate::cli::svg::scale::Scale;
use crate::cli::terminal::printable;
use crate::cli::{Common, Failure, Result, files, prose};
use crate::watchers::{Moment, Request, Watcher};

/// Each look is used twice, the second time with dashes.
const MOST_LINES: usize = 14;
/// Without `--every`, a longer run is sampled, so that a chart does not hold it back.
const MOST_SAMPLES: u64 = 1_000_000;
/// A line with more points than this has no markers.
const MOST_MARKERS: usize = 30;
/// The axis is logarithmic once the lines' peaks lie this many powers of ten above their starts.
const LOG_FROM_DECADES: f64 = 3.0;

const LEFT: f64 = 96.0;
const RIGHT: f64 = 650.0;
const HEIGHT: f64 = 320.0;

pub struct Chart {
    target: Target,
    title: String,
    rule: String,
    first_cycle: u64,
    every: u64,
    /// By dimension. The values are decimal logarithms, as a population can pass any float.
    lines: IndexMap<usize, Series>,
}

impl Chart {
    pub fn new(
        target: Target,
        request: &Request<'_>,
        start: &AutomatonFile,
        dims: &[usize],
    ) -> Result<Self> {
        if dims.len() > MOST_LINES {
            return Err(Failure::usage(format!(
                "a chart has up to {MOST_LINES} lines, and --dims has {}: a .csv takes any number",
                dims.len()
            )));
        }
        let name = files::name_of(request.input);
        let known_cycles = if request.is_endless { 0 } else { request.setup.cycles };
        Ok(Self {
            target,
            title: format!("The population of {}", printable(&name)),
            rule: start.automaton.to_string(),
            first_cycle: start.cycle,
            every: request.every.unwrap_or(known_cycles.div_ceil(MOST_SAMPLES).max(1)),
            lines: IndexMap::new(),
        })
    }

    /// There is none if the run was refused before its first cycle.
    fn draw(self) -> Option<Ready> {
        if self.lines.is_empty() {
            return None;
        }
        let mut canvas = Canvas::new();
        canvas.paragraph("title", &self.title);
        canvas.paragraph("soft", &self.subtitle());
        let lines: Vec<Vec<Point>> = self.lines.values().map(Series::points).collect();
        let plot = Plot::new(&lines, self.first_cycle, canvas.y + 40.0);
        plot.axes(&mut canvas);
        for (index, (dims, points)) in self.lines.keys().zip(&lines).enumerate() {
            plot.line(&mut canvas, index, &format!("{dims}D"), points);
        }
        canvas.y = plot.top + HEIGHT + 44.0;
        Some(self.target.holding(canvas.finish(&self.title)))
    }

    fn subtitle(&self) -> String {
        match self.every {
            1 => format!("{}, at every cycle", self.rule),
            every => format!("{}, every {} cycles", self.rule, prose::grouped(every)),
        }
    }
}

impl Watcher for Chart {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.every)
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        let cycle = moment.simulation.cycle();
        for (&dims, population) in moment.dims.iter().zip(moment.populations()) {
            if cycle == 0 {
                // A dimension begins again if the run that it shared has failed.
                self.lines.insert(dims, Series::default());
            }
            self.lines[&dims].push(Point { cycle, value: log10(&population) });
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Common) -> Result<Option<Ready>> {
        Ok(self.draw())
    }
}

/// From the leading 64 bits and the count of the others. That of 0 is minus infinity.
fn log10(number: &BigUint) -> f64 {
    let dropped_bits = number.bits().saturating_sub(64);
    let leading = u64::try_from(number >> dropped_bits).expect("64 bits at most");
    (leading as f64).log10() + dropped_bits as f64 * std::f64::consts::LOG10_2
}

struct Plot {
    /// Of the cycle less `base`, which keeps it small enough for a float.
    x: Scale,
    base: u64,
    /// The run's first cycle on `x`.
    start: u64,
    /// Of the population, or of its logarithm.
    y: Scale,
    is_log: bool,
    top: f64,
}

impl Plot {
    /// Where a population of 0 is drawn on a logarithmic axis: a step below 1.
    const LOG_OF_ZERO: f64 = -1.0;

    fn new(lines: &[Vec<Point>], first_cycle: u64, top: f64) -> Self {
        let all = || lines.iter().flatten();
        let last_cycle = all().map(|point| point.cycle).max().unwrap_or(0);
        let highest = all().map(|point| point.value).fold(0.0, f64::max);
        let lowest = all().map(|point| point.value).fold(0.0, f64::min).max(Self::LOG_OF_ZERO);
        // A single curve is easiest to read on a plain axis, while its labels stay short.
        let is_log =
            highest > 9.0 || lines.len() > 1 && highest - lines[0][0].value > LOG_FROM_DECADES;
        let y_ends = if is_log { [lowest, highest] } else { [0.0, 10f64.powf(highest)] };
        let start = first_cycle % 10u64.pow(12);
        Self {
            x: Scale::linear([start as f64, (start + last_cycle) as f64], [LEFT, RIGHT]),
            base: first_cycle - start,
            start,
            y: Scale::linear([y_ends[0], 1.04 * y_ends[1]], [top + HEIGHT, top]),
            is_log,
            top,
        }
    }

    fn place(&self, &Point { cycle, value }: &Point) -> [f64; 2] {
        let height = if self.is_log { value.max(Self::LOG_OF_ZERO) } else { 10f64.powf(value) };
        [self.x.place((self.start + cycle) as f64), self.y.place(height)]
    }

    fn axes(&self, canvas: &mut Canvas) {
        let bottom = self.top + HEIGHT;
        let name = if self.is_log { "live cells (log scale)" } else { "live cells" };
        canvas.text("soft", [MARGIN, self.top - 20.0], name);
        for tick in self.y.ticks(32.0) {
            let y = self.y.place(tick);
            canvas.line("class=\"grid\"", &[[LEFT, y], [RIGHT, y]]);
            canvas.text("soft end", [LEFT - 8.0, y], &self.population_label(tick));
        }
        for tick in self.x.ticks(90.0) {
            let x = self.x.place(tick);
            let cycle = u128::from(self.base) + tick as u128;
            canvas.line("class=\"grid\"", &[[x, self.top], [x, bottom + 4.0]]);
            canvas.text("soft middle", [x, bottom + 14.0], &prose::grouped(cycle));
        }
        canvas.text("soft middle", [LEFT.midpoint(RIGHT), bottom + 33.0], "cycle");
    }

    fn population_label(&self, tick: f64) -> String {
        match tick {
            _ if !self.is_log => prose::grouped(tick as u64),
            ..0.0 => "0".into(),
            ..=6.0 => prose::grouped(10u64.pow(tick as u32)),
            _ => format!("1e{tick}"),
        }
    }

    /// The line of this `index`, and its entry in the key.
    fn line(&self, canvas: &mut Canvas, index: usize, label: &str, points: &[Point]) {
        let look = Look::ALL[index % Look::ALL.len()];
        let dashes = if index < Look::ALL.len() { "none" } else { "5 3" };
        let stroke = format!(
            "stroke=\"{}\" stroke-width=\"1.5\" stroke-linejoin=\"round\" stroke-dasharray=\"{dashes}\"",
            look.colour
        );
        let places: Vec<[f64; 2]> = points.iter().map(|point| self.place(point)).collect();
        canvas.line(&stroke, &places);
        let unmarked = if places.len() > MOST_MARKERS { places.len() - 1 } else { 0 };
        for &place in &places[unmarked..] {
            canvas.marker(look, place, true);
        }
        let y = self.top + 10.0 + 22.0 * index as f64;
        canvas.line(&stroke, &[[RIGHT + 14.0, y], [RIGHT + 38.0, y]]);
        canvas.marker(look, [RIGHT + 26.0, y], true);
        canvas.text("", [RIGHT + 42.0, y], label);
    }
}
