//! `check --run`: what was found, in words or as JSON.

use std::io::{self, Write};

use overcompute::limits::format_bytes;
use serde_json::{Value, json};

use super::{Claim, write_mistake};
use crate::cli::terminal::{BOLD, printable};
use crate::cli::{json, prose, table};
use crate::teach::solver::program::{Fault, MOST_OUTPUT};
use crate::teach::solver::{Puzzle, Run, Runner, Verdict};

/// An input with more lines than this is not shown.
const MOST_LINES: usize = 64;
const HOW_TO_PASS: &str = "Does it get the input? If it opens a fixed path, name that path, as in \
                           --reads input.txt. If it takes a file's name, write {} in its place. \
                           Otherwise it must read stdin.";
const UNCHANGING: &str = "No number that it prints depends on the input.";
const ENDINGS: &str = "If you give your own input as FILE, its line endings are used.";
const FITS_NEITHER: &str = " It fits neither part. If it is meant for the other one, add --part.";
const ASK: &str = "Say which number is the answer with --after TEXT, where TEXT is what comes just \
                   before it. Give it twice for two parts, or add --part to judge only one. Labels \
                   such as `Part 1:` in the output work too.";
const ONLY_ON_FILE: &str = "It is wrong only on inputs that would reveal your answer. Look at what is \
                            special about your file, such as its size, a title or blank lines.";
const FILLED: &str = "It seems to need exactly 100 boards, so these were padded with copies of the \
                      second board to win. --save writes the whole input.";

pub struct Report<'a, P: 'static> {
    pub verdict: Verdict<P>,
    pub runner: &'a Runner<'a, P>,
    pub claim: &'a Claim,
}

impl<P: Puzzle> Report<'_, P> {
    /// The input on which the program is wrong or fails, unless it would reveal the user's answer.
    pub fn input(&self) -> Option<&[u8]> {
        let (Verdict::Wrong { run, .. } | Verdict::Failed { run, .. }) = &self.verdict else {
            return None;
        };
        (!run.is_secret).then_some(&run.input)
    }

    pub fn text(&self) -> io::Result<Vec<u8>> {
        let on_file = |it| format!("On your file it is {}.", if it { "right" } else { "wrong" });
        let notes = self.hint().into_iter().chain(self.is_right_on_file().map(on_file));
        let notes = Vec::from_iter(notes.chain((1..=2).filter_map(|part| self.place(part))));
        let mut out = Vec::new();
        if self.claim.json {
            return json::write(&mut out, &self.object(notes)).map(|()| out);
        }
        self.write_verdict(&mut out)?;
        out.extend((!notes.is_empty()).then_some(b'\n'));
        notes.iter().try_for_each(|note| prose::write(&mut out, "", note)).map(|()| out)
    }

    fn is_right_on_file(&self) -> Option<bool> {
        let Runner { readers, runs, .. } = self.runner;
        let is_clear = self.is_judged() && readers.iter().all(|it| it.rival.is_none());
        let file = runs.iter().find(|run| run.is_file && is_clear)?;
        Some(!readers.iter().any(|reader| reader.is_wrong(file)))
    }

    fn is_judged(&self) -> bool {
        matches!(self.verdict, Verdict::Right | Verdict::Wrong { .. })
    }

    /// A hint about the cause, from comparing the runs.
    fn hint(&self) -> Option<String> {
        let runner = self.runner;
        let is_unchanging = runner.runs.iter().all(|run| run.text == runner.runs[0].text);
        Some(match &self.verdict {
            _ if runner.is_about_newline => {
                let change =
                    if runner.runs[0].input.ends_with(b"\n") { "taken away" } else { "added" };
                format!(
                    "The problem disappears when the input's final newline is {change}. {ENDINGS}"
                )
            }
            Verdict::Unchanging => HOW_TO_PASS.into(),
            Verdict::Unclear { .. } => ASK.into(),
            Verdict::Failed { fault: Fault::Crash(_) | Fault::NoNumber, .. } if is_unchanging => {
                format!("It worked on no input. {HOW_TO_PASS}")
            }
            Verdict::Wrong { mistakes, .. } if is_unchanging && mistakes.is_empty() => {
                format!("It printed the same every time. {HOW_TO_PASS}")
            }
            Verdict::Wrong { run, .. } if run.is_secret => ONLY_ON_FILE.into(),
            Verdict::Wrong { run, .. } if runner.is_filling && run.parts[0].is_short() => {
                FILLED.into()
            }
            _ => return None,
        })
    }

    /// Says which printed number was taken as the answer to `part`, which counts from 1.
    fn place(&self, part: usize) -> Option<String> {
        let (runner, is_asked) = (self.runner, self.claim.part.is_some());
        let Some(reader) = runner.readers.iter().find(|it| it.part + 1 == part) else {
            let note = format!("Part {part} was not judged. If it prints that, add --part {part}.");
            return (self.is_judged() && !is_asked).then_some(note);
        };
        let place = printable(&runner.excerpt(&reader.describe(&runner.runs)));
        let doubt = if reader.is_guess && !is_asked { FITS_NEITHER } else { "" };
        self.is_judged().then(|| format!("Part {part} {place}.{doubt}"))
    }

    fn object(&self, notes: Vec<String>) -> Value {
        let input = self.input().map(String::from_utf8_lossy);
        let parts = Vec::from_iter(self.runner.readers.iter().map(|reader| reader.part + 1));
        let mut object = match &self.verdict {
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
        object["runs"] = self.runner.count.into();
        if let Some(is_right) = self.is_right_on_file() {
            object["right_on_file"] = is_right.into();
        }
        object["notes"] = notes.into();
        object
    }

    fn write_verdict(&self, out: &mut dyn Write) -> io::Result<()> {
        let quoted = |line: &str| format!("  {}", printable(&line.replace('\t', "    ")));
        match &self.verdict {
            Verdict::Right => {
                let parts = match &self.runner.readers[..] {
                    [only] => format!("part {}", only.part + 1),
                    _ => "both parts".into(),
                };
                let inputs = self.runner.runs.len();
                writeln!(out, "{BOLD}Right{BOLD:#} in {parts}, on all {inputs} inputs.")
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
                let rival = format!("it prints the answer to part {part} on every input");
                writeln!(out, "But {rival}, here {it}:\n{line}")
            }
            Verdict::Failed { run, fault } => {
                let subject = if run.is_file { "On your file it" } else { "It" };
                writeln!(out, "{BOLD}Failed.{BOLD:#} {subject} {}.", name(*fault).1)?;
                if !run.last_lines.is_empty() {
                    writeln!(out, "\nIts last lines:")?;
                }
                run.last_lines.iter().try_for_each(|line| writeln!(out, "{}", quoted(line)))?;
                if self.runner.runs.len() > 1 && !run.is_secret {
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
        let ((puzzle, flags), file) = (P::SHOW, file.unwrap_or("FILE"));
        let command = format!("{puzzle} {file} --part {} {flags}", part + 1);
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
        Fault::Crash(status) => ("crash", format!("crashed ({status})")),
        Fault::TimeOut(time) => ("timeout", format!("did not end within --timeout {time:?}")),
        Fault::Endless => ("endless_output", format!("printed without end (over {most})")),
        Fault::NoNumber => ("no_number", "printed no number".into()),
    }
}
