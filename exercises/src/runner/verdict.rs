//! Judges answers: first whether they are right, and then whether they are still loops.

use std::process::Stdio;

use exercises::turns::MOST;

use crate::loops;
use crate::program::{Answer, Build, Program};
use crate::task::Accepts;

pub enum Verdict {
    Solved,
    /// Holds the job that prints the failure.
    Wrong(String),
    /// What to tell the learner.
    StillALoop(String),
    /// What to tell the learner.
    Unfinished(String),
}

/// Returns `None` if the answers do not compile. All the answers are built into one program.
pub fn judge(answers: &[Answer], build: Build) -> Option<(Program, Vec<Verdict>)> {
    let program = Program::build(answers, build)?;
    let mut verdicts = Vec::from_iter((0..answers.len()).map(|at| try_inputs(&program, at)));

    let mut counting = answers.to_vec();
    let mut suspects = Vec::new();
    for (at, answer) in answers.iter().enumerate() {
        if !matches!(verdicts[at], Verdict::Solved) || answer.task.accepts() == Accepts::AnyLoop {
            continue;
        }
        match loops::find(&answer.text, answer.task.accepts()) {
            Ok((loops, _)) if loops.is_empty() => {}
            Ok((loops, text)) => {
                counting[at].text = text;
                suspects.push((at, loops));
            }
            Err(reason) => verdicts[at] = Verdict::Unfinished(reason),
        }
    }
    if suspects.is_empty() {
        return Some((program, verdicts));
    }

    let counter = Program::build(&counting, Build::Counting);
    for (at, loops) in suspects {
        verdicts[at] = match &counter {
            Some(counter) => count_turns(counter, at, &answers[at], &loops),
            None => Verdict::Unfinished(format!(
                "Right, but the runner cannot count the iterations of the loops from line {} on. \
                 Move them into an ordinary function, or remove them.",
                loops[0].line
            )),
        };
    }
    Some((program, verdicts))
}

fn try_inputs(program: &Program, at: usize) -> Verdict {
    match program.verdict(at, "search") {
        Ok((_, verdict)) if verdict == "right" => {
            let mut examples = program.job(at, "examples");
            let status = examples.stdout(Stdio::null()).stderr(Stdio::null()).status();
            match status.is_ok_and(|status| status.success()) {
                true => Verdict::Solved,
                false => Verdict::Wrong("examples".to_owned()),
            }
        }
        Ok((_, verdict)) => Verdict::Wrong(verdict.replace("wrong", "show")),
        Err(last_words) => Verdict::Unfinished(format!(
            "{last_words}\nThe function ended the program without returning a result."
        )),
    }
}

fn count_turns(counter: &Program, at: usize, answer: &Answer, loops: &[loops::Loop]) -> Verdict {
    let number = match counter.verdict(at, "count") {
        Ok((_, verdict)) => verdict.strip_prefix("loop ").and_then(|n| n.parse::<usize>().ok()),
        Err(last_words) => {
            let words = "It is right for small inputs, but fails on a few thousand cells.";
            return Verdict::Unfinished(format!("{last_words}\n{words}"));
        }
    };
    let Some(found) = number.map(|number| &loops[number]) else { return Verdict::Solved };
    let quote = |line: usize| {
        let text = answer.text.lines().nth(line - 1).unwrap_or("");
        format!("{line:>5} | {text}\n")
    };
    let mut lines = [&found.outer_lines[..], &[found.line]].concat();
    lines.dedup();
    Verdict::StillALoop(format!(
        "Right, but still a loop: line {}, in `{}`, visits each cell with {}.\n\n  --> {}:{}\n{}\n\
         That loop ran more than {MOST} times on an input of a few thousand cells. Use whole-array\n\
         operations: `mapv` or `Zip` for elementwise work, and a scan or a fold for a running\n\
         result. A loop over cycles, axes, whole rows or the offsets of a neighbourhood is fine.",
        found.line,
        found.function,
        found.kind,
        answer.path,
        found.line,
        String::from_iter(lines.into_iter().map(quote)),
    ))
}
