//! `check --run`: what was found, in words or as JSON.

use std::io::{self, Write};

use overcompute::limits::format_bytes;
use serde_json::{Value, json};

use super::write_mistake;
use crate::cli::terminal::{self, BOLD, printable};
use crate::cli::{Result, json, prose, table};
use crate::teach::solver::program::{Fault, MOST_OUTPUT};
use crate::teach::solver::{Finding, Puzzle, Run, Runner, Verdict};

/// An input with more lines than this is shown only in the JSON.
const MOST_LINES: usize = 64;
const HOW_TO_PASS: &str = "Does it get the input? It must read the file that {} stands for, as in \
                           --run 'python3 solve.py {}' with open(sys.argv[1]), or stdin if there is no {}.";
const UNCHANGING: &str = "Its answers do not change with the input, so it seems to read a file of \
                          its own.";
const UNSTEADY: &str = "Two runs on one input printed different numbers. If those are answers, look \
                        for memory that is never set, or a loop that depends on a hash table's order.";
const ONLY_ON_FILE: &str = "It is wrong only on inputs that would reveal your answer. Look at what is \
                            special about your file, such as its size, a title or blank lines.";
const FILLED: &str = "It seems to need exactly 100 boards, so these were padded with copies of the \
                      second board to win. --json has the whole input.";

/// Prints the finding, and returns whether the program is right.
pub fn print<P: Puzzle>(
    finding: &Finding<P>,
    runner: &Runner<P>,
    asked: Option<usize>,
    as_json: bool,
) -> Result<bool> {
    let file = runner.runs.iter().find(|run| run.is_file && !finding.readers.is_empty());
    let is_right_on_file = file.map(|file| !finding.readers.iter().any(|it| it.is_wrong(file)));
    let on_file =
        |is_right| format!("On your file it is {}.", if is_right { "right" } else { "wrong" });
    let mut notes = Vec::from_iter(hint(finding, runner));
    notes.extend(is_right_on_file.map(on_file));
    notes.extend(places(finding, asked));
    terminal::print(|out| {
        if as_json {
            let mut object = verdict_object(finding);
            object["runs"] = runner.count.into();
            if let Some(is_right) = is_right_on_file {
                object["right_on_file"] = is_right.into();
            }
            object["notes"] = notes.into();
            return Ok(json::write(out, &object)?);
        }
        write_verdict(out, finding, runner.runs.len())?;
        if !notes.is_empty() {
            writeln!(out)?;
        }
        Ok(notes.iter().try_for_each(|note| prose::write(out, "", note))?)
    })?;
    Ok(matches!(finding.verdict, Verdict::Right))
}

fn verdict_object<P: Puzzle>(finding: &Finding<P>) -> Value {
    let input = |run: &Run<P>| (!run.is_secret).then(|| json!(String::from_utf8_lossy(&run.input)));
    let parts = Vec::from_iter(finding.readers.iter().map(|reader| reader.part + 1));
    match &finding.verdict {
        Verdict::Right => json!({"verdict": "right", "parts": parts}),
        Verdict::Unchanging => json!({"verdict": "failed", "reason": "unchanging"}),
        Verdict::Failed { run, fault } => json!({"verdict": "failed", "reason": name(*fault).0,
            "last_lines": run.last_lines, "input": input(run)}),
        Verdict::Wrong { run, part, got, mistakes } => json!({"verdict": "wrong", "part": part + 1,
            "input": input(run), "expected": expected(run, *part), "got": got,
            "mistakes": Vec::from_iter(mistakes.iter().map(|mistake| mistake.name))}),
    }
}

fn write_verdict<P: Puzzle>(out: &mut dyn Write, it: &Finding<P>, inputs: usize) -> io::Result<()> {
    match &it.verdict {
        Verdict::Right => {
            let parts = match &it.readers[..] {
                [only] => format!("part {}", only.part + 1),
                _ => "both parts".into(),
            };
            writeln!(out, "{BOLD}Right{BOLD:#} in {parts}, on all {inputs} inputs.")
        }
        Verdict::Unchanging => writeln!(out, "{BOLD}Failed.{BOLD:#} {UNCHANGING}"),
        Verdict::Failed { run, fault } => {
            let subject = if run.is_file { "On your file it" } else { "It" };
            writeln!(out, "{BOLD}Failed.{BOLD:#} {subject} {}.", name(*fault).1)?;
            if !run.last_lines.is_empty() {
                writeln!(out, "\nIts last lines:")?;
            }
            for line in &run.last_lines {
                writeln!(out, "  {}", printable(&line.replace('\t', "    ")))?;
            }
            if !matches!(fault, Fault::NoStart(_)) && !run.is_secret {
                writeln!(out, "\nThe input was:")?;
                write_input(out, run)?;
            }
            Ok(())
        }
        Verdict::Wrong { run, part, got, mistakes } => {
            let got = got.as_deref().unwrap_or("none");
            write!(out, "{BOLD}Wrong{BOLD:#} in part {}. ", part + 1)?;
            match expected(run, *part) {
                Some(it) => {
                    writeln!(out, "On this input the answer is {it}, and it printed {got}.")?
                }
                None => writeln!(out, "It printed {got}.")?,
            }
            if !run.is_secret && write_input(out, run)? {
                writeln!(out, "\n{}", table::within_width(&run.parts[*part].steps()).join("\n"))?;
                writeln!(out, "\nSave the input as small.txt, and see the right solution with:")?;
                writeln!(out, "  overcompute {}", P::show_command("small.txt", *part))?;
            }
            mistakes.iter().try_for_each(|it| write_mistake(out, "This explains every run", it))
        }
    }
}

/// Writes the input of a `run` if it is short, and returns whether it is.
fn write_input<P: Puzzle>(out: &mut dyn Write, run: &Run<P>) -> io::Result<bool> {
    let text = run.parts[0].text();
    match text.lines().count() {
        ..=MOST_LINES => write!(out, "\n{text}").map(|()| true),
        lines => writeln!(out, "\n({lines} lines, which --json gives)").map(|()| false),
    }
}

/// The right answer to a `part` of the run, if it may be shown.
fn expected<P: Puzzle>(run: &Run<P>, part: usize) -> Option<String> {
    (!run.is_secret).then(|| run.parts[part].answers()[0].to_string())
}

/// A fault's name in the JSON, and its description for the text report.
fn name(fault: Fault) -> (&'static str, String) {
    let most = format_bytes(MOST_OUTPUT as f64);
    match fault {
        Fault::NoStart(status) => ("crash", format!("could not be started ({status})")),
        Fault::Crash(status) => ("crash", format!("crashed ({status})")),
        Fault::TimeOut(time) => {
            ("timeout", format!("did not end within the --timeout of {time:?}"))
        }
        Fault::Endless => ("endless_output", format!("printed without end (over {most})")),
        Fault::NoNumber => ("no_number", "printed no number".into()),
    }
}

/// A hint about the cause, from comparing the runs.
fn hint<P: Puzzle>(finding: &Finding<P>, runner: &Runner<P>) -> Option<String> {
    let first = &runner.runs[0];
    Some(match &finding.verdict {
        _ if finding.is_about_newline => {
            let change = if first.input.ends_with(b"\n") { "taken away" } else { "added" };
            format!("The problem disappears when the input's final newline is {change}.")
        }
        Verdict::Unchanging if runner.repeats[0] == first.text => HOW_TO_PASS.into(),
        Verdict::Unchanging => format!("{HOW_TO_PASS} {UNSTEADY}"),
        Verdict::Failed { fault: Fault::Crash(_) | Fault::NoNumber, .. }
            if runner.is_unchanging() =>
        {
            format!("It worked on no input. {HOW_TO_PASS}")
        }
        Verdict::Wrong { .. } if runner.is_unchanging() => {
            format!("It printed the same every time. {HOW_TO_PASS}")
        }
        Verdict::Wrong { run, .. } if run.is_secret => ONLY_ON_FILE.into(),
        Verdict::Wrong { run, .. } if runner.is_filling && run.is_short() => FILLED.into(),
        _ => return None,
    })
}

/// Notes that say which printed number was taken as each part's answer.
fn places<P>(finding: &Finding<P>, asked: Option<usize>) -> Vec<String> {
    let (readers, mut notes) = (&finding.readers, Vec::new());
    let is_named =
        matches!(&finding.verdict, Verdict::Wrong { mistakes, .. } if !mistakes.is_empty());
    for (part, other) in [(1, 2), (2, 1)] {
        if let Some(reader) = readers.iter().find(|reader| reader.part + 1 == part) {
            notes.push(format!("Part {part} was taken from {}.", printable(&reader.description)));
            let doubt = format!("That is a guess. If it is not part {part}, add --part {other}.");
            notes.extend((reader.is_guess && !is_named).then_some(doubt));
        } else if asked.is_none() && !readers.is_empty() {
            let note = format!("Part {part} was not judged. If it prints that, add --part {part}.");
            notes.push(note);
        }
    }
    notes
}
