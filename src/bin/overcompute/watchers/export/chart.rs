//! The population against the cycle, with a line for each number of dimensions.

use indexmap::IndexMap;
use overcompute::BigUint;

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
/// A long line is thinned to at most this many buckets. Half as many is still more than its pixels.
const MOST_BUCKETS: u64 = 1280;
/// The axis is logarithmic once the lines' peaks lie this many powers of ten above their starts.
const LOG_FROM_DECADES: f64 = 3.0;
/// Where a population of 0 is drawn on a logarithmic axis: a step below 1.
const LOG_OF_ZERO: f64 = -1.0;

#[derive(Clone, Copy, PartialEq)]
struct Sample {
    /// Counted from the start of the run.
    cycle: u64,
    /// The logarithm of the population, because that can overflow a float.
    value: f64,
}

pub struct Chart<'a> {
    request: &'a Request<'a>,
    target: Target,
    every: u64,
    /// A line for each dimension.
    lines: IndexMap<usize, Vec<Sample>>,
}

impl<'a> Chart<'a> {
    pub fn new(target: Target, request: &'a Request<'a>) -> Result<Self> {
        let lines = request.dims.len();
        if lines > MOST_LINES {
            let problem = format!("a chart has up to {MOST_LINES} lines, and --dims has {lines}");
            return Err(Failure::usage(problem + ": a .csv takes any number"));
        }
        let known_cycles = if request.is_endless { 0 } else { request.setup.cycles };
        let every = request.every.unwrap_or(known_cycles.div_ceil(MOST_SAMPLES).max(1));
        Ok(Self { request, target, every, lines: IndexMap::new() })
    }

    fn draw(&self) -> String {
        let Request { input, start: file, dims, .. } = *self.request;
        let lines = Vec::from_iter(self.lines.values().map(|line| thinned(line)));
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
        let start = file.cycle % 10u64.pow(12);
        let base = u128::from(file.cycle - start);
        let x = Axis::linear(start as f64, (start + last_cycle) as f64);
        let x = x.labelled(&|tick| prose::grouped(base + tick as u128));

        let has_background = dims.iter().any(|&dims| Counted::is_ever_dead(file, dims));
        let counted =
            if has_background { "cells unlike the background in" } else { "population of" };
        let subtitle = match self.every {
            1 => format!("{}, at every cycle", file.automaton),
            every => format!("{}, every {} cycles", file.automaton, prose::grouped(every)),
        };
        let mut svg = Svg::new(&format!("The {counted} {}", printable(&files::name_of(input))));
        svg.paragraph("soft", &subtitle);
        svg.y += 10.0;
        svg.paragraph("soft", if is_log { "cells (log scale)" } else { "cells" });
        let mut plot = Plot::new(&mut svg, [x, y], [96.0, 640.0], 320.0, "cycle");
        for (index, (dims, samples)) in self.lines.keys().zip(&lines).enumerate() {
            let dots = samples.iter().map(|it| [(start + it.cycle) as f64, height(it.value)]);
            plot.line(&mut svg, Look::nth(index), &Vec::from_iter(dots));
            plot.key(&mut svg, Look::nth(index), &format!("{dims}D"));
        }
        svg.finish()
    }
}

impl Watcher for Chart<'_> {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.every)
    }

    fn observe(&mut self, moment: &Moment<'_>) -> Result {
        let cycle = moment.simulation.cycle();
        for (&dims, population) in moment.dims.iter().zip(moment.populations()) {
            let line = self.lines.entry(dims).or_default();
            if cycle == 0 {
                // A dimension restarts from 0 if a run of several dimensions has failed.
                line.clear();
            } else if line.len() as u64 > 8 * MOST_BUCKETS {
                *line = thinned(line);
            }
            line.push(Sample { cycle, value: log10(&population) });
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Common) -> Result<Option<Ready>> {
        // A run that was refused before its first cycle has no chart.
        let svg = (!self.lines.is_empty()).then(|| self.draw());
        Ok(svg.map(|svg| self.target.holding(svg)))
    }
}

/// Keeps the ends of a line, and the lowest and highest sample of each bucket, so that no peak is
/// lost. The width of a bucket is a power of two, so a later call merges whole buckets.
fn thinned(line: &[Sample]) -> Vec<Sample> {
    let (first, last) = (line[0], line[line.len() - 1]);
    let width = (last.cycle / MOST_BUCKETS + 1).next_power_of_two();
    let by_value = |a: &&Sample, b: &&Sample| a.value.total_cmp(&b.value);
    let mut kept = vec![first, last];
    for bucket in line.chunk_by(|a, b| a.cycle / width == b.cycle / width) {
        let (lowest, highest) =
            (bucket.iter().min_by(by_value), bucket.iter().rev().max_by(by_value));
        kept.extend([lowest, highest].into_iter().flatten());
    }
    kept.sort_by_key(|sample| sample.cycle);
    kept.dedup();
    kept
}

/// The decimal logarithm, from the top 64 bits and the bit length. It is minus infinity for 0.
fn log10(number: &BigUint) -> f64 {
    let dropped_bits = number.bits().saturating_sub(64);
    let leading = u64::try_from(number >> dropped_bits).expect("64 bits at most");
    (leading as f64).log10() + dropped_bits as f64 * std::f64::consts::LOG10_2
}
