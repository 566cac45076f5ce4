//! The walk through `dense`, or through `stencil` for the rules and worlds that only it takes.

mod dense;
mod numpy;
mod repeat;
mod stencil;

use std::ops::Range;
use std::path::PathBuf;

use overcompute::cubes::{Automaton, Pattern};
use overcompute::limits::{MAX_CYCLES, MAX_DIMS};

use super::step::Page;
use crate::cli::prose::{axis_name, join};
use crate::cli::rule::{self, RuleFlags};
use crate::cli::{Common, Failure, Result, terminal, values};
use crate::worlds;

const AFTER_HELP: &str = "\
Examples:
  overcompute explain cubes
  overcompute explain cubes inputs/cubes.txt --dims 2 --rule HighLife
  overcompute explain cubes inputs/cubes.txt --dims 2 --edge wrap";

/// Walk through the dense engine, or for other rules and worlds stencil: pad, sum, apply the rule
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The puzzle's grid, or a pattern file. Use - for stdin [default: the puzzle's example]
    file: Option<PathBuf>,
    /// The part: 1 is three dimensions, and 2 is four
    #[arg(long, conflicts_with = "dims", value_parser = values::part())]
    part: Option<usize>,
    /// The dimensions to run in [default: 3 for a grid, or a pattern file's own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=MAX_DIMS as i64))]
    dims: Option<u32>,
    /// The cycles to run. The first is shown in full
    #[arg(long, visible_alias = "generations", value_name = "N", default_value_t = 6, value_parser = cycles)]
    cycles: u64,
    #[command(flatten)]
    rule: RuleFlags,
}

/// What is walked through, apart from the cells.
struct Walk<'a> {
    automaton: &'a Automaton,
    dims: usize,
    first_cycle: u64,
    cycles: u64,
    /// The bytes that it may take.
    budget: f64,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let example =
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/cubes-example.txt"));
        let input = super::input(self.file.as_deref(), example)?;
        let file = input.pattern(&self.rule.read_options(common), common)?;
        let own = file.pattern.dims();
        let usual = if rule::is_puzzle(&file) { 3 } else { rule::own_dims(&file) };
        let dims = self.part.map(|part| part + 2).or(self.dims.map(|dims| dims as usize));
        let dims = dims.unwrap_or(usual);
        if dims < own {
            return Err(Failure::new(format!(
                "a pattern of {own} dimensions cannot run in {dims}"
            )));
        }
        let (automaton, budget) = (&file.automaton, super::budget(common));
        automaton.check_dims(dims)?;
        let walk = Walk { automaton, dims, first_cycle: file.cycle, cycles: self.cycles, budget };
        let is_whole = walk.cycle_bytes(file.pattern.bounds()) <= budget;
        let start = if is_whole { file.pattern } else { sample(&file.pattern) };
        let what = format!("a {} cycle in {dims} dimensions", walk.engine());
        super::check_room(&what, walk.cycle_bytes(start.bounds()), common)?;

        terminal::print(|out| {
            let mut page = Page::new(out, &walk.introduction())?;
            if !is_whole {
                page.paragraph(
                    "This pattern is too large to walk through whole. What follows is true of the \
                     cells around its first live one, taken alone.",
                )?;
            }
            match automaton.as_rule() {
                Some(rule) => dense::walk(&mut page, &walk, &start, &rule),
                None => stencil::walk(&mut page, &walk, &start),
            }
        })
    }
}

impl Walk<'_> {
    fn is_dense(&self) -> bool {
        self.automaton.as_rule().is_some()
    }

    fn engine(&self) -> &'static str {
        if self.is_dense() { "dense" } else { "stencil" }
    }

    fn introduction(&self) -> String {
        let subject =
            if self.is_dense() { "Conway Cubes".into() } else { self.automaton.to_string() };
        format!(
            "{subject} in {} dimensions, as the {} engine runs it: no loop over cells, and no list of \
             neighbours. The axes are [{}]. Values are shown a layer at a time, under the layer's \
             index, and a dot is 0.",
            self.dims,
            self.engine(),
            join((0..self.dims).rev().map(axis_name), ", ")
        )
    }

    /// The bytes of a cycle that starts from cells within `bounds`.
    fn cycle_bytes(&self, bounds: &[Range<i64>]) -> f64 {
        use overcompute::cubes::grown_volume;
        /// However small a world is, a cycle takes as long as this many cells would.
        const LEAST_CELLS: f64 = 100.0;
        if self.is_dense() {
            return dense::BYTES_PER_CELL * grown_volume(bounds, self.dims, 1);
        }
        let frame = worlds::frame(self.automaton.space(), bounds, self.dims);
        let padded = grown_volume(&frame, self.dims, 2 * self.automaton.range() as u64);
        stencil::BYTES_PER_CELL * padded.max(LEAST_CELLS)
    }
}

fn cycles(text: &str) -> Result<u64, String> {
    match values::some_cycles(text)? {
        cycles @ ..=MAX_CYCLES => Ok(cycles),
        _ => Err(format!("cycles go up to {MAX_CYCLES}")),
    }
}

/// The cells near the first.
fn sample(pattern: &Pattern) -> Pattern {
    const REACH: u64 = 8;
    let first = pattern.points().next().unwrap_or_default();
    pattern.filter(|point| point.iter().zip(&first).all(|(at, &from)| at.abs_diff(from) < REACH))
}
