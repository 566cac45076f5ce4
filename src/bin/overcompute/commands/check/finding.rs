//! `check --run`: what was found, in words and as JSON.

use std::io::{self, Write};

use overcompute::limits::format_bytes;
use serde_json::{Value, json};

use super::write_mistake;
use crate::cli::terminal::{self, BOLD, printable};
use crate::cli::{Result, json, prose, table};
use crate::teach::mistakes::Mistake;
use crate::teach::solver::program::{Fault, MOST_OUTPUT};
use crate::teach::solver::{Finding, Puzzle, Run, Runner, Verdict};

/// A longer input is left to the JSON.
const MOST_LINES: usize = 64;
const HOW_TO_PASS: &str = "It must read the file that {} stands for, as in --run 'python3 solve.py \
                           {}' with open(sys.argv[1]). If the command has no {}, it must read stdin.";
const UNCHANGING: &str = "Its answers do not change with the input, so it seems to read a file of \
                          its own.";
const ONLY_ON_FILE: &str = "No input that can be shown trips it. Look at what is special about your \
                            file, such as its size, a title or blank lines.";

/// Both forms of a verdict, which are built side by side.
pub struct Report {
    text: Vec<u8>,
    json: Value,
}

impl Report {
    pub fn new<P: Puzzle>(finding: &Finding<P>, runner: &Runner<P>, asked: Option<usize>) -> Self {
        let mut report = Self { text: Vec::new(), json: json!({}) };
        report.describe(finding, runner, asked).expect("writing to memory cannot fail");
        report
    }

    /// Prints one form, and returns whether the program is right.
    pub fn print(&self, as_json: bool) -> Result<bool> {
        terminal::print(|out| {
            Ok(if as_json { json::write(out, &self.json) } else { out.write_all(&self.text) }?)
        })?;
        Ok(self.json["verdict"] == "right")
    }

    fn describe<P: Puzzle>(
        &mut self,
        finding: &Finding<P>,
        runner: &Runner<P>,
        asked: Option<usize>,
    ) -> io::Result<()> {
        let parts = Vec::from_iter((1..=2).filter(|part| finding.readers[part - 1].is_some()));
        let mut notes = Vec::new();
        match &finding.verdict {
            Verdict::Right => {
                self.json = json!({"verdict": "right", "parts": parts});
                let which = if let [part] = parts[..] {
                    format!("part {part}")
                } else {
                    "both parts".into()
                };
                let inputs = runner.runs.len();
                writeln!(self.text, "{BOLD}Right{BOLD:#} in {which}, on all {inputs} inputs.")?;
            }
            Verdict::Unchanging => {
                self.failed("unchanging", UNCHANGING)?;
                notes.push(HOW_TO_PASS.into());
            }
            Verdict::Failed { run, fault } => {
                self.fault(run, *fault, runner)?;
                let never_worked = runner.runs.iter().all(|run| run.output.fault.is_some());
                let has_ended = matches!(fault, Fault::Crash(_) | Fault::NoNumber);
                if never_worked && has_ended && run.has_started() && !finding.is_about_newline {
                    notes.push(format!("It worked on no input. {HOW_TO_PASS}"));
                }
            }
            Verdict::Wrong { run, part, got, mistakes } => {
                let got = got.map(|got| runner.censor(&got.to_string()));
                self.wrong(run, *part, got, mistakes)?;
                let reader = finding.readers[*part].as_ref().expect("it was judged");
                let is_never_right = runner.runs.iter().all(|run| run.is_wrong(*part, reader));
                if is_never_right && asked.is_none() && parts.len() == 1 && mistakes.is_empty() {
                    notes.push(format!(
                        "It was never right, so that it solves part {} is a guess.",
                        part + 1
                    ));
                }
                let is_hidden = run.is_secret && !finding.is_about_newline;
                notes.extend(is_hidden.then(|| ONLY_ON_FILE.into()));
            }
        }
        self.json["runs"] = runner.count.into();

        if finding.is_about_newline {
            let has_one = runner.runs[0].input.ends_with(b"\n");
            let change = if has_one { "taken away" } else { "added" };
            notes.push(format!("The trouble goes when the input's final newline is {change}."));
        }
        if let Some(is_right) = finding.is_right_on_file {
            self.json["right_on_file"] = is_right.into();
            notes.push(format!("On your file it is {}.", if is_right { "right" } else { "wrong" }));
        }
        for (part, reader) in (1..).zip(&finding.readers) {
            let found = reader
                .as_ref()
                .and_then(|reader| runner.runs.iter().find_map(|run| reader.describe(&run.text)));
            if let Some(place) = found {
                notes.push(format!(
                    "Part {part} was taken from {}.",
                    printable(&runner.censor(&place))
                ));
            } else if asked.is_none() && !parts.is_empty() {
                notes.push(format!(
                    "Part {part} was not judged. If it prints that, add --part {part}."
                ));
            }
        }
        if !notes.is_empty() {
            writeln!(self.text)?;
        }
        notes.iter().try_for_each(|note| prose::write(&mut self.text, "", note))?;
        self.json["notes"] = notes.into();
        Ok(())
    }

    fn wrong<P: Puzzle>(
        &mut self,
        run: &Run<P>,
        part: usize,
        got: Option<String>,
        mistakes: &[&Mistake<P>],
    ) -> io::Result<()> {
        let expected = (!run.is_secret).then(|| run.parts[part].answers()[0].to_string());
        self.json = json!({"verdict": "wrong", "part": part + 1, "input": null, "expected": expected, "got": got});
        let got = got.as_deref().unwrap_or("none");
        write!(self.text, "{BOLD}Wrong{BOLD:#} in part {}. ", part + 1)?;
        match expected {
            Some(right) => {
                writeln!(self.text, "On this input the answer is {right}, and it printed {got}.")?
            }
            None => writeln!(self.text, "It printed {got}.")?,
        }
        if self.input(run)? {
            writeln!(self.text, "\n{}", table::within_width(&run.parts[part].steps()).join("\n"))?;
            writeln!(self.text, "\nSave the input as small.txt, and see the right solution with:")?;
            writeln!(self.text, "  overcompute {}", P::show_command("small.txt", part))?;
        }
        self.json["mistakes"] = mistakes.iter().map(|mistake| mistake.name).collect();
        let title = "This explains every run";
        mistakes.iter().try_for_each(|mistake| write_mistake(&mut self.text, title, mistake))
    }

    fn fault<P: Puzzle>(
        &mut self,
        run: &Run<P>,
        fault: Fault,
        runner: &Runner<P>,
    ) -> io::Result<()> {
        let (reason, what) = match fault {
            Fault::Crash(status) if run.has_started() => ("crash", format!("crashed ({status})")),
            Fault::Crash(status) => ("crash", format!("could not be started ({status})")),
            Fault::TimeOut(limit) => {
                ("timeout", format!("did not end within the --timeout of {limit:?}"))
            }
            Fault::EndlessOutput => {
                let most = format_bytes(MOST_OUTPUT as f64);
                ("endless_output", format!("printed without end, and was stopped after {most}"))
            }
            Fault::NoNumber => ("no_number", "printed no number".into()),
        };
        let place = if run.is_file { "On your file it" } else { "It" };
        self.failed(reason, &format!("{place} {what}."))?;
        let lines = run.output.stdout.lines().chain(run.output.stderr.lines());
        let lines = Vec::from_iter(lines.map(|line| runner.censor(line)));
        if !lines.is_empty() {
            writeln!(self.text, "\nIts last lines:")?;
        }
        for line in &lines {
            writeln!(self.text, "  {}", printable(&line.replace('\t', "    ")))?;
        }
        self.json["last_lines"] = lines.into();
        if run.has_started() && !run.is_secret {
            writeln!(self.text, "\nThe input was:")?;
            self.input(run)?;
        }
        Ok(())
    }

    fn failed(&mut self, reason: &str, sentence: &str) -> io::Result<()> {
        self.json = json!({"verdict": "failed", "reason": reason});
        writeln!(self.text, "{BOLD}Failed.{BOLD:#} {sentence}")
    }

    /// Adds the input of a `run` if it may be shown, and returns whether the text has it.
    fn input<P: Puzzle>(&mut self, run: &Run<P>) -> io::Result<bool> {
        if run.is_secret {
            return Ok(false);
        }
        self.json["input"] = String::from_utf8_lossy(&run.input).into();
        let text = run.parts[0].text();
        match text.lines().count() {
            ..=MOST_LINES => write!(self.text, "\n{text}").map(|()| true),
            lines => writeln!(self.text, "\n({lines} lines, which --json gives)").map(|()| false),
        }
    }
}
