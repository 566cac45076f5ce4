//! `overcompute compare cubes`.

use std::hint::black_box;
use std::path::PathBuf;

use overcompute::cubes::{AutomatonFile, Edge, Engine, Rule};
use overcompute::limits::MAX_CYCLES;

use super::measure::workload::Workload;
use super::measure::{self, Bench, Budget, Halt, Race};
use super::sweep::Parameter::{self, Cycles, Density, Dims, Size};
use super::sweep::{self, MOST_VALUES, Sweep, Values};
use super::{Comparison, Method, Subject, threads};
use crate::cli::files::Input;
use crate::cli::rule::{self, Counted, PUZZLE_CYCLES, RunFlags};
use crate::cli::values::{self, Choice};
use crate::cli::{Common, Failure, Result};
use crate::worlds;

const BUILT_IN: &[u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/cubes.txt"));
const AFTER_HELP: &str = "\
Examples:
  overcompute compare cubes inputs/cubes-example.txt --dims 5
  overcompute compare cubes --sweep density=0.01%,0.1%,1%,10%
  overcompute compare cubes --sweep dims=2-5 --engines packed,sparse,auto
  overcompute compare cubes --kind soup --size 256 --edge wrap --cycles 20
  overcompute compare cubes --sweep density=0.1%,1% --sweep dims=2,3 --export map.svg";

/// Race the cubes engines: arrays against sparse sets, with and without bit packing, folding and threads
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The puzzle's grid or a pattern file, or - for stdin [default: a built-in grid]
    #[arg(conflicts_with_all = ["kind", "size", "density", "seed"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    run: RunFlags,
    /// The engines to race. Name two to compare them directly [default: all that apply, without auto]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::engine(Engine::ALL))]
    engines: Vec<Choice<Engine>>,
    /// Vary density, size, dims or cycles, as in dims=2-6 or density=0.1%,1%. Give two sweeps for a map of the winners
    #[arg(long, value_name = "NAME=LIST", value_parser = |text: &str| sweep::parse(text, &[Density, Size, Dims, Cycles]))]
    sweep: Vec<Sweep>,
    #[command(flatten)]
    generated: Generated,
    #[command(flatten)]
    method: Method,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "A generated input")]
struct Generated {
    /// The kind of pattern [default: oscillators if density is swept, or else grid]
    #[arg(long)]
    kind: Option<Workload>,
    /// The number of cells along each side [default: 8 for a grid, or else about a million cells in all]
    #[arg(long, value_name = "N", value_parser = sweep::count)]
    size: Option<f64>,
    /// The fraction of cells that are live [default: 50% of a grid, 35% of a soup, or else 1%]
    #[arg(long, value_parser = values::fraction)]
    density: Option<f64>,
    /// The seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let asked = self.asked_dims()?;
        let fixed = Values::default()
            .with(Cycles, self.run.cycles.map(|cycles| cycles as f64))
            .with(Size, self.generated.size)
            .with(Density, self.generated.density)
            .with(Dims, asked.as_ref().map(|dims| dims[0] as f64));
        sweep::check(&self.sweep, fixed, self.file.is_some())?;
        let is_generated = !self.sweep.is_empty() || self.generated != Generated::default();
        let open = || Input::open_or(self.file.as_deref(), "the built-in grid", BUILT_IN);
        let text = (self.file.is_some() || !is_generated).then(open).transpose()?;
        let (options, cycles) =
            (self.run.read_options(common), self.run.cycles.unwrap_or(PUZZLE_CYCLES));
        let file = text.as_ref().map(|text| text.pattern(&options, common)).transpose()?;
        file.as_ref().map(|file| file.setup(cycles)).transpose()?;
        let dims = self.dims(asked, file.as_ref())?;
        if let Some(file) = &file {
            self.run.rule.note_world(&file.automaton, &dims, common);
        }
        let fixed = fixed.with(Cycles, cycles as f64);

        let run = |race: &mut Race, bench: &Bench<'_>| {
            let [dims, cycles] =
                [Dims, Cycles].map(|it| race.values.get(it).expect("always given"));
            let start = match &file {
                Some(file) => file,
                None => &self.generate(race, &bench.budget).map_err(Halt::NoInput)?,
            };
            let setup = start.setup(cycles as u64).map_err(|it| Halt::NoInput(it.to_string()))?;
            let mut setup = common.cubes_setup(setup, dims as usize);
            setup.threads = threads(common);
            race.counts_dead = Counted::after(start, setup.dims, setup.cycles) == Counted::Dead;
            race.rows = measure::cubes::race(start, setup, &self.engines, bench)?;
            Ok(())
        };
        let subject = match text.as_ref().zip(file.as_ref()) {
            Some((text, file)) => {
                let rule = Some(file.automaton.to_string());
                Subject { puzzle: "cubes", input: text.name.clone(), seed: None, rule }
            }
            None => self.generated_subject(common),
        };
        let parse = text
            .map(|text| move || drop(black_box(overcompute::cubes::read(&text.bytes, &options))));
        let comparison = Comparison {
            subject,
            file: self.file.as_deref(),
            fixed: dims.iter().map(|&dims| fixed.with(Dims, dims as f64)).collect(),
            sweeps: &self.sweep,
            run: &run,
            parse: parse.as_ref().map(|parse| parse as _),
        };
        self.method.run(comparison, common)
    }

    fn swept(&self, parameter: Parameter) -> Option<&Sweep> {
        self.sweep.iter().find(|sweep| sweep.parameter == parameter)
    }

    fn asked_dims(&self) -> Result<Option<Vec<usize>>> {
        if let Some(cycles) = self.run.cycles.filter(|&cycles| cycles > MAX_CYCLES) {
            let message = format!("cycles go up to {MAX_CYCLES}, and this has {cycles}");
            return Err(Failure::new(message));
        }
        let dims = self.run.dims()?;
        match dims.as_ref().map_or(0, Vec::len) {
            2.. if !self.sweep.is_empty() => Err(Failure::usage(
                "a sweep runs in one number of dimensions: for more, add --sweep dims=LIST",
            )),
            many if many > MOST_VALUES => {
                Err(Failure::usage(format!("--dims takes up to {MOST_VALUES} values here")))
            }
            _ => Ok(dims),
        }
    }

    /// The dimensions to run in unless they are swept. Refuses any that are too few for the input.
    fn dims(&self, asked: Option<Vec<usize>>, file: Option<&AutomatonFile>) -> Result<Vec<usize>> {
        let given = self.run.rule.automaton();
        let is_grid = self.workload() == Workload::Grid;
        let (automaton, own, is_puzzle) = match file {
            Some(file) => (&file.automaton, file.dims(), rule::is_puzzle(file)),
            None => (&given, given.space().dims(), is_grid && rule::leaves_dims_open(&given)),
        };
        let dims = asked.unwrap_or(match is_puzzle {
            true if self.sweep.is_empty() => vec![3, 4],
            true => vec![3],
            false => vec![own],
        });
        let swept = self.swept(Dims).map(|sweep| sweep.values.iter().map(|&dims| dims as usize));
        for dims in swept.map_or(dims.clone(), Iterator::collect) {
            automaton.check_dims(dims)?;
            if dims < own {
                let message = format!("a pattern of {own} dimensions cannot run in {dims}");
                return Err(Failure::with_help(message, &format!("give {own} or more")));
            }
        }
        Ok(dims)
    }

    fn workload(&self) -> Workload {
        let usual =
            if self.swept(Density).is_some() { Workload::Oscillators } else { Workload::Grid };
        self.generated.kind.unwrap_or(usual)
    }

    fn seed(&self) -> u64 {
        self.generated.seed.unwrap_or(1)
    }

    fn generated_subject(&self, common: &Common) -> Subject {
        let (workload, automaton) = (self.workload(), self.run.rule.automaton());
        // Name the edge without a size, because a sweep may change the size of the world.
        let rule = match self.run.rule.edge {
            Some(Edge::Wrap) => format!("{automaton} on a torus"),
            Some(Edge::Dead) => format!("{automaton} within walls"),
            _ => automaton.to_string(),
        };
        let is_life = automaton.with_space(Default::default()).as_rule() == Some(Rule::LIFE);
        if workload == Workload::Oscillators && !is_life {
            common.note("oscillators keep their density under B3/S23 only: try --kind soup");
        }
        let input = format!("generated {workload:?}").to_lowercase();
        Subject { puzzle: "cubes", input, seed: Some(self.seed()), rule: Some(rule) }
    }

    /// Generates the start of `race`. If only `--edge` bounds the world, the start fills it.
    fn generate(&self, race: &mut Race, budget: &Budget) -> Result<AutomatonFile, String> {
        let (automaton, values) = (self.run.rule.automaton(), &mut race.values);
        let (pattern, shape) =
            self.workload().generate(automaton.space(), values, self.seed(), budget)?;
        let is_short = pattern.bounds().sides().any(|side| 2 * side < shape[0] as u64);
        let start =
            worlds::place(pattern, &shape, &self.run.rule).map_err(|it| it.message().to_owned())?;
        // A bounded world keeps its size, however small the pattern in it is.
        race.is_undersized = is_short && start.automaton.space().is_open();
        Ok(start)
    }
}
