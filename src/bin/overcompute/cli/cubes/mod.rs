//! `overcompute cubes`: its flags, and what each of them asks of a run.

mod report;
mod run;

use std::path::PathBuf;

use overcompute::cubes::{Engine, Format, PatternFile, Rule, Simulation};

use self::report::{Labels, Report};
use self::run::Job;
use super::files::{self, Input, Target};
use super::picture::cubes::{Kind, Picture};
use super::show::cubes::Frames;
use super::values::{self, Choice, Dims};
use super::{Common, Failure, Result, terminal};

const AFTER_HELP: &str = "\
Examples:
  overcompute cubes inputs/cubes-example.txt
  overcompute cubes inputs/cubes-example.txt --dims 3-8 --history
  overcompute cubes inputs/cubes-example.txt --dims 1000 --formula
  overcompute cubes inputs/cubes-example.txt --part 1 --cycles 2 --show --history
  overcompute cubes inputs/cubes.txt --part 2 --picture run.gif
  overcompute cubes inputs/cubes.txt --dims 2 --rule HighLife --save end.rle

Limits:
  An input has at most 256 MiB after unpacking. Its coordinates and run
  lengths go up to 10^18. A run has at most 100,000 dimensions and 10^9
  cycles, and must fit in --max-memory.";

/// Run Conway Cubes: Life in any number of dimensions
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The puzzle's grid, or a pattern file: RLE, plaintext, Life 1.05 or 1.06, RLE3, .npy or layered
    /// text. Use - or a pipe for stdin
    file: Option<PathBuf>,
    /// Print one part's bare answer: 1 is three dimensions, and 2 is four
    #[arg(long, conflicts_with = "dims", value_parser = values::part())]
    part: Option<usize>,
    /// The dimensions to run in: 5, 3,4,10 or 3-8 [default: 3,4 for a grid, or a pattern file's own]
    #[arg(long, value_name = "LIST")]
    dims: Option<Dims>,
    /// The cycles to run, from the state in the file
    #[arg(long, value_name = "N", default_value_t = 6)]
    cycles: u64,
    /// Any Life-like rule: B36/S23, 23/3, B14..19/S13..26, 3D5..7/6 [default: the file's, or B3/S23]
    #[arg(long, value_parser = values::rule)]
    rule: Option<Rule>,
    /// How to compute it. All give the same result
    #[arg(long, default_value = "auto", value_parser = values::engine(Engine::ALL))]
    engine: Choice<Engine>,
    /// Print the population after each cycle
    #[arg(long)]
    history: bool,
    /// Print the population as an exact formula in the number of dimensions
    #[arg(long)]
    formula: bool,
    /// Print the layers of the last cycle, or with --history of each
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Draw the layers, in up to four dimensions: .png for the last cycle, or .gif for the whole run
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Write the final state: .txt (layered text), .rle, .cells, .rle3 or .npy
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        let engine = self.engine()?;
        let save =
            self.save.as_deref().map(|path| match Format::for_extension(&files::extension(path)) {
                Ok(format) => Ok((path, format)),
                Err(error) => Err(Failure::usage(format!("--save: {error}"))),
            });
        let save = save.transpose()?;
        files::check_apart("--picture", self.picture.as_deref(), self.file.as_deref())?;
        let kind = self.picture.as_deref().map(Kind::of).transpose()?;
        let file = Input::open_or_piped(self.file.as_deref())?.pattern(self.rule, common)?;
        let (dims, labels) = self.dimensions(&file)?;
        let save = match save {
            Some((path, format)) => {
                format.check_dims(only(&dims, "--save")?)?;
                // A state may be carried on in place, but a puzzle's grid is not given up for one.
                if format != file.format {
                    files::check_apart("--save", Some(path), self.file.as_deref())?;
                }
                if !format.keeps_rule() && file.rule != Rule::LIFE {
                    let rule = file.rule;
                    common.note(&format!(
                        "{format} files hold no rule: read this one with --rule {rule}"
                    ));
                }
                Some((Target::new(path)?, format))
            }
            None => None,
        };
        let picture = self.picture.as_deref().zip(kind).map(|(path, kind)| {
            Picture::new(path, kind, only(&dims, "--picture")?, (file.cycle, self.cycles))
        });
        let mut picture = picture.transpose()?;

        if self.history && file.cycle > 0 {
            common.note(&format!(
                "the history counts from 0, which is the file's cycle {}",
                file.cycle
            ));
        }

        let mut setup = common.cubes_setup(dims[0], self.cycles, file.rule);
        setup.engine = engine;
        setup.needs_cells = self.flag_that_needs_cells().is_some();
        setup.needs_formula = self.formula;

        let job = Job { start: &file.pattern, setup, history: self.history, common };
        let mut frames = self.show.then(|| Frames::new(dims.len()));
        let (results, formula) = job.run(&dims, &mut |simulation| {
            let is_last = simulation.cycle() == self.cycles;
            if let Some((target, format)) = save.as_ref().filter(|_| is_last) {
                target.write(&snapshot(simulation, &file, *format)?.to_bytes()?)?;
            }
            if let Some(frames) = &mut frames {
                if simulation.cycle() == 0 {
                    frames.start_run();
                }
                if is_last || self.history {
                    frames.add(|| snapshot(simulation, &file, Format::Layered))?;
                }
            }
            picture.as_mut().map_or(Ok(()), |picture| picture.watch(simulation))
        })?;
        if let Some(picture) = picture {
            picture.finish(|watch| job.run(&dims, watch).map(drop))?;
        }
        frames.map_or(Ok(()), |frames| frames.finish(common))?;

        let report = Report {
            rule: file.rule,
            cycles: self.cycles,
            results,
            formula,
            history: self.history,
        };
        terminal::print(|out| {
            Ok(if self.json { report.json(out) } else { report.text(out, labels) }?)
        })
    }

    fn flag_that_needs_cells(&self) -> Option<&'static str> {
        let flags = [
            ("--save", self.save.is_some()),
            ("--picture", self.picture.is_some()),
            ("--show", self.show),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// The engine that the flags call for, if they can agree on one.
    fn engine(&self) -> Result<Option<Engine>> {
        match (self.engine.0, self.flag_that_needs_cells()) {
            (Some(engine), Some(flag)) if !engine.has_cells() => Err(Failure::usage(format!(
                "{flag} needs cells, and --engine {engine} only counts them"
            ))),
            (_, Some(flag)) if self.formula => Err(Failure::usage(format!(
                "{flag} needs cells, and the engine behind --formula only counts them"
            ))),
            (None | Some(Engine::Tally), _) if self.formula => Ok(Some(Engine::Tally)),
            (Some(engine), _) if self.formula => Err(Failure::usage(format!(
                "--formula comes from the tally engine, not from --engine {engine}"
            ))),
            (engine, _) => Ok(engine),
        }
    }

    fn dimensions(&self, file: &PatternFile) -> Result<(Vec<usize>, Labels)> {
        Ok(match (self.part, &self.dims) {
            (Some(part), _) => (vec![part + 2], Labels::Bare),
            (_, Some(dims)) => (dims.list()?, Labels::Dims),
            _ if file.format == Format::Grid => (vec![3, 4], Labels::Parts),
            _ => (vec![file.pattern.dims()], Labels::Dims),
        })
    }
}

/// The state of a run that began at `start`, as a file in `format`.
fn snapshot(simulation: &Simulation, start: &PatternFile, format: Format) -> Result<PatternFile> {
    let mut now = PatternFile::new(simulation.cells()?, format);
    let cycle = start.cycle.checked_add(simulation.cycle());
    (now.rule, now.cycle) =
        (start.rule, cycle.ok_or(Failure::new("the cycle number passes 2^64"))?);
    Ok(now)
}

/// The one number of dimensions that `flag` needs.
fn only(dims: &[usize], flag: &str) -> Result<usize> {
    match dims {
        [dims] => Ok(*dims),
        _ => Err(Failure::usage(format!(
            "{flag} needs a single run, and this makes {}: choose its dimensions with --part or --dims",
            dims.len()
        ))),
    }
}
