//! `overcompute cubes`: its flags, and what each of them asks of a run.

mod batch;
mod report;
mod run;

use std::path::PathBuf;

use overcompute::cubes::Engine;
use overcompute::limits::MAX_CYCLES;

use self::run::{Findings, Job};
use crate::cli::files::{self, Input};
use crate::cli::output::Plan;
use crate::cli::rule::{self, Counted, PUZZLE_CYCLES, RunFlags};
use crate::cli::values::{self, Choice};
use crate::cli::{Common, Failure, Result, json, terminal};
use crate::interrupt;
use crate::render::pixels::Style;
use crate::render::scene::View;
use crate::watchers::picture::{self, Picture};
use crate::watchers::player;
use crate::watchers::save::Save;
use crate::watchers::show::Show;
use crate::watchers::{Request, Watchers, export};

const AFTER_HELP: &str = "\
Examples:
  overcompute cubes inputs/cubes-example.txt
  overcompute cubes inputs/cubes-example.txt --part 1 --cycles 2 --show --history
  overcompute cubes inputs/cubes-example.txt --dims 3-8 --history
  overcompute cubes inputs/cubes-example.txt --dims 1000 --formula
  overcompute cubes inputs/cubes.txt --dims 2 --cycles 1e3 --every 100 --export -
  overcompute cubes inputs/cubes.txt --dims 2 --rule HighLife --save end.rle
  overcompute cubes inputs/cubes.txt --dims 2 --edge wrap --cycles 20 --show
  overcompute cubes inputs/cubes.txt --part 1 --picture run.gif --style cubes

On a terminal:
  overcompute cubes inputs/acorn.rle --watch

Limits:
  An input has at most 256 MiB after unpacking. Its coordinates and run
  lengths go up to 10^18. A run has at most 100,000 dimensions and 10^9
  cycles, and must fit in --max-memory. A rule has at most 256 states and a
  range of 500.";

const METHOD: &str = "How it is computed";
const FILES: &str = "Saving and exporting";
const PICTURES: &str = "Pictures";

/// Solve Conway Cubes, or run any Life pattern, in any number of dimensions
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The puzzle's grid, a printed array, a list of points, or a pattern file: RLE, plaintext,
    /// macrocell, Life 1.05 or 1.06, RLE3, .npy or layered text. Use - or a pipe for stdin
    file: Option<PathBuf>,

    // The help lists the flags with no heading first, and then the headings in this order.
    /// The engine to use. All give the same result
    #[arg(long, help_heading = METHOD, default_value = "auto", value_parser = values::engine(Engine::ALL))]
    engine: Choice<Engine>,
    /// Print the population as an exact formula in the number of dimensions
    #[arg(long, help_heading = METHOD)]
    formula: bool,
    /// Run a .npy that stacks separate worlds along its first axis, and print a population for each. It needs
    /// --edge, and --save keeps the shape
    #[arg(long, help_heading = METHOD, conflicts_with_all = batch::OTHER_FLAGS)]
    batch: bool,

    /// Write the final state: .txt (layered text), .rle, .cells, .rle3 or .npy
    #[arg(long, help_heading = FILES, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the history: .csv for a table, .svg for a chart, .npy for the cells of every cycle as one
    /// array, or - for CSV alone on stdout. Can be repeated
    #[arg(long, help_heading = FILES, value_name = "FILE")]
    export: Vec<PathBuf>,
    /// The number of cycles between rows of --history and --export, and between frames
    ///
    /// They count from the start of the run, and the last cycle is always included. A larger N
    /// makes a run faster, as it stops less often.
    #[arg(long, help_heading = FILES, value_name = "N", value_parser = values::some_cycles)]
    every: Option<u64>,

    #[command(flatten)]
    run: RunFlags,
    /// Print the population after each cycle
    #[arg(long)]
    history: bool,
    /// Print the layers of the last cycle, or of every cycle with --history
    #[arg(long, conflicts_with = "json")]
    show: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Draw the cells, in up to four dimensions: .png for the last cycle, or .gif for the whole run
    #[arg(long, help_heading = PICTURES, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// How --picture draws the cells [default: layers]
    #[arg(long, help_heading = PICTURES, requires = "picture")]
    style: Option<Style>,
    /// Play the run in the terminal. Without --cycles it goes on until q
    ///
    /// Space pauses, and n or Enter takes a step of --every cycles. + and - set the speed, from one
    /// step a second to a million. The arrows or h, j, k and l pan, i and o zoom, and f fits the
    /// pattern and follows it again. [ and ] go through the layers, along the axis that Tab
    /// chooses. Ctrl-Z suspends (not on Windows), and q or Esc quits.
    #[arg(long, help_heading = PICTURES, conflicts_with_all = ["history", "show", "json", "formula"])]
    watch: bool,
    /// The part of the plane to show, draw or watch, ends included and y downwards: -20..20,0..9
    /// [default: the pattern without distant outliers]
    #[arg(long, help_heading = PICTURES, value_name = "X0..X1,Y0..Y1", allow_hyphen_values = true)]
    view: Option<View>,
}

impl Args {
    pub fn run(&self, common: &Common) -> Result {
        if self.batch {
            return batch::run(self, common);
        }
        self.check_flags()?;
        let options = self.run.read_options(common);
        let start = Input::open_or_piped(self.file.as_deref())?.pattern(&options, common)?;
        let has_parts = rule::is_puzzle(&start);
        let dims =
            self.run.dims()?.unwrap_or(if has_parts { vec![3, 4] } else { vec![start.dims()] });
        dims.iter().try_for_each(|&dims| start.automaton.check_dims(dims))?;
        if self.formula && start.automaton.as_rule().is_none() {
            let rule = &start.automaton;
            let problem =
                format!("--formula needs a Life-like rule and no edge, and this is {rule}");
            return Err(Failure::new(problem));
        }
        self.run.rule.note_world(&start.automaton, &dims, common);
        let mut setup = common.cubes_setup(start.setup(self.cycles())?, dims[0]);
        setup.engine = self.engine;
        setup.needs_cells = self.flag_that_needs_cells().is_some();
        setup.needs_formula = self.formula;
        let request = Request {
            input: files::or_stdin(self.file.as_deref()),
            start: &start,
            dims: &dims,
            setup,
            is_endless: self.is_endless(),
            every: self.every,
            view: self.view.clone(),
        };
        self.solve(&request, common)
    }

    /// Runs the request, prints the answers and writes the files.
    fn solve(&self, request: &Request<'_>, common: &Common) -> Result {
        let Request { start, dims, .. } = *request;
        let mut plan = Plan::reading(Some(request.input));
        let watchers = self.watchers(request, &mut plan)?;
        if let Some(flag) = self.flag_that_prints().filter(|_| plan.takes_stdout()) {
            return Err(Failure::usage(format!("{flag} prints to stdout, and a file goes there")));
        }
        if self.watch {
            player::check_terminal()?;
        }
        let draws = self.show || self.watch || self.picture.is_some();
        if draws && dims.iter().any(|&dims| Counted::is_ever_dead(start, dims)) {
            common.note("while the background is alive, the dead cells are the ones drawn");
        }
        if self.history && self.json && start.cycle > 0 {
            let cycle = start.cycle;
            common.note(&format!("the history counts from 0, which is the file's cycle {cycle}"));
        }

        let mut job = Job {
            request,
            history: self.history_step(),
            writes_files: plan.writes_files(),
            fills_terminal: self.watch || (plan.takes_stdout() && terminal::width().is_some()),
            common,
            watchers,
            findings: Findings::default(),
        };
        job.run();
        let mut printed = job.watchers.iter_mut().try_for_each(|watcher| watcher.close(common));
        if !plan.takes_stdout() && !job.findings.answers.is_empty() {
            printed = printed.and(terminal::print(|out| match self.json {
                true => Ok(json::write(out, &job)?),
                false => Ok(job.text(out, &self.run)?),
            }));
        }
        let findings = &mut job.findings;
        match findings.stopped_at {
            Some(cycle) if interrupt::is_requested() => {
                common.note(&format!("stopped by a signal at cycle {cycle}"));
            }
            // Quitting is the normal end of an endless run, so its files get the requested names.
            _ if self.is_endless() => findings.stopped_at = None,
            _ => {}
        }
        findings.failure = findings.failure.take().or(printed.err());
        let committed = job.commit();
        job.findings.failure.map_or(committed, Err)
    }

    /// Creates the watchers in the order that they are called, and refuses any that is sure to fail.
    fn watchers<'a>(&self, request: &'a Request<'a>, plan: &mut Plan) -> Result<Watchers<'a>> {
        let dims = request.dims;
        let only = |flag: &str| match dims {
            [dims] => Ok(*dims),
            _ => Err(Failure::usage(format!(
                "{flag} needs a single run: choose one with --part or --dims"
            ))),
        };
        if self.exports_array() {
            only("--export to .npy")?;
        }
        let mut watchers = export::all(&self.export, request, plan)?;
        if self.show {
            let every = self.every.or(self.history_step());
            watchers.push(Box::new(Show::new(dims.len(), every, self.view.clone())));
        }
        if let Some(path) = &self.save {
            watchers.push(Box::new(Save::new(path, request, only("--save")?, plan)?));
        }
        // A GIF is slow to draw, so it comes last: a stopped run saves its other files first.
        if let Some(path) = &self.picture {
            only("--picture")?;
            let (target, style) = (plan.add("--picture", path)?, self.style.unwrap_or_default());
            watchers.push(Box::new(Picture::new(request, target, picture::is_gif(path)?, style)?));
        }
        // The player comes first, to restore the terminal before any slow work on the last cycle.
        if self.watch {
            only("--watch")?;
            watchers.insert(0, Box::new(player::start(request, plan.writes_files())?));
        }
        Ok(watchers)
    }

    /// Whether the run is watched for as long as the user likes.
    fn is_endless(&self) -> bool {
        self.watch && self.run.cycles.is_none()
    }

    fn cycles(&self) -> u64 {
        self.run.cycles.unwrap_or(if self.watch { MAX_CYCLES } else { PUZZLE_CYCLES })
    }

    fn exports_array(&self) -> bool {
        self.export.iter().any(|path| files::extension(path) == "npy")
    }

    /// The cycles between the rows of `--history`, if it is given.
    fn history_step(&self) -> Option<u64> {
        self.history.then_some(self.every.unwrap_or(1))
    }

    /// Refuses flags that are wrong for any input, before waiting to read one.
    fn check_flags(&self) -> Result {
        self.save.as_deref().map(Save::format).transpose()?;
        self.export.iter().try_for_each(|path| export::check_name(path))?;
        let is_gif = self.picture.as_deref().map(picture::is_gif).transpose()? == Some(true);
        let has_steps =
            self.history || self.show || self.watch || is_gif || !self.export.is_empty();
        let problem = match (self.engine, self.flag_that_needs_cells()) {
            (Some(engine), Some(flag)) if !engine.has_cells() => {
                &format!("{flag} needs cells, and --engine {engine} only counts them")
            }
            (_, Some(flag)) if self.formula => {
                &format!("{flag} needs cells, and --formula only counts them")
            }
            (Some(engine), _) if self.formula && !engine.has_formula() => {
                &format!("--engine {engine} gives no --formula: leave the engine to auto")
            }
            _ if self.is_endless() && is_gif => "a .gif of --watch needs an end: give --cycles",
            _ if self.every.is_some() && !has_steps => {
                "--every applies to --history, --export, --show, --watch or a .gif: give one of them"
            }
            _ if self.view.is_some() && !self.show && !self.watch && self.picture.is_none() => {
                "--view applies to --show, --picture or --watch: give one of them"
            }
            _ => return Ok(()),
        };
        Err(Failure::usage(problem))
    }

    fn flag_that_prints(&self) -> Option<&'static str> {
        first_given([
            ("--json", self.json),
            ("--history", self.history),
            ("--formula", self.formula),
            ("--show", self.show),
            ("--watch", self.watch),
        ])
    }

    fn flag_that_needs_cells(&self) -> Option<&'static str> {
        first_given([
            ("--save", self.save.is_some()),
            ("--export to .npy", self.exports_array()),
            ("--picture", self.picture.is_some()),
            ("--show", self.show),
            ("--watch", self.watch),
        ])
    }
}

fn first_given<const N: usize>(flags: [(&'static str, bool); N]) -> Option<&'static str> {
    flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
}
