//! The population against the cycle, with a line for each number of dimensions.

use indexmap::IndexMap;
use overcompute::BigUint;

use super::series::{Sample, Series};
use crate::cli::output::{Ready, Target};
use crate::cli::rule::Counted;
use crate::cli::terminal::printable;
use crate::cli::{Common, Failure, Result, files, prose};
use crate::render::chart::{Axis, Look, Plot, Svg};
use crate::watchers::{Moment, Request, Watcher};

/// The most lines that the legend has room for.
const MOST_LINES: usize = 14;
/// Without `--every`, a longer run is sampled, so that the chart does not slow it down.
const MOST_SAMPLES: u64 = 1_000_000;
/// The axis is logarithmic once the lines' peaks lie this many powers of ten above their starts.
const LOG_FROM_DECADES: f64 = 3.0;
/// Where a population of 0 is drawn on a logarithmic axis: a step below 1.
const LOG_OF_ZERO: f64 = -1.0;

pub struct Chart {
    target: Target,
    title: String,
    rule: String,
    first_cycle: u64,
    every: u64,
    /// A line for each dimension. It holds logarithms, because a population can overflow a float.
    lines: IndexMap<usize, Series>,
}

impl Chart {
    pub fn new(target: Target, request: &Request<'_>) -> Result<Self> {
        let Request { start, dims, .. } = *request;
        if dims.len() > MOST_LINES {
            return Err(Failure::usage(format!(
                "a chart has up to {MOST_LINES} lines, and --dims has {}: a .csv takes any number",
                dims.len()
            )));
        }
        let name = files::name_of(request.input);
        let known_cycles = if request.is_endless { 0 } else { request.setup.cycles };
        let has_background = dims.iter().any(|&dims| Counted::is_ever_dead(start, dims));
        let counted =
            if has_background { "cells unlike the background in" } else { "population of" };
        Ok(Self {
            target,
            title: format!("The {counted} {}", printable(&name)),
            rule: start.automaton.to_string(),
            first_cycle: start.cycle,
            every: request.every.unwrap_or(known_cycles.div_ceil(MOST_SAMPLES).max(1)),
            lines: IndexMap::new(),
        })
    }

    /// Draws the chart, unless the run was refused before its first cycle.
    fn draw(self) -> Option<Ready> {
        if self.lines.is_empty() {
            return None;
        }
        let mut svg = Svg::new(&self.title);
        svg.paragraph("soft", &self.subtitle());
        self.plot(&mut svg);
        Some(self.target.holding(svg.finish()))
    }

    fn plot(&self, svg: &mut Svg) {
        let lines: Vec<Vec<Sample>> = self.lines.values().map(Series::samples).collect();
        let all = || lines.iter().flatten();
        let last_cycle = all().map(|sample| sample.cycle).max().unwrap_or(0);
        let highest = all().map(|sample| sample.value).fold(0.0, f64::max);
        let lowest = all().map(|sample| sample.value).fold(0.0, f64::min).max(LOG_OF_ZERO);
        // A single curve is easiest to read on a linear axis, unless its labels would be too long.
        let is_log =
            highest > 9.0 || lines.len() > 1 && highest - lines[0][0].value > LOG_FROM_DECADES;
        let height = |value: f64| if is_log { value.max(LOG_OF_ZERO) } else { 10f64.powf(value) };
        let y = Axis::linear(if is_log { lowest } else { 0.0 }, 1.04 * height(highest));
        let y = y.labelled(&|tick| match tick {
            _ if !is_log => prose::grouped(tick as u64),
            ..0.0 => "0".into(),
            ..=6.0 => prose::grouped(10u64.pow(tick as u32)),
            _ => format!("1e{tick}"),
        });
        // The axis holds the cycle minus `base`, which is small enough to be exact as a float.
        let start = self.first_cycle % 10u64.pow(12);
        let base = u128::from(self.first_cycle - start);
        let x = Axis::linear(start as f64, (start + last_cycle) as f64);
        let x = x.labelled(&|tick| prose::grouped(base + tick as u128));

        svg.y += 10.0;
        svg.paragraph("soft", if is_log { "cells (log scale)" } else { "cells" });
        let mut plot = Plot::new(svg, [x, y], [96.0, 640.0], 320.0, "cycle");
        for (index, (dims, samples)) in self.lines.keys().zip(&lines).enumerate() {
            let dots = samples.iter().map(|it| [(start + it.cycle) as f64, height(it.value)]);
            plot.line(svg, Look::nth(index), &Vec::from_iter(dots));
            plot.key(svg, Look::nth(index), &format!("{dims}D"));
        }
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

    fn observe(&mut self, moment: &Moment<'_>) -> Result {
        let cycle = moment.simulation.cycle();
        for (&dims, population) in moment.dims.iter().zip(moment.populations()) {
            if cycle == 0 {
                // A dimension restarts from 0 if a run of several dimensions has failed.
                self.lines.insert(dims, Series::default());
            }
            self.lines[&dims].push(Sample { cycle, value: log10(&population) });
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Common) -> Result<Option<Ready>> {
        Ok(self.draw())
    }
}

/// The decimal logarithm, from the top 64 bits and the bit length. It is minus infinity for 0.
fn log10(number: &BigUint) -> f64 {
    let dropped_bits = number.bits().saturating_sub(64);
    let leading = u64::try_from(number >> dropped_bits).expect("64 bits at most");
    (leading as f64).log10() + dropped_bits as f64 * std::f64::consts::LOG10_2
}
