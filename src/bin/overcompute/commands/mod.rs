//! A file or folder for each subcommand, and the parser that chooses among them.

mod bingo;
mod check;
mod completions;
pub mod cubes;
mod fate;
mod generate;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use crate::cli::terminal::{self, printable};
use crate::cli::{Common, Failure, Result, prose};
use crate::compare;
use crate::teach::explain;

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
    #[command(alias = "life")]
    Cubes(cubes::Args),
    Fate(fate::Args),
    Bingo(bingo::Args),
    #[command(alias = "bench")]
    Compare(Box<compare::Args>),
    Explain(explain::Args),
    #[command(alias = "verify")]
    Check(check::Args),
    #[command(alias = "random")]
    Generate(generate::Args),
    Completions(completions::Args),
    Man(completions::ManArgs),
}

/// Parses the command line, runs it, and tells of any failure.
pub fn run() -> ExitCode {
    dispatch().unwrap_or_else(|failure| failure.report(Cli::command))
}

fn dispatch() -> Result<ExitCode> {
    let Cli { command, common } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Err(unparsed(&error)),
        // To the parser, --help and --version are errors too.
        Err(text) => {
            terminal::print(|out| Ok(write!(out, "{}", text.render().ansi())?))?;
            return Ok(ExitCode::SUCCESS);
        }
    };
    common.follow_environment();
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

/// A command line that was refused. The parser quotes the argument at fault as it stands, so the
/// error comes from parsing again, with each argument made printable.
fn unparsed(error: &clap::Error) -> Failure {
    let arguments = std::env::args_os().map(|argument| printable(&argument.to_string_lossy()));
    let (arguments, cli) = (Vec::from_iter(arguments), Cli::command());
    let Err(mut again) = cli.clone().try_get_matches_from(&arguments) else {
        return Failure::Unparsed(clap::Error::new(error.kind()));
    };
    let is_stray =
        matches!(again.kind(), ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument);
    if is_stray
        && again.get(ContextKind::SuggestedSubcommand).is_none()
        && let Some(tip) = missing_subcommand(&cli, &arguments[1..])
    {
        again.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    Failure::Unparsed(again)
}

/// A tip for `arguments` that have a file or a flag where a subcommand belongs, if they do.
fn missing_subcommand(cli: &clap::Command, arguments: &[String]) -> Option<String> {
    let (mut command, mut typed) = (cli, cli.get_name().to_owned());
    for argument in arguments {
        if let Some(inner) = command.find_subcommand(argument) {
            (command, typed) = (inner, format!("{typed} {argument}"));
        }
    }
    let names = Vec::from_iter(command.get_subcommands().map(clap::Command::get_name));
    let (first, all) = (names.first()?, prose::join(&names, ", "));
    Some(format!("a subcommand comes first, as in `{typed} {first} ...`. They are {all}"))
}
