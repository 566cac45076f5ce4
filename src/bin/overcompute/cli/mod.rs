//! The command line: one file for each subcommand, and everything that prints or draws.

mod bingo;
mod check;
mod compare;
mod completions;
mod cubes;
mod explain;
mod failure;
mod fate;
mod files;
mod generate;
mod hints;
mod json;
mod output;
mod picture;
mod player;
mod progress;
mod prose;
mod rule;
mod show;
mod svg;
mod table;
mod terminal;
mod values;
mod view;

use std::process::ExitCode;
use std::sync::OnceLock;
use std::thread;

use clap::{Args, Parser, Subcommand};
use overcompute::cubes::AutomatonFile;
use overcompute::limits;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use self::failure::Failure;

type Result<T = (), E = Failure> = std::result::Result<T, E>;

const AFTER_HELP: &str = "\
Examples:
  overcompute cubes inputs/cubes-example.txt
  overcompute bingo inputs/bingo-example.txt
  overcompute cubes inputs/acorn.rle --cycles 1000
  overcompute fate inputs/acorn.rle

Limits:
  An input has at most 256 MiB after unpacking. Its coordinates and run
  lengths go up to 10^18. A run has at most 100,000 dimensions and 10^9
  cycles, and must fit in --max-memory.

Exit status:
  0 done; 1 bad input, a limit or a failed check; 2 bad usage;
  130 or 143 stopped by Ctrl-C or SIGTERM.";

/// Conway Cubes (Life in any number of dimensions) and bingo, on dense arrays
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Cubes(cubes::Args),
    Fate(fate::Args),
    Bingo(bingo::Args),
    Compare(Box<compare::Args>),
    Explain(explain::Args),
    Check(check::Args),
    Generate(generate::Args),
    Completions(completions::Args),
    Man(completions::ManArgs),
}

/// The flags that every subcommand takes.
#[derive(Args)]
#[command(next_help_heading = "Common options")]
struct Common {
    /// The most threads to use [default: RAYON_NUM_THREADS, or one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = values::count)]
    threads: Option<usize>,
    /// Refuse a job whose cells need more memory, such as 512M or 4GiB. The bytes of files are not counted [default: half of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = values::bytes)]
    max_memory: Option<u64>,
    /// Print no notes and no progress
    #[arg(long, short, global = true, conflicts_with = "verbose")]
    quiet: bool,
    /// Say which engine ran, why and how fast. In `compare`, print the table of each point of a sweep
    #[arg(long, short, global = true)]
    verbose: bool,
}

impl Common {
    fn max_memory(&self) -> u64 {
        self.max_memory.unwrap_or_else(limits::default_max_memory)
    }

    fn pattern_options(&self) -> overcompute::cubes::ReadOptions {
        let mut options = overcompute::cubes::ReadOptions::new();
        options.max_memory = self.max_memory();
        options
    }

    fn game_options(&self, board: Option<(usize, usize)>) -> overcompute::bingo::ReadOptions {
        let mut options = overcompute::bingo::ReadOptions::new();
        (options.board, options.max_memory) = (board, self.max_memory());
        options
    }

    fn cubes_setup(
        &self,
        dims: usize,
        cycles: u64,
        start: &AutomatonFile,
    ) -> overcompute::cubes::Setup {
        let mut setup = overcompute::cubes::Setup::new(dims, cycles);
        match start.automaton.as_rule() {
            Some(rule) => setup.rule = rule,
            None => setup.automaton = Some(start.automaton.clone()),
        }
        (setup.first_cycle, setup.max_memory) = (start.cycle, self.max_memory());
        // To the library, 0 threads is all of them.
        setup.threads = self.threads.unwrap_or(0);
        setup
    }

    fn bingo_setup(&self) -> overcompute::bingo::Setup {
        let mut setup = overcompute::bingo::Setup::new();
        setup.max_memory = self.max_memory();
        setup
    }

    /// Starts the threads, with this one among them. The library would start its own pool when it
    /// needed one, but each cycle would then have to wake a worker and be woken by it.
    fn start_threads(&self) {
        static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
        POOL.get_or_init(|| {
            let cores = thread::available_parallelism().ok()?.get();
            // Given 0, rayon follows RAYON_NUM_THREADS, or else takes every core.
            let threads = self.threads.map_or(0, |most| most.min(cores));
            ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build().ok()
        });
    }

    /// The library passes over a vector level that it cannot use, and has no way to say so.
    fn note_unused_vector_level(&self) {
        let Some(asked) = std::env::var_os("OVERCOMPUTE_SIMD") else { return };
        let used = overcompute::simd_level();
        if !asked.is_empty() && !asked.eq_ignore_ascii_case(used) {
            self.note(&format!(
                "OVERCOMPUTE_SIMD={asked:?} is no vector level of this processor, so {used} is used"
            ));
        }
    }

    /// Tells the user something on stderr, unless `--quiet`.
    fn note(&self, text: &str) {
        if !self.quiet {
            terminal::tell(terminal::NOTE, "note", text);
        }
    }

    /// The same, only with `--verbose`.
    fn detail(&self, text: &str) {
        if self.verbose {
            self.note(text);
        }
    }
}

/// Parses the command line and runs it.
pub fn run() -> Result<ExitCode> {
    let Cli { command, common } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Err(error.into()),
        // To the parser, --help and --version are errors too.
        Err(text) => {
            terminal::print(|out| Ok(write!(out, "{}", text.render().ansi())?))?;
            return Ok(ExitCode::SUCCESS);
        }
    };
    common.note_unused_vector_level();
    match command {
        Command::Cubes(args) => args.run(&common)?,
        Command::Fate(args) => return args.run(&common),
        Command::Bingo(args) => args.run(&common)?,
        Command::Compare(args) => args.run(&common)?,
        Command::Explain(args) => args.run(&common)?,
        Command::Check(args) => return args.run(&common),
        Command::Generate(args) => args.run(&common)?,
        Command::Completions(args) => args.run()?,
        Command::Man(args) => args.run()?,
    }
    Ok(ExitCode::SUCCESS)
}
