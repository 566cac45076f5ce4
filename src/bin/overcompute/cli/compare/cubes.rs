//! `overcompute compare cubes`.

use std::hint::black_box;
use std::path::PathBuf;

use overcompute::cubes::{Automaton, AutomatonFile, Engine, Rule};
use overcompute::limits::MAX_CYCLES;

use super::report::{Subject, threads};
use super::{Method, Plan, check_sweeps, lists};
use crate::cli::files::Input;
use crate::cli::rule::{self, RuleFlags};
use crate::cli::values::{self, Choice, Dims};
use crate::cli::{Common, Failure, Result};
use crate::compare::cubes::{Kind, Race, Source};
use crate::compare::sweep::Parameter::{self, Cycles, Density, Size};
use crate::compare::sweep::{Sweep, Values};

const AFTER_HELP: &str = "\
Examples:
  overcompute compare cubes inputs/cubes-example.txt --dims 5
  overcompute compare cubes --sweep density=0.01%,0.1%,1%,10%
  overcompute compare cubes --sweep dims=2-5 --engines packed,sparse,auto
  overcompute compare cubes --kind soup --size 256 --edge wrap --cycles 20
  overcompute compare cubes --sweep density=0.1%,1% --sweep dims=2,3 --export map.svg";

/// Race the cubes engines: an array against a hash set and sorted keys, and what bits, folding and threads add
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The puzzle's grid or a pattern file, or - for stdin [default: a built-in grid]
    #[arg(conflicts_with_all = ["kind", "size", "density", "seed"])]
    file: Option<PathBuf>,
    /// One part of the puzzle: 1 is three dimensions, and 2 is four
    #[arg(long, conflicts_with = "dims", value_parser = values::part())]
    part: Option<usize>,
    /// The dimensions: 5, 3,4,10 or 3-8 [default: 3,4 for a grid, or 3 in a sweep; else the input's own]
    #[arg(long, value_name = "LIST")]
    dims: Option<Dims>,
    /// The cycles to run [default: 6]
    #[arg(long, visible_alias = "generations", value_name = "N", value_parser = values::cycles)]
    cycles: Option<u64>,
    #[command(flatten)]
    rule: RuleFlags,
    /// The engines to race. Two are set against each other [default: all that apply, without auto]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::engine(Engine::ALL))]
    engines: Option<Vec<Choice<Engine>>>,
    /// Vary density, size, dims or cycles, as in dims=2-6 or density=0.1%,1%. Two make a map
    #[arg(long, value_name = "NAME=LIST", value_parser = |text: &str| lists::sweep(text, &[Density, Size, Parameter::Dims, Cycles]))]
    sweep: Vec<Sweep>,
    #[command(flatten)]
    generated: Generated,
    #[command(flatten)]
    method: Method,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "A generated input")]
struct Generated {
    /// What fills it [default: oscillators if density is swept, or else grid]
    #[arg(long)]
    kind: Option<Kind>,
    /// The cells along each side [default: 8 for a grid, or else about a million cells in all]
    #[arg(long, value_name = "N", value_parser = lists::count)]
    size: Option<f64>,
    /// The share of cells that live [default: 50% of a grid, 35% of a soup, or else 1%]
    #[arg(long, value_parser = values::share)]
    density: Option<f64>,
    /// The seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let asked = self.asked_dims()?;
        let fixed = Values::default()
            .with(Cycles, self.cycles.map(|cycles| cycles as f64))
            .with(Size, self.generated.size)
            .with(Density, self.generated.density)
            .with(Parameter::Dims, asked.as_ref().map(|dims| dims[0] as f64));
        check_sweeps(&self.sweep, &fixed, self.file.is_some())?;
        let text = self.text()?;
        let options = self.rule.read_options(common);
        let source = match &text {
            Some(text) => Source::File(text.pattern(&options, common)?),
            None => self.generator(common),
        };
        let (own_dims, is_puzzle) = match &source {
            Source::File(file) => (rule::own_dims(file), rule::is_puzzle(file)),
            Source::Generated { kind, automaton, .. } => {
                (automaton.space().dims(), *kind == Kind::Grid && rule::leaves_dims_open(automaton))
            }
        };
        let dims = asked.unwrap_or(match is_puzzle {
            true if self.sweep.is_empty() => vec![3, 4],
            true => vec![3],
            false => vec![own_dims],
        });
        self.check_dims(&dims, own_dims, source.automaton())?;
        let fixed = fixed.with(Cycles, self.cycles.unwrap_or(6) as f64);
        let fixed = dims.iter().map(|&dims| fixed.clone().with(Parameter::Dims, dims as f64));

        let (input, seed) = match (&source, &text) {
            (Source::Generated { kind, seed, .. }, _) => {
                (format!("generated {kind:?}").to_lowercase(), Some(*seed))
            }
            (_, text) => (text.iter().map(|text| &*text.name).collect(), None),
        };
        let subject = Subject { puzzle: "cubes", input, seed, rule: Some(source.rule_in_words()) };
        let engines =
            self.engines.as_ref().map(|list| list.iter().map(|choice| choice.0).collect());
        let race = Race { source, engines, threads: threads(common) };
        let parse =
            text.map(|text| move || drop(black_box(AutomatonFile::read(&text.bytes, &options))));
        let plan = Plan {
            subject,
            file: self.file.as_deref(),
            fixed: fixed.collect(),
            sweeps: &self.sweep,
            measure: &|values, bench| race.point(values, bench),
            parse: parse.as_ref().map(|parse| parse as _),
        };
        self.method.run(plan, common)
    }

    fn swept(&self, parameter: Parameter) -> Option<&Sweep> {
        self.sweep.iter().find(|sweep| sweep.parameter == parameter)
    }

    fn asked_dims(&self) -> Result<Option<Vec<usize>>> {
        if let Some(cycles) = self.cycles.filter(|&cycles| cycles > MAX_CYCLES) {
            return Err(Failure::new(format!(
                "cycles go up to {MAX_CYCLES}, and this has {cycles}"
            )));
        }
        let dims = self.dims.as_ref().map(Dims::list).transpose()?;
        match dims.as_ref().map_or(0, Vec::len) {
            2.. if !self.sweep.is_empty() => Err(Failure::usage(
                "a sweep runs in one number of dimensions: for more, add --sweep dims=LIST",
            )),
            many if many > lists::MOST_VALUES => Err(Failure::usage(format!(
                "--dims takes up to {} values here",
                lists::MOST_VALUES
            ))),
            _ => Ok(dims.or(self.part.map(|part| vec![part + 2]))),
        }
    }

    fn check_dims(&self, dims: &[usize], own: usize, automaton: &Automaton) -> Result {
        let all_swept =
            self.swept(Parameter::Dims).map(|sweep| sweep.values.iter().map(|&dims| dims as usize));
        let all = all_swept.map_or(dims.to_vec(), Iterator::collect);
        all.iter().try_for_each(|&dims| automaton.check_dims(dims))?;
        match all.into_iter().min() {
            Some(fewest) if fewest < own => Err(Failure::Failed {
                message: format!("a pattern of {own} dimensions cannot run in {fewest}"),
                help: Some(format!("give {own} or more")),
            }),
            _ => Ok(()),
        }
    }

    /// The input, unless it is to be generated.
    fn text(&self) -> Result<Option<Input>> {
        if self.file.is_none() && self.sweep.is_empty() && self.generated == Generated::default() {
            let bytes = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/inputs/cubes.txt"));
            return Ok(Some(Input { name: "the built-in grid".into(), bytes: bytes.into() }));
        }
        self.file.as_deref().map(Input::open).transpose()
    }

    fn generator(&self, common: &Common) -> Source {
        let usual = if self.swept(Density).is_some() { Kind::Oscillators } else { Kind::Grid };
        let kind = self.generated.kind.unwrap_or(usual);
        let automaton = self.rule.rule.clone().unwrap_or_default();
        let without_world = automaton.clone().with_space(Default::default());
        if kind == Kind::Oscillators && without_world.as_rule() != Some(Rule::LIFE) {
            common.note("oscillators keep their density under B3/S23 only: try --kind soup");
        }
        let seed = self.generated.seed.unwrap_or(1);
        Source::Generated { kind, seed, automaton, edge: self.rule.edge }
    }
}
