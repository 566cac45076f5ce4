//! The walk through `dense`.

mod steps;

use std::path::PathBuf;

use overcompute::cubes::{Format, Pattern, Rule};
use overcompute::limits::{MAX_CYCLES, MAX_DIMS};

use self::steps::{decide, introduction, prepare, repeat, sum};
use super::step::Page;
use crate::cli::{Common, Failure, Result, terminal, values};

const AFTER_HELP: &str = "\
Examples:
  overcompute explain cubes
  overcompute explain cubes inputs/cubes.txt --dims 2 --rule HighLife";

/// The arrays that are held at once.
const BYTES_PER_CELL: f64 = 6.0;

/// Walk through the dense engine: pad, sum along each axis, apply the rule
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
    /// Any Life-like rule, such as B36/S23 [default: the file's, or B3/S23]
    #[arg(long, value_parser = values::rule)]
    rule: Option<Rule>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let example =
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/cubes-example.txt"));
        let file = super::input(self.file.as_deref(), example)?.pattern(self.rule, common)?;
        let own = file.pattern.dims();
        let usual = if file.format == Format::Grid { 3 } else { own };
        let dims = self.part.map(|part| part + 2).or(self.dims.map(|dims| dims as usize));
        let dims = dims.unwrap_or(usual);
        if dims < own {
            return Err(Failure::new(format!(
                "a pattern of {own} dimensions cannot run in {dims}"
            )));
        }
        let is_whole = first_cycle_bytes(&file.pattern, dims) <= super::budget(common);
        let start = if is_whole { file.pattern } else { sample(&file.pattern)? };
        let what = format!("a dense cycle in {dims} dimensions");
        super::check_room(&what, first_cycle_bytes(&start, dims), common)?;
        let grid = start.to_array()?.mapv(u8::from);

        terminal::print(|out| {
            let mut page = Page::new(out, &introduction(dims))?;
            if !is_whole {
                page.paragraph(
                    "This pattern is too large to walk through whole. What follows is true of the \
                     cells around its first live one, taken alone.",
                )?;
            }
            let padded = prepare(&mut page, grid, dims)?;
            let totals = sum(&mut page, &padded)?;
            let next = decide(&mut page, &file.rule, padded, totals)?;
            Ok(repeat(&mut page, &file.rule, next, self.cycles, super::budget(common))?)
        })
    }
}

fn cycles(text: &str) -> Result<u64, String> {
    match values::some_cycles(text)? {
        cycles @ ..=MAX_CYCLES => Ok(cycles),
        _ => Err(format!("cycles go up to {MAX_CYCLES}")),
    }
}

fn first_cycle_bytes(start: &Pattern, dims: usize) -> f64 {
    BYTES_PER_CELL * overcompute::cubes::grown_volume(start.bounds(), dims, 1)
}

/// The cells near the first.
fn sample(pattern: &Pattern) -> Result<Pattern> {
    const REACH: u64 = 8;
    let first = pattern.points().next().unwrap_or_default();
    let is_near_along = |point: &[i64], axis: usize| point[axis].abs_diff(first[axis]) < REACH;
    // The points are sorted along the first axis, so the search can end early.
    let candidates = pattern.points().take_while(|point| is_near_along(point, 0));
    let points = candidates.filter(|point| (0..point.len()).all(|axis| is_near_along(point, axis)));
    Ok(Pattern::from_points(pattern.dims(), points)?)
}
