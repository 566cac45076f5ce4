//! `overcompute check`. It never prints the answer to the user's file.

mod answer;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, Subcommand};
use overcompute::BigUint;
use overcompute::cubes::{Format, Rule};

use self::report::Report;
use crate::cli::files::Input;
use crate::cli::output::{self, Plan, Target};
use crate::cli::run_flags::PUZZLE_CYCLES;
use crate::cli::terminal::BOLD;
use crate::cli::{Common, Failure, Result, prose, values};
use crate::interrupt;
use crate::teach::mistakes::{Mistake, bingo, cubes};
use crate::teach::solver::program::Program;
use crate::teach::solver::reads::FixedPath;
use crate::teach::solver::{Puzzle, Runner, Verdict, investigate};

const AFTER_HELP: &str = "\
Your program:
  If it opens a fixed path, name that with --reads. If it takes a file's name,
  write {} in its place. Otherwise it gets each input on stdin.
  It may print one part or both, among other words.

Examples:
  overcompute check cubes --run 'python3 solve.py' --reads input.txt
  overcompute check cubes --run 'python3 solve.py {}' --save small.txt
  overcompute check bingo inputs/bingo.txt --run ./solve --part 2
  overcompute check cubes inputs/cubes-example.txt --part 1 --answer 112

Exit status:
  0 right; 1 wrong, unclear, a program that failed, or bad input; 2 bad usage.";

/// Find a small input on which your program is wrong, or judge one answer
#[derive(Subcommand)]
#[command(after_help = AFTER_HELP)]
pub enum Command {
    /// Judge a population after six cycles: part 1 is three dimensions, and part 2 is four
    #[command(after_help = AFTER_HELP)]
    Cubes(Claim),
    /// Judge a score: part 1 is the first board to win, and part 2 the last
    #[command(after_help = AFTER_HELP)]
    Bingo {
        #[command(flatten)]
        claim: Claim,
        /// With --answer, a board's rows and columns, as in 3x9 [default: square, as wide as the first row]
        #[arg(long, value_name = "RxC", value_parser = values::board, conflicts_with = "run")]
        board: Option<(usize, usize)>,
    },
}

#[derive(clap::Args)]
#[command(group(ArgGroup::new("subject").args(["run", "answer"]).required(true)))]
pub struct Claim {
    /// Your puzzle input, or - for stdin. Its answer is never shown. Optional with --run
    file: Option<PathBuf>,
    /// The shell command that runs your program. {} stands for an input file; without it, the input comes on stdin
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// The fixed path that your program reads. Your own file is renamed aside, and put back at the end
    #[arg(long, value_name = "PATH", conflicts_with = "answer")]
    reads: Option<PathBuf>,
    /// The answer is the first number after this text. Given twice, it names part 1 and then part 2
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new(), conflicts_with = "answer")]
    after: Vec<String>,
    /// Write the small input on which your program is wrong
    #[arg(long, value_name = "FILE", conflicts_with = "answer")]
    save: Option<PathBuf>,
    /// What your program printed for FILE, to learn whether it is right, too high or too low
    #[arg(long, value_name = "N", requires = "part", allow_negative_numbers = true, value_parser = answer::parse)]
    answer: Option<BigUint>,
    /// The part to judge [default with --run: those that your program prints]
    #[arg(long, value_parser = values::part())]
    part: Option<usize>,
    /// The time limit for one run of your program, such as 500ms, 10s or 2min
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = values::time, conflicts_with = "answer")]
    timeout: Duration,
    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,
}

impl Command {
    pub fn run(&self, common: &Common) -> Result<ExitCode> {
        let is_right = match self {
            Self::Cubes(claim) => claim.judge(|input| claim.cubes(input, common), common)?,
            Self::Bingo { claim, board } => {
                let (part, setup) = (claim.part.unwrap_or(1), common.bingo_setup());
                let read = |input: &Input| {
                    Ok(bingo::Puzzle::new(input.game(*board, common)?, part, &setup)?)
                };
                claim.judge(read, common)?
            }
        };
        Ok(if is_right { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Claim {
    /// Prints the verdict on the answer or the program, and returns whether that is right.
    fn judge<P: Puzzle>(
        &self,
        read: impl Fn(&Input) -> Result<P>,
        common: &Common,
    ) -> Result<bool> {
        if self.after.len() > 2 {
            return Err(Failure::usage("--after can be given at most twice, once for each part"));
        }
        // This comes first, or else FILE could be an input that a killed check has left behind.
        self.reads.iter().chain(&self.file).try_for_each(|it| FixedPath::recover(it, common))?;
        if let (Some(answer), Some(part)) = (&self.answer, self.part) {
            let puzzle = read(&Input::open_or_piped(self.file.as_deref())?)?;
            return answer::judge(&puzzle, part, answer, self.json, common);
        }
        let command = self.run.as_deref().expect("the parser asks for --run or --answer");
        let input = self.file.as_deref().map(Input::open).transpose()?;
        let file =
            input.map(|input| read(&input).map(|it| (it, input.bytes.into()))).transpose()?;
        let (asked, target) = (self.part.map(|part| part - 1), self.target()?);

        // Defer signals until the program has been killed, and the user's file is back in its place.
        interrupt::listen_for_hangup();
        let report = interrupt::shielded(|| -> Result<_> {
            let program = Program::new(command, self.reads.as_deref(), self.timeout)?;
            let mut runner = Runner::new(program, file, &self.after, common)?;
            Ok(Report::new(investigate(&mut runner, asked)?, &runner, self))
        })?;
        output::commit(target.zip(report.input()).map(|(target, input)| target.holding(input)))?;
        report.print()?;
        Ok(matches!(report.finding.verdict, Verdict::Right))
    }

    /// The place that `--save` names, if it is none of the user's inputs.
    fn target(&self) -> Result<Option<Target>> {
        let Some(path) = &self.save else { return Ok(None) };
        Plan::reading(self.reads.as_deref()).add("--save", path)?;
        let target = Plan::reading(self.file.as_deref()).add("--save", path)?;
        if target.is_stdout() {
            return Err(Failure::usage("--save needs a file, as the report goes to stdout"));
        }
        Ok(Some(target))
    }

    fn cubes(&self, input: &Input, common: &Common) -> Result<cubes::Puzzle> {
        let file = input.pattern(&common.pattern_options(), common)?;
        let refusal = |reason: String| Failure::Failed {
            message: format!("{}: check is for the puzzle, {reason}", input.name),
            help: Some("`overcompute cubes` runs it, and prints the answer".into()),
        };
        let Some(rule) = file.automaton.as_rule() else {
            let rule = &file.automaton;
            return Err(refusal(format!(
                "which has a Life-like rule and no edge, and this is {rule}"
            )));
        };
        if self.run.is_some() && (file.format != Format::Grid || rule != Rule::LIFE) {
            return Err(refusal(
                "and your program is given this file, so it must be a plain grid".into(),
            ));
        }
        let setup = common.cubes_setup(self.part.unwrap_or(1) + 2, PUZZLE_CYCLES, &file)?;
        Ok(cubes::Puzzle::new(file.pattern, file.frame, setup, rule)?)
    }
}

/// Names a mistake under a `title`, and says how to confirm it.
fn write_mistake<P>(out: &mut dyn Write, title: &str, mistake: &Mistake<P>) -> io::Result<()> {
    writeln!(out, "\n{title}: {BOLD}{}{BOLD:#}.", mistake.name)?;
    prose::write(out, "Confirm: ", mistake.confirm)
}
