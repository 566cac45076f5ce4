//! The walks through `dense`, `stencil` and `hash`.

mod dense;
mod hash;
mod numpy;
mod stencil;

use std::path::PathBuf;

use overcompute::cubes::{Automaton, Bounds, Engine, Pattern, grown_volume};
use overcompute::limits::{MAX_CYCLES, MAX_DIMS};
use overcompute::ndarray::ArrayD;

use super::step::{Page, Step, line, shapes};
use crate::cli::files::Input;
use crate::cli::prose::{axis_name, counted, join};
use crate::cli::rule::{self, Counted, RuleFlags};
use crate::cli::values::Choice;
use crate::cli::{Common, Failure, Result, values};

const AFTER_HELP: &str = "\
Examples:
  overcompute explain cubes
  overcompute explain cubes inputs/cubes.txt --dims 2 --rule HighLife
  overcompute explain cubes inputs/cubes.txt --dims 2 --edge wrap
  overcompute explain cubes --engine hash";

/// Walk through an engine: pad, sum and apply the rule on an array, or count neighbours in a hash map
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
    /// The engine. auto is dense, or stencil if dense does not support the rule or world
    #[arg(long, default_value = "auto", value_parser = values::engine(&[Engine::Dense, Engine::Stencil, Engine::Hash]))]
    engine: Choice<Engine>,
}

/// The settings of a walk: everything but the starting cells.
struct Walk<'a> {
    engine: Engine,
    automaton: &'a Automaton,
    dims: usize,
    first_cycle: u64,
    cycles: u64,
    /// The memory limit, in bytes.
    budget: f64,
}

/// A summary of the state after a cycle.
struct Snapshot {
    population: u64,
    shape: Vec<usize>,
    /// The memory that the next cycle would need.
    next_bytes: f64,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let example =
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/cubes-example.txt"));
        let input = Input::open_or(self.file.as_deref(), "the example", example)?;
        let file = input.pattern(&self.rule.read_options(common), common)?;
        file.setup(self.cycles).map_err(|error| input.blame(&error))?;
        let own = file.pattern.dims();
        let usual = if rule::is_puzzle(&file) { 3 } else { file.dims() };
        let dims = self.part.map(|part| part + 2).or(self.dims.map(|dims| dims as usize));
        let dims = dims.unwrap_or(usual);
        if dims < own {
            let problem = format!("a pattern of {own} dimensions cannot run in {dims}");
            return Err(Failure::new(problem));
        }
        let (automaton, budget) = (&file.automaton, super::budget(common));
        automaton.check_dims(dims)?;
        self.rule.note_world(automaton, &[dims], common);
        let rule = automaton.as_rule();
        let engine =
            self.engine.unwrap_or(if rule.is_some() { Engine::Dense } else { Engine::Stencil });
        let walk =
            Walk { engine, automaton, dims, first_cycle: file.cycle, cycles: self.cycles, budget };
        let is_whole = walk.first_bytes(&file.pattern) <= budget;
        let start = if is_whole { file.pattern } else { sample(&file.pattern) };
        let what = format!("a {engine} cycle in {dims} dimensions");
        super::check_room(&what, walk.first_bytes(&start), common)?;

        let mut page = Page::new(&walk.introduction());
        if !is_whole {
            page.paragraph(
                "This pattern is too large to walk through whole. The steps below use only the \
                 cells near its first live cell.",
            );
        }
        match (engine, rule) {
            (Engine::Stencil, _) => stencil::walk(&mut page, &walk, &start),
            (Engine::Dense, Some(rule)) => dense::walk(&mut page, &walk, &start, &rule),
            (_, Some(rule)) => hash::walk(&mut page, &walk, &start, &rule),
            (_, None) => Err(Failure::with_help(
                format!("{engine} needs a Life-like rule and no edge, and this is {automaton}"),
                "use --engine stencil",
            )),
        }?;
        page.print()
    }
}

impl Walk<'_> {
    fn introduction(&self) -> String {
        let Self { engine, automaton, dims, .. } = self;
        let subject = automaton.as_rule().map_or(automaton.to_string(), |_| "Conway Cubes".into());
        let axes = join((0..*dims).rev().map(axis_name), ", ");
        let how = match engine {
            Engine::Hash => format!("only the live cells are held, each as a point [{axes}]."),
            _ => format!(
                "no loop over cells, and no list of neighbours. The axes are [{axes}]. Values are \
                 shown a layer at a time, under the layer's index, and a dot is 0."
            ),
        };
        format!("{subject} in {dims} dimensions, as the {engine} engine runs it: {how}")
    }

    /// The memory that the first cycle needs.
    fn first_bytes(&self, start: &Pattern) -> f64 {
        match self.engine {
            Engine::Hash => hash::cycle_bytes(start.population(), self.dims),
            _ => self.array_bytes(start.bounds()),
        }
    }

    /// The memory needed by a cycle that starts from an array of these `bounds`.
    fn array_bytes(&self, bounds: &Bounds) -> f64 {
        /// A cycle's fixed overhead, in cells. It keeps a tiny world from running too many cycles.
        const LEAST_CELLS: f64 = 100.0;
        if self.engine == Engine::Dense {
            return dense::BYTES_PER_CELL * grown_volume(bounds, self.dims, 1);
        }
        let frame = self.automaton.space().frame(bounds, self.dims);
        let padded = grown_volume(&frame, self.dims, 2 * self.automaton.range() as u64);
        stencil::BYTES_PER_CELL * padded.max(LEAST_CELLS)
    }

    /// Calls [`repeat`](Self::repeat) from the `state` at cycle 1. `advance` runs one cycle.
    fn repeat_on_array(
        &self,
        page: &mut Page,
        words: Step<'_>,
        mut state: ArrayD<u8>,
        advance: &dyn Fn(&ArrayD<u8>, u64) -> ArrayD<u8>,
    ) {
        self.repeat(page, words, &mut |cycle| {
            if cycle > 1 {
                state = advance(&state, cycle - 1);
            }
            let population = state.fold(0, |sum, &cell| sum + u64::from(cell != 0));
            let next_bytes = self.array_bytes(&Bounds::from_shape(state.shape()));
            Snapshot { population, shape: state.shape().into(), next_bytes }
        });
    }

    /// Calls `at` for each cycle from 1 up, until the cycles' total memory would pass the budget.
    fn repeat(&self, page: &mut Page, words: Step<'_>, at: &mut dyn FnMut(u64) -> Snapshot) {
        /// The table lists this many cycles, and then only the last.
        const LISTED: u64 = 10;
        let (mut state, mut cycle, mut budget) = (at(1), 1, self.budget);
        let mut values = vec!["cycle  population  shape".into(), self.row(1, &state)];
        let first = state.shape.clone();
        while cycle < self.cycles && state.next_bytes <= budget {
            (budget, cycle) = (budget - state.next_bytes, cycle + 1);
            state = at(cycle);
            if cycle <= LISTED {
                values.push(self.row(cycle, &state));
            }
        }
        if cycle > LISTED + 1 {
            values.push("  ...".into());
        }
        if cycle > LISTED {
            values.push(self.row(cycle, &state));
        }
        let shape = shapes(&[&first], &[&state.shape]);
        page.step(Step { title: "Repeat, and count", shape, values, ..words });

        let (cycles, count) =
            (counted(cycle, "cycle"), self.counted(cycle).answer(state.population));
        let mut end = match self.counted(cycle) {
            Counted::Live => format!("The population after {cycles} is {count}."),
            Counted::Dead => format!("The count after {cycles} is {count}."),
        };
        if cycle < self.cycles {
            end += " The walk stops here at its size limit. Use `overcompute cubes` to go further.";
        }
        page.paragraph(&end);
    }

    fn counted(&self, cycle: u64) -> Counted {
        Counted::at(self.automaton, self.dims, self.first_cycle.wrapping_add(cycle))
    }

    fn row(&self, cycle: u64, state: &Snapshot) -> String {
        let count = self.counted(cycle).in_table(state.population);
        let sides = state.shape.iter().enumerate();
        let sides =
            sides.map(|(axis, side)| format!("{}{side}", if axis == 0 { "" } else { " x " }));
        line(&format!("{cycle:5}  {count:>10}  "), sides)
    }
}

fn cycles(text: &str) -> Result<u64, String> {
    match values::some_cycles(text)? {
        cycles @ ..=MAX_CYCLES => Ok(cycles),
        _ => Err(format!("cycles go up to {MAX_CYCLES}")),
    }
}

/// The live cells near the pattern's first live cell.
fn sample(pattern: &Pattern) -> Pattern {
    const REACH: u64 = 8;
    let first = pattern.points().next().unwrap_or_default();
    pattern.filter(|point| point.iter().zip(&first).all(|(at, &from)| at.abs_diff(from) < REACH))
}
