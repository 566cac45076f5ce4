//! `check --answer`. It prints a verdict, but never the right answer.

use overcompute::BigUint;
use serde_json::json;

use super::write_mistake;
use crate::cli::terminal::{self, BOLD};
use crate::cli::{Common, Result, json};
use crate::teach::mistakes::{Diagnosis, diagnose};
use crate::teach::solver::Puzzle;

const TRY_RUN: &str = "To find the bug, check the program itself: see --run and --reads";

/// Prints how `answer` compares with the right one, and returns whether they are equal.
pub fn judge<P: Puzzle>(
    puzzle: &P,
    part: usize,
    answer: &BigUint,
    as_json: bool,
    common: &Common,
) -> Result<bool> {
    let order = answer.cmp(&puzzle.answers()[0].into());
    let (is_right, direction) = (order.is_eq(), if order.is_gt() { "high" } else { "low" });
    let mistakes = if is_right { &[] } else { P::MISTAKES };
    let Diagnosis { matching, skipped } =
        diagnose(mistakes, puzzle, answer.try_into().unwrap_or(u128::MAX));
    if !skipped.is_empty() {
        let names = skipped.join("; ");
        common.note(&format!("the input is too large to try these mistakes on: {names}"));
    }
    terminal::print(|out| {
        match (as_json, is_right) {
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
                matching.iter().try_for_each(|it| write_mistake(out, "Possible mistake", it))?;
                writeln!(out, "\n{TRY_RUN}")?;
            }
        }
        Ok(())
    })?;
    Ok(is_right)
}

pub fn parse(text: &str) -> Result<BigUint, &'static str> {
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
