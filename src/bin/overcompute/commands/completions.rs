//! `overcompute completions` and `overcompute man`, both made from the definitions of the flags.

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;
use crate::cli::{Failure, Result, terminal};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  overcompute completions bash > overcompute.bash")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(&self) -> Result {
        // The generator panics on a failed write, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut <Cli>::command(), "overcompute", &mut script);
        terminal::print_bytes(&script)
    }
}

/// Print a manual page
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  overcompute man > overcompute.1\n  overcompute man cubes > overcompute-cubes.1"
)]
pub struct ManArgs {
    /// The subcommand whose page to print [default: the main page]
    subcommand: Vec<String>,
}

impl ManArgs {
    pub fn run(&self) -> Result {
        let mut cli = <Cli>::command().disable_help_subcommand(true);
        cli.build();
        let page = self.subcommand.iter().try_fold(&cli, |command, name| {
            let unknown = || Failure::usage(format!("there is no subcommand '{name}'"));
            command.find_subcommand(name).ok_or_else(unknown)
        })?;
        let source = concat!("overcompute ", env!("CARGO_PKG_VERSION"));
        terminal::print(|out| Ok(Man::new(page.clone()).source(source).render(out)?))
    }
}
