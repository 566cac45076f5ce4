//! `overcompute check`. It never prints the answer to the user's file.

mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, Subcommand};
use overcompute::BigUint;
use overcompute::cubes::{Format, Rule};
use serde_json::json;

use self::report::Report;
use crate::cli::files::Input;
use crate::cli::output::{self, Plan, Target};
use crate::cli::rule::PUZZLE_CYCLES;
use crate::cli::terminal::{self, BOLD};
use crate::cli::{Common, Failure, Result, json, prose, values};
use crate::interrupt;
use crate::teach::mistakes::{Mistake, bingo, cubes, diagnose};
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
    #[arg(long, value_name = "N", requires = "part", allow_negative_numbers = true, value_parser = answer)]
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
        if let Some(answer) = &self.answer {
            let puzzle = read(&Input::open_or_piped(self.file.as_deref())?)?;
            return self.compare(&puzzle, answer, common);
        }
        let command = self.run.as_deref().expect("the parser asks for --run or --answer");
        let input = self.file.as_deref().map(Input::open).transpose()?;
        let file = input.map(|input| read(&input).map(|it| (it, input.bytes))).transpose()?;
        let (asked, target) = (self.part.map(|part| part - 1), self.target()?);

        #[cfg(unix)]
        interrupt::listen_for_hangup();
        // Defer signals until the program has been killed, and the user's file is back in its place.
        let (is_right, input, text) = interrupt::shielded(|| -> Result<_> {
            let program = Program::new(command, self.reads.as_deref(), self.timeout)?;
            let mut runner = Runner::new(program, file, &self.after, common)?;
            let verdict = investigate(&mut runner, asked)?;
            let report = Report { verdict, runner: &runner, claim: self };
            let is_right = matches!(report.verdict, Verdict::Right);
            Ok((is_right, report.input().map(Vec::from), report.text()?))
        })?;
        output::commit(target.zip(input).map(|(target, input)| target.holding(input)))?;
        terminal::print(|out| Ok(out.write_all(&text)?)).map(|()| is_right)
    }

    /// Prints how `answer` compares with the right one, and returns whether they are equal.
    fn compare(&self, puzzle: &impl Puzzle, answer: &BigUint, common: &Common) -> Result<bool> {
        let (part, order) = (self.part, answer.cmp(&puzzle.answers()[0].into()));
        let (is_right, direction) = (order.is_eq(), if order.is_gt() { "high" } else { "low" });
        let number = answer.try_into().unwrap_or(u128::MAX);
        let matching = if is_right { Vec::new() } else { diagnose(puzzle, number, common) };
        terminal::print(|out| {
            match (self.json, is_right) {
                (true, true) => json::write(out, &json!({"verdict": "right", "part": part}))?,
                (true, false) => {
                    let names = Vec::from_iter(matching.iter().map(|mistake| mistake.name));
                    let object = json!({"verdict": "wrong", "part": part, "got": answer.to_string(),
                    "too": direction, "possible_mistakes": names});
                    json::write(out, &object)?;
                }
                (false, true) => writeln!(out, "{BOLD}Right.{BOLD:#}")?,
                (false, false) => {
                    let finding = match matching.len() {
                        0 => "That number points to no known mistake.",
                        _ => "A known mistake gives that number, though that may be chance.",
                    };
                    writeln!(out, "{BOLD}Too {direction}.{BOLD:#} {finding}")?;
                    for mistake in &matching {
                        write_mistake(out, "Possible mistake", mistake)?;
                    }
                    let advice = "To find the bug, check the program itself: see --run and --reads";
                    writeln!(out, "\n{advice}")?;
                }
            }
            Ok(())
        })?;
        Ok(is_right)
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
        let refusal = |reason: &str| {
            let message = format!("{}: check is for the puzzle, {reason}", input.name);
            Err(Failure::with_help(message, "`overcompute cubes` runs it, and prints the answer"))
        };
        let Some(rule) = file.automaton.as_rule() else {
            let rule = &file.automaton;
            return refusal(&format!("which has a Life-like rule and no edge, and this is {rule}"));
        };
        if self.run.is_some() && (file.format != Format::Grid || rule != Rule::LIFE) {
            return refusal("and your program is given this file, so it must be a plain grid");
        }
        let setup = common.cubes_setup(file.setup(PUZZLE_CYCLES)?, self.part.unwrap_or(1) + 2);
        Ok(cubes::Puzzle::new(file.pattern, file.frame, setup, rule)?)
    }
}

/// Names a mistake under a `title`, and says how to confirm it.
fn write_mistake<P>(out: &mut dyn Write, title: &str, mistake: &Mistake<P>) -> io::Result<()> {
    writeln!(out, "\n{title}: {BOLD}{}{BOLD:#}.", mistake.name)?;
    prose::write(out, "Confirm: ", mistake.confirm)
}

fn answer(text: &str) -> Result<BigUint, &'static str> {
    if text.trim().strip_prefix('-').is_some_and(values::is_digits) {
        return Err("an answer is never negative: look for an overflow, or a -1 that marks a cell");
    }
    let answer = text.trim().parse().ok().filter(|_| values::is_digits(text.trim()));
    answer.ok_or("expected a whole number in digits alone, with no separators")
}
