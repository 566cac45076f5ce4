//! A file or folder for each subcommand, and the parser that chooses among them.

mod bingo;
mod check;
pub mod cubes;
mod fate;
mod generate;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::terminal::{self, printable};
use crate::cli::{Common, Failure, Result};
use crate::compare;
use crate::teach::explain;

const AFTER_HELP: &str = "\
Examples:
  overcompute cubes inputs/cubes-example.txt
  overcompute bingo inputs/bingo-example.txt
  overcompute check cubes inputs/cubes-example.txt --part 1 --answer 101
  overcompute compare cubes
  overcompute explain bingo
  overcompute cubes inputs/acorn.rle --cycles 1000
  overcompute fate inputs/acorn.rle

Limits:
  An input has at most 256 MiB after unpacking. Its coordinates and run
  lengths go up to 10^18. A run has at most 100,000 dimensions and 10^9
  cycles, and must fit in --max-memory.

Exit status:
  0 done, or stdout was closed early; 1 bad input, a limit or a failed check;
  2 bad usage; 130 or 143 stopped by Ctrl-C or SIGTERM.";

/// Conway Cubes (Life in any number of dimensions) and bingo, on dense arrays
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli<C: Subcommand = Command> {
    #[command(subcommand)]
    command: C,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    #[command(alias = "life")]
    Cubes(cubes::Args),
    Bingo(bingo::Args),
    #[command(subcommand, alias = "verify")]
    Check(check::Command),
    #[command(subcommand, alias = "bench")]
    Compare(Box<compare::Command>),
    #[command(subcommand)]
    Explain(explain::Command),
    #[command(alias = "random")]
    Generate(generate::Args),
    Fate(fate::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  overcompute completions bash > overcompute.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print a manual page
    #[command(
        after_help = "Examples:\n  overcompute man > overcompute.1\n  overcompute man cubes > overcompute-cubes.1"
    )]
    Man {
        /// The subcommand whose page to print [default: the main page]
        subcommand: Vec<String>,
    },
}

// Defining the flags of every subcommand takes longer than solving a puzzle does. So a command line is
// first tried on these two alone, and only the one that it names is defined.
#[derive(Subcommand)]
#[command(defer = true)]
enum Puzzle {
    Cubes(Box<cubes::Args>),
    Bingo(bingo::Args),
}

fn parse() -> clap::error::Result<Cli> {
    let Ok(Cli { command, common }) = Cli::<Puzzle>::try_parse() else { return Cli::try_parse() };
    let command = match command {
        Puzzle::Cubes(args) => Command::Cubes(*args),
        Puzzle::Bingo(args) => Command::Bingo(args),
    };
    Ok(Cli { command, common })
}

/// Parses the command line, runs the subcommand, and reports any failure.
pub fn run() -> ExitCode {
    let outcome = match parse() {
        Ok(cli) => dispatch(cli),
        Err(error) if error.use_stderr() => {
            // clap quotes a bad argument without escaping it, so parse again with printable ones.
            let again = <Cli>::command().try_get_matches_from(printable_arguments()).err();
            return report_usage(&again.unwrap_or(clap::Error::new(error.kind())));
        }
        // To the parser, --help and --version are errors too.
        Err(text) => terminal::print(|out| Ok(write!(out, "{}", text.render().ansi())?))
            .map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|failure| match failure {
        Failure::Usage(message) => {
            report_usage(&invoked().error(ErrorKind::ArgumentConflict, printable(&message)))
        }
        failure => failure.report(),
    })
}

fn dispatch(Cli { command, common }: Cli) -> Result<ExitCode> {
    common.follow_environment();
    match command {
        Command::Cubes(args) => args.run(&common)?,
        Command::Fate(args) => return args.run(&common),
        Command::Bingo(args) => args.run(&common)?,
        Command::Compare(args) => args.run(&common)?,
        Command::Explain(args) => args.run(&common)?,
        Command::Check(args) => return args.run(&common),
        Command::Generate(args) => args.run(&common)?,
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut <Cli>::command(), "overcompute", &mut script);
            terminal::print_bytes(&script)?;
        }
        Command::Man { subcommand } => print_manual(&subcommand)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn print_manual(subcommand: &[String]) -> Result {
    let mut cli = <Cli>::command().disable_help_subcommand(true);
    cli.build();
    let page = subcommand.iter().try_fold(&cli, |command, name| {
        let unknown = || Failure::usage(format!("there is no subcommand '{name}'"));
        command.find_subcommand(name).ok_or_else(unknown)
    })?;
    let source = concat!("overcompute ", env!("CARGO_PKG_VERSION"));
    terminal::print(|out| Ok(clap_mangen::Man::new(page.clone()).source(source).render(out)?))
}

fn report_usage(error: &clap::Error) -> ExitCode {
    terminal::tell_styled(error.render().ansi().to_string().trim_end());
    ExitCode::from(2)
}

fn printable_arguments() -> impl Iterator<Item = String> {
    std::env::args_os().map(|argument| printable(&argument.to_string_lossy()))
}

/// The innermost subcommand that the command line names.
fn invoked() -> clap::Command {
    let mut cli = <Cli>::command();
    cli.build();
    printable_arguments()
        .skip(1)
        .fold(cli, |it, name| it.find_subcommand(name).cloned().unwrap_or(it))
}
