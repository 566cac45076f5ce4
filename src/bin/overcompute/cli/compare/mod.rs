//! `overcompute compare`: the flags that both puzzles share, and the run from them to the report.

mod bingo;
mod crossovers;
mod cubes;
mod export;
mod findings;
mod lists;
mod map;
mod outline;
mod report;
mod tables;
mod text;
mod units;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Subcommand;

use self::export::Export;
use self::report::{Machine, Report, Subject};
use super::progress::Progress;
use super::{Common, Failure, Result, output, prose, terminal};
use crate::compare::sweep::{self, Parameter, Sweep, Values};
use crate::compare::{Bench, Budget, Disagreement, Point, Stop, clock};
use crate::interrupt;

const AFTER_HELP: &str = "\
Examples:
  overcompute compare cubes
  overcompute compare bingo inputs/bingo-example.txt --export bingo.md
  overcompute compare cubes --sweep density=0.01%,0.1%,1%,10% --export density.svg";

/// Measure dense arrays against sparse sets, on this machine
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    puzzle: Puzzle,
}

#[derive(Subcommand)]
enum Puzzle {
    Cubes(cubes::Args),
    Bingo(bingo::Args),
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        crate::allocator::keep_freed_memory();
        match &self.puzzle {
            Puzzle::Cubes(args) => args.run(common),
            Puzzle::Bingo(args) => args.run(common),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Measuring and output")]
struct Method {
    /// The time spent sampling each engine on each input, as 2s or 50ms [default: 250ms, or 100ms in a sweep]
    #[arg(long, value_name = "TIME", value_parser = lists::time)]
    budget: Option<Duration>,
    /// Cut off an engine whose single run takes longer [default: 1s, or --budget if that is more]
    #[arg(long, value_name = "TIME", value_parser = lists::time)]
    timeout: Option<Duration>,
    /// Also write the results to a .csv, .json, .md or .svg file. It may be given again
    #[arg(long, value_name = "FILE")]
    export: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What a puzzle's flags come to.
struct Plan<'a> {
    subject: Subject,
    file: Option<&'a Path>,
    /// The values that are not swept, for each input of a comparison without a sweep, or else once.
    fixed: Vec<Values>,
    sweeps: &'a [Sweep],
    measure: &'a dyn Fn(Values, &Bench<'_>) -> Result<Point, Disagreement>,
    /// Reads the input's text again, if it has one.
    parse: Option<&'a dyn Fn()>,
}

impl Method {
    fn run(&self, plan: Plan<'_>, common: &Common) -> Result {
        let mut outputs = output::Plan::reading(plan.file);
        let exports = self.export.iter().map(|path| Export::new(path, &mut outputs));
        let exports = exports.collect::<Result<Vec<_>>>()?;
        interrupt::listen();
        let report = self.measure(plan, common)?;
        // The measurements cannot be had again, so a failure to print must not cost the files.
        let printed = terminal::print(|out| {
            let render = if self.json { export::json::render } else { text::render };
            Ok(out.write_all(render(&report).as_bytes())?)
        });
        findings::warning(&report).filter(|_| !common.quiet).inspect(|text| text::warn(text));
        let ready = exports.into_iter().map(|export| export.finish(&report));
        if interrupt::is_requested() {
            let inputs = prose::counted(report.points.len(), "input");
            common.note(&format!("stopped by a signal after {inputs}"));
            output::commit_unfinished(ready, "partial", common)?;
        } else {
            output::commit(ready)?;
        }
        printed
    }

    fn budget(&self, is_sweep: bool, common: &Common) -> Budget {
        let sampling =
            self.budget.unwrap_or(Duration::from_millis(if is_sweep { 100 } else { 250 }));
        let timeout = self.timeout.unwrap_or(sampling.max(Duration::from_secs(1)));
        Budget { sampling, timeout, max_memory: common.max_memory() }
    }

    fn measure(&self, plan: Plan<'_>, common: &Common) -> Result<Report> {
        let Plan { subject, fixed, sweeps, measure, parse, .. } = plan;
        let (machine, budget) = (Machine::this(common), self.budget(!sweeps.is_empty(), common));
        let inputs: Vec<Values> =
            fixed.into_iter().flat_map(|fixed| sweep::combinations(fixed, sweeps)).collect();
        let (total, done) = (inputs.len() as u64, Cell::new(0));
        let bar = Progress::new("input".into(), total, common);
        let progress = |share| bar.set(done.get(), (done.get() as f64 + share) / total as f64);
        let bench =
            Bench { wall: &clock::wall, processor: &clock::processor, budget, progress: &progress };

        let parse_ns = parse.map_or(0.0, |parse| bench.least_time(parse));
        let mut points = Vec::new();
        for values in inputs {
            let place = units::describe(values.iter());
            points.push(measure(values, &bench).map_err(|Disagreement(how)| Failure::Failed {
                message: format!("the engines disagree ({place}): {how}"),
                help: Some("this is a bug in overcompute; please report it with the input".into()),
            })?);
            done.set(done.get() + 1);
            progress(0.0);
            if interrupt::is_requested() {
                break;
            }
        }
        let mut results = points.iter().flat_map(|point| &point.rows).map(|row| &row.result);
        if let Err(Stop::NoInput(reason)) = &points[0].rows[0].result
            && results.all(|result| matches!(result, Err(Stop::NoInput(_))))
        {
            return Err(Failure::new(reason));
        }
        let sweeps = sweep::reached(sweeps, points.len());
        Ok(Report { subject, machine, budget, parse_ns, sweeps, points, in_full: common.verbose })
    }
}

/// Refuses sweeps that clash with each other, with the values that flags fix, or with a file.
fn check_sweeps(sweeps: &[Sweep], fixed: &Values, has_file: bool) -> Result {
    match sweeps {
        [_, _, _, ..] => {
            return Err(Failure::usage("--sweep can be given twice at most: a map has two axes"));
        }
        [a, b] if a.parameter == b.parameter => {
            return Err(Failure::usage(format!("{} is swept twice", a.parameter.name())));
        }
        _ => {}
    }
    for &Sweep { parameter, .. } in sweeps {
        let name = parameter.name();
        if has_file && !matches!(parameter, Parameter::Dims | Parameter::Cycles) {
            return Err(Failure::usage(format!(
                "--sweep {name} generates its own inputs, so it cannot take a FILE"
            )));
        }
        if fixed.get(parameter).is_some() {
            return Err(Failure::usage(format!(
                "{name} is both swept and fixed by a flag: leave one out"
            )));
        }
    }
    Ok(())
}
