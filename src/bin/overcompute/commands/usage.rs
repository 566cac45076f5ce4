//! Reports an invalid command line, in clap's own style.

use std::process::ExitCode;

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::cli::prose;
use crate::cli::terminal::{self, printable};

/// Reports a command line that `cli` refused with `error`. clap quotes the bad argument without
/// escaping it, so this parses again with printable arguments and reports that error.
pub fn report_unparsed(cli: Command, error: &clap::Error) -> ExitCode {
    let Err(mut again) = cli.clone().try_get_matches_from(printable_arguments()) else {
        return report(&clap::Error::new(error.kind()));
    };
    let command = invoked(cli);
    let names = Vec::from_iter(command.get_subcommands().map(Command::get_name));
    if matches!(again.kind(), ErrorKind::InvalidSubcommand | ErrorKind::UnknownArgument)
        && again.get(ContextKind::SuggestedSubcommand).is_none()
        && let Some(first) = names.first()
    {
        let (typed, all) =
            (command.get_bin_name().unwrap_or("overcompute"), prose::join(&names, ", "));
        let tip = format!("a subcommand comes first, as in `{typed} {first} ...`. They are {all}");
        again.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    report(&again)
}

/// Reports flags that were parsed, but cannot be used together.
pub fn report_conflict(cli: Command, message: &str) -> ExitCode {
    report(&invoked(cli).error(ErrorKind::ArgumentConflict, printable(message)))
}

fn report(error: &clap::Error) -> ExitCode {
    terminal::tell_styled(error.render().ansi().to_string().trim_end());
    ExitCode::from(2)
}

fn printable_arguments() -> impl Iterator<Item = String> {
    std::env::args_os().map(|argument| printable(&argument.to_string_lossy()))
}

/// The innermost subcommand that the command line names, or else `cli` itself.
fn invoked(mut cli: Command) -> Command {
    cli.build();
    let mut command = &cli;
    for argument in printable_arguments().skip(1) {
        command = command.find_subcommand(argument).unwrap_or(command);
    }
    command.clone()
}
