//! `overcompute fate`: what becomes of each pattern, in a line or in JSON.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use overcompute::BigUint;
use overcompute::cubes::{AutomatonFile, Escapee, Fate, FateSearch, Verdict};
use overcompute::limits::{MAX_CYCLES, MAX_DIMS};
use serde_json::{Value, json};

use crate::cli::files::{self, Input};
use crate::cli::json::Text;
use crate::cli::progress::Progress;
use crate::cli::prose::{self, counted};
use crate::cli::rule::{Counted, RuleFlags};
use crate::cli::terminal::{self, printable};
use crate::cli::{Common, Failure, Result, json, values};
use crate::interrupt;

/// Without `--cycles`, a search ends at `USUAL_CYCLES`, or once the population exceeds both
/// `LARGE_POPULATION` and `LARGE_GROWTH` times that of the start.
const USUAL_CYCLES: u64 = 100_000;
const LARGE_POPULATION: u64 = 1_000_000;
const LARGE_GROWTH: u64 = 10;

const AFTER_HELP: &str = "\
Examples:
  overcompute fate inputs/cubes-example.txt inputs/cubes.txt
  overcompute fate inputs/cubes.txt --rule HighLife --json
  overcompute fate inputs/cubes.txt --edge wrap

Every verdict is proven:
  dies        nothing lives
  still       nothing changes
  oscillates  the whole pattern recurs in place
  travels     the whole pattern recurs, moved
  settles     it splits into parts that recur and never meet again, some moving
  fills       under birth on 0, every cell comes alive and stays so
  flashes     under birth on 0, all cells are alive and dead in turn
  unknown     the search ended first, which is an answer too: the exit status is 0

The cycle and the period are the least for which the verdict holds. For settles
they are those of the population. A shift is x, y, z, with y downwards.";

/// Say what becomes of a pattern: it dies, is still, oscillates, travels or settles
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Pattern files, in any format that `cubes` reads. Use - or a pipe for stdin
    files: Vec<PathBuf>,
    /// The dimensions to run in [default: the file's own]
    #[arg(long, value_name = "N", value_parser = values::count)]
    dims: Option<usize>,
    #[command(flatten)]
    rule: RuleFlags,
    /// The most cycles to search [default: 100,000, or until the population is over a million and ten times
    /// the start's]
    #[arg(long, visible_alias = "generations", value_name = "N", value_parser = values::cycles)]
    cycles: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result<ExitCode> {
        // Check the flags first, so that their errors are not attributed to a file.
        if self.cycles.is_some_and(|cycles| cycles > MAX_CYCLES) {
            return Err(Failure::new(format!("--cycles goes up to {MAX_CYCLES}")));
        }
        if self.dims.is_some_and(|dims| !(2..=MAX_DIMS).contains(&dims)) {
            return Err(Failure::new(format!("--dims goes from 2 to {MAX_DIMS}")));
        }
        let paths = self.files.iter().map(|path| Some(path.as_path()));
        let (mut results, mut status) = (Vec::new(), ExitCode::SUCCESS);
        for path in paths.chain(self.files.is_empty().then_some(None)) {
            let name = files::name_of(files::or_stdin(path));
            match self.search(path, common) {
                Ok(found) if self.json => results.push(found.to_json(&name)),
                Ok(found) => terminal::print(|out| {
                    Ok(writeln!(out, "{}: {}", printable(&name), found.to_words())?)
                })?,
                Err(usage @ Failure::Usage(_)) => return Err(usage),
                Err(failure) => status = failure.report(),
            }
            if interrupt::is_requested() || terminal::reader_has_gone() {
                break;
            }
        }
        if self.json {
            let mut report = json!({ "results": results });
            if interrupt::is_requested() {
                report["stopped"] = true.into();
            }
            terminal::print(|out| Ok(json::write(out, &report)?))?;
        }
        Ok(status)
    }

    fn search(&self, path: Option<&Path>, common: &Common) -> Result<Found> {
        let input = Input::open_or_piped(path)?;
        let mut options = self.rule.read_options(common);
        options.dims = self.dims;
        let file = input.pattern(&options, common)?;
        let blame = |error| input.blame(&error);
        if file.cycle > 0 {
            let (name, cycle) = (&input.name, file.cycle);
            common.note(&format!("{name}: cycles count from 0, which is the file's cycle {cycle}"));
        }
        let dims = self.dims.unwrap_or(file.dims());
        self.rule.note_world(&file.automaton, &[dims], common);
        let setup = file.setup(self.cycles.unwrap_or(USUAL_CYCLES)).map_err(blame)?;
        let setup = common.cubes_setup(setup, dims);
        let large = LARGE_POPULATION.max(file.pattern.population().saturating_mul(LARGE_GROWTH));

        interrupt::listen();
        let progress = Progress::new("cycle".into(), setup.cycles, common);
        let mut search = FateSearch::new(&file.pattern, &setup).map_err(blame)?;
        while !search.is_over() && !interrupt::is_requested() {
            search.step().map_err(blame)?;
            progress.set(search.cycle() as f64);
            if self.cycles.is_none() && search.population() > BigUint::from(large) {
                break;
            }
        }
        let fate = if interrupt::is_requested() {
            common.note(&format!("stopped by a signal at cycle {}", search.cycle()));
            search.unknown()
        } else {
            search.finish().map_err(blame)?
        };
        Ok(Found { fate, start: file, dims })
    }
}

/// A fate with its start and dimensions, which determine whether it counts live or dead cells.
struct Found {
    fate: Fate,
    start: AutomatonFile,
    dims: usize,
}

impl Found {
    fn to_words(&self) -> String {
        let Fate { verdict, cycle, population, shift, escaping, halfway, .. } = &self.fate;
        let (cells, period) = (self.cells(*cycle, population), self.fate.period.unwrap_or(1));
        let since = if *cycle == 0 { String::new() } else { format!(" from cycle {cycle}") };
        match verdict {
            Verdict::Dies => format!("dies at cycle {cycle}"),
            Verdict::Fills => format!("fills the world at cycle {cycle}: every cell stays alive"),
            Verdict::Flashes => format!("flashes{since}: all cells are alive and dead in turn"),
            Verdict::Still => format!("still{since}, {cells}"),
            Verdict::Unknown => {
                // Two counts cannot show a trend, so give them without naming one.
                let earlier =
                    |(at, count): &_| format!("; cycle {at} had {}", self.cells(*at, count));
                let earlier = halfway.as_ref().map(earlier).unwrap_or_default();
                format!("unknown at cycle {cycle}, {cells}{earlier}")
            }
            Verdict::Settles => {
                // This is the period of the population, which is 1 even if blinkers remain.
                let when = match period {
                    1 => "from then on".into(),
                    _ => format!("then and every {period} cycles"),
                };
                let escaping = escaping_words(escaping);
                format!("settles at cycle {cycle}, {cells} {when}; escaping: {escaping}")
            }
            _ => {
                let shift = shift.as_ref().map(|it| format!(", shift {}", shift_words(it)));
                format!("{verdict}{since}, period {period}{}, {cells}", shift.unwrap_or_default())
            }
        }
    }

    /// Describes the `count` at `cycle` as a number of live or dead cells.
    fn cells(&self, cycle: u64, count: &BigUint) -> String {
        match Counted::after(&self.start, self.dims, cycle) {
            Counted::Live => counted(count, "cell"),
            Counted::Dead => Counted::Dead.answer(count),
        }
    }

    fn to_json(&self, name: &str) -> Value {
        let Self { fate, start, dims } = self;
        let escapee = |Escapee { period, shift, cells, count, .. }: &Escapee| json!({ "period": period, "shift": x_first(shift), "cells": cells, "count": count });
        let mut result = json!({
            "file": name,
            "fate": Text(fate.verdict),
            "cycle": fate.cycle,
            "period": fate.period,
            "shift": fate.shift.as_deref().map(x_first),
            "population": Text(&fate.population),
            "escaping": Vec::from_iter(fate.escaping.iter().map(escapee)),
        });
        if Counted::is_ever_dead(start, *dims) {
            result["counts"] = Counted::after(start, *dims, fate.cycle).name().into();
        }
        if let Some((cycle, population)) = &fate.halfway {
            result["halfway"] = json!({ "cycle": cycle, "population": Text(population) });
        }
        result
    }
}

/// "3 ships of 5 cells and period 4 [2 moving (1, 1), 1 moving (-1, 1)]", for each kind.
fn escaping_words(escaping: &[Escapee]) -> String {
    let kinds = escaping.chunk_by(|a, b| (a.cells, a.period) == (b.cells, b.period));
    let kind_words = |same: &[Escapee]| {
        let ways =
            same.iter().map(|way| format!("{} moving {}", way.count, shift_words(&way.shift)));
        let (cells, period) = (same[0].cells, same[0].period);
        let ships = counted(same.iter().map(|way| way.count).sum::<u64>(), "ship");
        format!("{ships} of {cells} cells and period {period} [{}]", prose::join(ways, ", "))
    };
    prose::join(kinds.map(kind_words), ", ")
}

fn shift_words(shift: &[i64]) -> String {
    format!("({})", prose::join(x_first(shift), ", "))
}

/// Converts from the library's axis order, `[.., z, y, x]`, to the x, y, z that people expect.
fn x_first(shift: &[i64]) -> Vec<i64> {
    shift.iter().rev().copied().collect()
}
