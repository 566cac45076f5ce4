//! `overcompute compare`: races the engines of a puzzle. `docs/compare.md` describes the method.
//!
//! [`cubes`] and [`bingo`] turn flags into inputs, [`measure`] times the engines on each input, and
//! [`present`] formats the results as text, charts and data.

mod bingo;
mod cubes;
mod measure;
mod present;
mod sweep;

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::measure::{Bench, Budget, Clocks, Halt, Race, Status, Stop};
use self::present::{Report, Subject};
use self::sweep::{Sweep, Values};
use crate::cli::progress::Progress;
use crate::cli::{Common, Failure, Result, output, prose, terminal, values};
use crate::interrupt;

const AFTER_HELP: &str = "\
Examples:
  overcompute compare cubes
  overcompute compare bingo inputs/bingo-example.txt --export bingo.md
  overcompute compare cubes --sweep density=0.01%,0.1%,1%,10% --export density.svg";

/// Race dense arrays against sparse sets, on this machine
#[derive(clap::Subcommand)]
#[command(after_help = AFTER_HELP)]
pub enum Command {
    Cubes(cubes::Args),
    Bingo(bingo::Args),
}

impl Command {
    pub fn run(&self, common: &Common) -> Result {
        overcompute::keep_freed_memory(f64::INFINITY);
        match self {
            Self::Cubes(args) => args.run(common),
            Self::Bingo(args) => args.run(common),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Measuring and output")]
struct Method {
    /// The time spent sampling each engine on each input, as 2s or 50ms [default: 250ms, or 100ms in a sweep]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    budget: Option<Duration>,
    /// Cut off an engine if one run takes longer [default: 1s, or --budget if that is more]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    timeout: Option<Duration>,
    /// Also write the results to a .csv, .json, .md or .svg file. Can be repeated
    #[arg(long, value_name = "FILE")]
    export: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The comparison that the flags of one puzzle ask for.
struct Comparison<'a> {
    subject: Subject,
    file: Option<&'a Path>,
    /// The values that are not swept: one set per input, or a single set if there is a sweep.
    fixed: Vec<Values>,
    sweeps: &'a [Sweep],
    /// Runs a race that holds only its parameters, and records the defaults that it used.
    run: &'a dyn Fn(&mut Race, &Bench<'_>) -> Result<(), Halt>,
    /// Parses the input again, so that parsing can be timed. A generated input has no text.
    parse: Option<&'a dyn Fn()>,
}

impl Method {
    fn run(&self, comparison: Comparison<'_>, common: &Common) -> Result {
        // Check the export paths first, so that a bad one fails before the slow measurements.
        let (mut plan, mut exports) = (output::Plan::reading(comparison.file), Vec::new());
        for path in &self.export {
            exports.push((present::format_of(path)?, plan.add("--export", path)?));
        }
        interrupt::listen();
        let report = self.measure(comparison, common)?;
        // The measurements are costly, so write the files even if printing fails.
        let text = if self.json { present::json(&report) } else { present::text(&report) };
        let printed = terminal::print(|out| Ok(out.write_all(text.as_bytes())?));
        if !common.quiet {
            present::warn(&report);
        }
        let ready = exports.into_iter().map(|(format, target)| target.holding(format(&report)));
        if interrupt::is_requested() {
            let inputs = prose::counted(report.races.len(), "input");
            common.note(&format!("stopped by a signal after {inputs}"));
            output::commit_unfinished(ready.collect(), "partial", common)?;
        } else {
            output::commit(ready)?;
        }
        printed
    }

    fn measure(&self, comparison: Comparison<'_>, common: &Common) -> Result<Report> {
        let Comparison { subject, fixed, sweeps, run, parse, .. } = comparison;
        let usual = Duration::from_millis(if sweeps.is_empty() { 250 } else { 100 });
        let sampling = self.budget.unwrap_or(usual);
        let timeout = self.timeout.unwrap_or(sampling.max(Duration::from_secs(1)));
        let budget = Budget { sampling, timeout, max_memory: common.max_memory() };
        let (cpu, threads) = (present::processor(), threads(common));
        let inputs = sweep::combinations(fixed, sweeps);
        let (total, done) = (inputs.len() as u64, Cell::new(0));
        let bar = Progress::new("input".into(), total, common);
        let progress = |share| bar.set(done.get() as f64 + share);
        let bench = Bench { clocks: Clocks::REAL, budget, progress: &progress };

        let parse_ns = parse.map_or(0.0, |parse| bench.least_time(parse));
        let (mut races, mut missing) = (Vec::new(), Vec::new());
        for values in inputs {
            let mut race = Race { values, ..Race::default() };
            match run(&mut race, &bench) {
                Ok(()) => {}
                Err(Halt::NoInput(reason)) => missing.push((races.len(), reason)),
                Err(Halt::Disagreement(how)) => {
                    let input = present::describe(race.values);
                    let help = "this is a bug in overcompute; please report it with the input";
                    let message = format!("the engines disagree ({input}): {how}");
                    return Err(Failure::with_help(message, help));
                }
            }
            races.push(race);
            done.set(done.get() + 1);
            progress(0.0);
            if interrupt::is_requested() {
                break;
            }
        }
        skip_missing(&mut races, missing)?;
        let (swept, verbose) = (sweeps.iter().map(|it| it.parameter).collect(), common.verbose);
        Ok(Report { subject, cpu, threads, budget, parse_ns, swept, races, verbose })
    }
}

/// Fills each race whose input could not be generated with rows that are skipped for that reason.
fn skip_missing(races: &mut [Race], missing: Vec<(usize, String)>) -> Result {
    for (index, reason) in missing {
        let Some(other) = races.iter().find(|race| !race.rows.is_empty()) else {
            return Err(Failure::new(reason));
        };
        let result = Err(Stop { status: Status::Skipped, reason });
        let entrants = other.rows.keys().filter(|&&entrant| other.has(entrant));
        races[index].rows = entrants.map(|&entrant| (entrant, result.clone())).collect();
    }
    Ok(())
}

/// The number of threads available. This starts the pool, so that no measurement includes that.
fn threads(common: &Common) -> usize {
    let threads = common.start_threads();
    // Wait for every thread: each allocates as it starts, which must not count against an engine.
    if threads > 1 { rayon::broadcast(|_| ()).len() } else { 1 }
}
