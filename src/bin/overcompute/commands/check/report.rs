//! `check --run`: what was found, in words or as JSON.

use std::io::{self, Write};

use overcompute::limits::format_bytes;
use serde_json::{Value, json};

use super::{Claim, write_mistake};
use crate::cli::terminal::{self, BOLD, printable};
use crate::cli::{Result, json, prose, table};
use crate::teach::solver::program::{Fault, MOST_OUTPUT};
use crate::teach::solver::{Finding, Puzzle, Run, Runner, Verdict};

/// An input with more lines than this is not shown.
const MOST_LINES: usize = 64;
const HOW_TO_PASS: &str = "Does it get the input? If it opens a fixed path, name that path, as in \
                           --reads input.txt. If it takes a file's name, write {} in its place. \
                           Otherwise it must read stdin.";
const UNCHANGING: &str = "No number that it prints depends on the input.";
const UNSTEADY: &str = "Two runs on one input gave different answers. Look for memory that is never \
                        set, or a loop that depends on a hash table's order.";
const ASK: &str = "Say which number is the answer with --after TEXT, where TEXT is what comes just \
                   before it. Give it twice for two parts, or add --part to judge only one. Labels \
                   such as `Part 1:` in the output work too.";
const ONLY_ON_FILE: &str = "It is wrong only on inputs that would reveal your answer. Look at what is \
                            special about your file, such as its size, a title or blank lines.";
const FILLED: &str = "It seems to need exactly 100 boards, so these were padded with copies of the \
                      second board to win. --save writes the whole input.";

/// All that is printed, which is gathered so that the user's file can be put back first.
pub struct Report<'a, P: 'static> {
    pub finding: Finding<'a, P>,
    claim: &'a Claim,
    inputs: usize,
    runs: usize,
    is_right_on_file: Option<bool>,
    notes: Vec<String>,
}

impl<'a, P: Puzzle> Report<'a, P> {
    pub fn new(finding: Finding<'a, P>, runner: &Runner<P>, claim: &'a Claim) -> Self {
        let readers = &finding.readers;
        let is_clear = !readers.is_empty() && readers.iter().all(|it| it.rival.is_none());
        let file = runner.runs.iter().find(|run| run.is_file && is_clear);
        let is_right_on_file = file.map(|file| !readers.iter().any(|it| it.is_wrong(file)));
        let on_file = |it| format!("On your file it is {}.", if it { "right" } else { "wrong" });
        let mut notes = Vec::from_iter(hint(&finding, runner));
        notes.extend(is_right_on_file.map(on_file));
        notes.extend(places(&finding, runner, claim.part));
        let (inputs, runs) = (runner.runs.len(), runner.count);
        Self { finding, claim, inputs, runs, is_right_on_file, notes }
    }

    /// The input on which the program is wrong or fails, unless it would reveal the user's answer.
    pub fn input(&self) -> Option<&[u8]> {
        let (Verdict::Wrong { run, .. } | Verdict::Failed { run, .. }) = &self.finding.verdict
        else {
            return None;
        };
        (!run.is_secret).then_some(&run.input)
    }

    pub fn print(&self) -> Result {
        terminal::print(|out| {
            if self.claim.json {
                return Ok(json::write(out, &self.object())?);
            }
            self.write_verdict(out)?;
            if !self.notes.is_empty() {
                writeln!(out)?;
            }
            Ok(self.notes.iter().try_for_each(|note| prose::write(out, "", note))?)
        })
    }

    fn object(&self) -> Value {
        let input = self.input().map(String::from_utf8_lossy);
        let parts = Vec::from_iter(self.finding.readers.iter().map(|reader| reader.part + 1));
        let mut object = match &self.finding.verdict {
            Verdict::Right => json!({"verdict": "right", "parts": parts}),
            Verdict::Unchanging => json!({"verdict": "failed", "reason": "unchanging"}),
            Verdict::Unclear { part, numbers, .. } => {
                let [wrong, right] = numbers.each_ref().map(|it| it.as_ref().map(|[_, line]| line));
                json!({"verdict": "unclear", "part": part + 1, "wrong_line": wrong, "right_line": right})
            }
            Verdict::Failed { run, fault } => json!({"verdict": "failed", "reason": name(*fault).0,
                "last_lines": run.last_lines, "input": input}),
            Verdict::Wrong { run, part, got, mistakes, equals } => json!({"verdict": "wrong",
                "part": part + 1, "input": input, "expected": expected(run, *part), "got": got,
                "mistakes": Vec::from_iter(mistakes.iter().map(|it| it.name)), "equals": equals}),
        };
        object["runs"] = self.runs.into();
        if let Some(is_right) = self.is_right_on_file {
            object["right_on_file"] = is_right.into();
        }
        object["notes"] = self.notes.clone().into();
        object
    }

    fn write_verdict(&self, out: &mut dyn Write) -> io::Result<()> {
        let quoted = |line: &str| format!("  {}", printable(&line.replace('\t', "    ")));
        match &self.finding.verdict {
            Verdict::Right => {
                let parts = match &self.finding.readers[..] {
                    [only] => format!("part {}", only.part + 1),
                    _ => "both parts".into(),
                };
                writeln!(out, "{BOLD}Right{BOLD:#} in {parts}, on all {} inputs.", self.inputs)
            }
            Verdict::Unchanging => writeln!(out, "{BOLD}Failed.{BOLD:#} {UNCHANGING}"),
            Verdict::Unclear { part, rival_part, numbers: [wrong, right] } => {
                let doubt = match wrong {
                    Some([it, line]) => {
                        format!("is wrong if {it} is its answer:\n{}", quoted(line))
                    }
                    None => "has no number where its answer should be.".into(),
                };
                writeln!(out, "{BOLD}Unclear.{BOLD:#} Part {} {doubt}", part + 1)?;
                let [it, line] = right.as_ref().expect("it is always printed");
                let (part, line) = (rival_part + 1, quoted(line));
                writeln!(
                    out,
                    "But it prints the answer to part {part} on every input, here {it}:\n{line}"
                )
            }
            Verdict::Failed { run, fault } => {
                let subject = if run.is_file { "On your file it" } else { "It" };
                writeln!(out, "{BOLD}Failed.{BOLD:#} {subject} {}.", name(*fault).1)?;
                if !run.last_lines.is_empty() {
                    writeln!(out, "\nIts last lines:")?;
                }
                run.last_lines.iter().try_for_each(|line| writeln!(out, "{}", quoted(line)))?;
                if !matches!(fault, Fault::NoStart(_)) && !run.is_secret {
                    writeln!(out, "\nThe input was:")?;
                    write_input(out, run)?;
                }
                Ok(())
            }
            Verdict::Wrong { run, part, got, mistakes, equals } => {
                let got = got.as_deref().unwrap_or("no number");
                let start = expected(run, *part)
                    .map_or("It".into(), |it| format!("On this input the answer is {it}, and it"));
                writeln!(out, "{BOLD}Wrong{BOLD:#} in part {}. {start} printed {got}.", part + 1)?;
                if !run.is_secret && write_input(out, run)? {
                    self.write_steps(out, run, *part)?;
                }
                if let Some(detail) = equals {
                    writeln!(out, "\nIn every run it printed {detail}.")?;
                }
                mistakes.iter().try_for_each(|it| write_mistake(out, "This explains every run", it))
            }
        }
    }

    /// Writes the steps of the right solution, and the command that shows them.
    fn write_steps(&self, out: &mut dyn Write, run: &Run<P>, part: usize) -> io::Result<()> {
        let steps = table::within_width(&run.parts[part].steps()).join("\n");
        // A name that a shell would need in quotes is left for the user to fill in.
        let is_plain = |it: &&str| it.chars().all(|it| it.is_alphanumeric() || "./_-".contains(it));
        let (how, file) = match &self.claim.save {
            Some(path) => ("The input is saved. See", path.to_str().filter(is_plain)),
            None => ("Add --save small.txt to keep the input, and see", Some("small.txt")),
        };
        let command = P::show_command(file.unwrap_or("FILE"), part);
        writeln!(out, "\n{steps}\n\n{how} the right solution with:\n  overcompute {command}")
    }
}

/// Writes the input of a `run` if it is short, and returns whether it is.
fn write_input<P: Puzzle>(out: &mut dyn Write, run: &Run<P>) -> io::Result<bool> {
    let text = run.parts[0].text();
    match text.lines().count() {
        ..=MOST_LINES => write!(out, "\n{text}").map(|()| true),
        lines => writeln!(out, "\n({lines} lines, which --save writes)").map(|()| false),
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
    let is_unsteady = || {
        let mut pairs = runner.runs.iter().zip(&runner.repeats);
        pairs.any(|(run, again)| finding.readers.iter().any(|it| it.read(run) != it.read(again)))
    };
    Some(match &finding.verdict {
        _ if finding.is_about_newline => {
            let advice = " To use the line endings of your own input, give it as FILE.";
            let advice = if runner.model.is_none() { advice } else { "" };
            let change = if first.input.ends_with(b"\n") { "taken away" } else { "added" };
            format!("The problem disappears when the input's final newline is {change}.{advice}")
        }
        Verdict::Unchanging => HOW_TO_PASS.into(),
        Verdict::Unclear { .. } => ASK.into(),
        Verdict::Wrong { .. } if is_unsteady() => UNSTEADY.into(),
        Verdict::Failed { fault: Fault::Crash(_) | Fault::NoNumber, .. }
            if runner.is_unchanging() =>
        {
            format!("It worked on no input. {HOW_TO_PASS}")
        }
        Verdict::Wrong { mistakes, .. } if runner.is_unchanging() && mistakes.is_empty() => {
            format!("It printed the same every time. {HOW_TO_PASS}")
        }
        Verdict::Wrong { run, .. } if run.is_secret => ONLY_ON_FILE.into(),
        Verdict::Wrong { run, .. } if runner.is_filling && run.is_short() => FILLED.into(),
        _ => return None,
    })
}

/// Notes that say which printed number was taken as each part's answer.
fn places<P: Puzzle>(
    finding: &Finding<P>,
    runner: &Runner<P>,
    asked: Option<usize>,
) -> Vec<String> {
    let note = |part: usize| match finding.readers.iter().find(|it| it.part + 1 == part) {
        Some(reader) => {
            let place = printable(&runner.excerpt(&reader.describe(&runner.runs)));
            let doubt = " It fits neither part. If it is meant for the other one, add --part.";
            Some(format!(
                "Part {part} {place}.{}",
                if reader.is_guess && asked.is_none() { doubt } else { "" }
            ))
        }
        None if asked.is_some() => None,
        None => Some(format!("Part {part} was not judged. If it prints that, add --part {part}.")),
    };
    let is_judged = matches!(finding.verdict, Verdict::Right | Verdict::Wrong { .. });
    (1..=2).filter(|_| is_judged).filter_map(note).collect()
}
