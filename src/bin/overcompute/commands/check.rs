//! `overcompute check`. Nothing that it prints depends on the right answer but the verdict.

use std::cmp::Ordering;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use overcompute::{BigUint, bingo, cubes};

use crate::cli::files::Input;
use crate::cli::terminal::{self, BOLD};
use crate::cli::{Common, Failure, Result, prose, values};
use crate::teach::mistakes::{self, Diagnosis, diagnose};

const AFTER_HELP: &str = "\
Examples:
  overcompute check cubes inputs/cubes-example.txt --part 1 --answer 112
  overcompute check bingo inputs/bingo-example.txt --part 2 --answer 1924

Exit status:
  0 right; 1 too high, too low or bad input; 2 bad usage.";

/// The cycles in either part of the cubes puzzle.
const CYCLES: u64 = 6;

/// Judge your answer without giving the right one away, and name the mistake behind it
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge a population after six cycles: part 1 is three dimensions, and part 2 is four
    #[command(after_help = AFTER_HELP)]
    Cubes(Claim),
    /// Judge a score: part 1 is the first board to win, and part 2 the last
    #[command(after_help = AFTER_HELP)]
    Bingo {
        #[command(flatten)]
        claim: Claim,
        /// A board's rows and columns, as in 3x9 [default: square, as wide as the first row]
        #[arg(long, value_name = "RxC", value_parser = values::board)]
        board: Option<(usize, usize)>,
    },
}

#[derive(clap::Args)]
struct Claim {
    /// Your puzzle input. Use - or a pipe for stdin
    file: Option<PathBuf>,
    /// The part that you solved
    #[arg(long, value_parser = values::part())]
    part: usize,
    /// What your program printed
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = answer)]
    answer: BigUint,
}

/// How an answer compares with the right one, and why that may be.
type Verdict = (Ordering, Diagnosis);

impl Args {
    pub fn run(&self, common: &Common) -> Result<ExitCode> {
        let (order, diagnosis) = match &self.command {
            Command::Cubes(claim) => claim.cubes(common)?,
            Command::Bingo { claim, board } => claim.bingo(*board, common)?,
        };
        if !diagnosis.skipped.is_empty() {
            let names = diagnosis.skipped.join("; ");
            common.note(&format!("the input is too large to try these mistakes on: {names}"));
        }
        terminal::print(|out| Ok(report(out, order, &diagnosis)?))?;
        Ok(if order.is_eq() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Claim {
    fn cubes(&self, common: &Common) -> Result<Verdict> {
        let input = Input::open_or_piped(self.file.as_deref())?;
        let file = input.pattern(&common.pattern_options(), common)?;
        let Some(rule) = file.automaton.as_rule() else {
            let (name, rule) = (&input.name, &file.automaton);
            return Err(Failure::Failed {
                message: format!(
                    "{name}: check is for the puzzle, which has a Life-like rule and no edge, and this is {rule}"
                ),
                help: Some("`overcompute cubes` runs it, and prints the answer".into()),
            });
        };
        let setup = common.cubes_setup(self.part + 2, CYCLES, &file)?;
        let right = cubes::solve(&file.pattern, &setup)?;
        let puzzle =
            mistakes::cubes::Puzzle { start: file.pattern, frame: file.frame, setup, rule };
        Ok(self.judge(&right, mistakes::cubes::ALL, &puzzle))
    }

    fn bingo(&self, board: Option<(usize, usize)>, common: &Common) -> Result<Verdict> {
        let game = Input::open_or_piped(self.file.as_deref())?.game(board, common)?;
        let setup = common.bingo_setup();
        let outcome = bingo::solve(&game, &setup)?;
        let (part, max_memory) = (self.part, setup.max_memory);
        let puzzle = mistakes::bingo::Puzzle { game, outcome, part, max_memory };
        Ok(self.judge(&puzzle.win().score().into(), mistakes::bingo::ALL, &puzzle))
    }

    fn judge<P>(&self, right: &BigUint, known: &[mistakes::Mistake<P>], puzzle: &P) -> Verdict {
        match self.answer.cmp(right) {
            Ordering::Equal => (Ordering::Equal, Diagnosis::default()),
            order => (order, diagnose(known, puzzle, &self.answer)),
        }
    }
}

fn report(out: &mut dyn Write, order: Ordering, diagnosis: &Diagnosis) -> io::Result<()> {
    let verdict = match order {
        Ordering::Equal => return writeln!(out, "{BOLD}Right.{BOLD:#}"),
        Ordering::Greater => "Too high.",
        Ordering::Less => "Too low.",
    };
    let finding = match diagnosis.matching.len() {
        0 if diagnosis.skipped.is_empty() => "No known mistake gives",
        0 => "No mistake that was tried gives",
        1 => "A known mistake gives",
        _ => "Each of these known mistakes gives",
    };
    writeln!(out, "{BOLD}{verdict}{BOLD:#} {finding} that number on this input.")?;
    diagnosis.matching.iter().try_for_each(|(name, confirm)| {
        writeln!(out, "\nMistake: {BOLD}{name}{BOLD:#}.")?;
        prose::write(out, "Confirm: ", confirm)
    })
}

fn answer(text: &str) -> Result<BigUint, &'static str> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let text = text.trim();
    if text.strip_prefix('-').is_some_and(is_number) {
        return Err("an answer is never negative: look for an overflow, or a -1 that marks a cell");
    }
    match text.parse() {
        Ok(answer) if is_number(text) => Ok(answer),
        _ => Err("expected a whole number in digits alone, with no separators"),
    }
}
