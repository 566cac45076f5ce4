//! The results of `overcompute cubes`, as text and as JSON.

use std::io::{self, Write};
use std::iter;

use overcompute::cubes::{Formula, Term};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::run::{Answer, Findings, Job};
use crate::cli::json::{List, Text};
use crate::cli::rule::{self, Counted, RunFlags};
use crate::cli::{prose, table};
use crate::watchers::stopped_line;

/// The most dimensions that go side by side in a history. More get further tables.
const COLUMNS: usize = 6;

impl Job<'_> {
    pub fn text(&self, out: &mut dyn Write, flags: &RunFlags) -> io::Result<()> {
        let Findings { answers, formula, .. } = &self.findings;
        if let Some(every) = self.history {
            let equally_long = answers.chunk_by(|a, b| a.cycles == b.cycles);
            for group in equally_long.flat_map(|answers| answers.chunks(COLUMNS)) {
                self.history_table(out, group, every)?;
            }
        }
        if let Some(formula) = formula {
            let cycle = self.request.shown_cycle(self.request.setup.cycles);
            let (from, terms) = (formula.holds_from(), prose::join(formula.terms(), "\n  + "));
            let title = format!("The population at cycle {cycle}, for every D from {from} up");
            let sum = if terms.is_empty() { "0" } else { &terms };
            writeln!(out, "{title}, with k = D - 2:\n    {sum}\n")?;
        }
        let has_parts = flags.dims.is_none() && rule::is_puzzle(self.request.start);
        for Answer { dims, cycles, population, .. } in answers {
            let population = Counted::after(self.request.start, *dims, *cycles).answer(population);
            match flags.part {
                // A stopped run gets its own label, so that it is not mistaken for the answer.
                _ if *cycles < self.request.setup.cycles => {
                    let cycle = self.request.shown_cycle(*cycles);
                    writeln!(out, "{}", stopped_line(*dims, cycle, population))?;
                }
                Some(_) => writeln!(out, "{population}")?,
                None if has_parts => writeln!(out, "Part {}: {population}", dims - 2)?,
                None => writeln!(out, "{dims}D: {population}")?,
            }
        }
        Ok(())
    }

    fn history_table(&self, out: &mut dyn Write, group: &[Answer], every: u64) -> io::Result<()> {
        let titles = group.iter().map(|answer| format!("{}D", answer.dims));
        let header: Vec<String> = iter::once("cycle".into()).chain(titles).collect();
        let rows = (0..group[0].history.len()).map(|row| {
            let cycles = cycles_at(row, every, &group[0]);
            let counts = group.iter().map(|answer| {
                Counted::after(self.request.start, answer.dims, cycles)
                    .in_table(&answer.history[row])
            });
            iter::once(self.request.shown_cycle(cycles).to_string()).chain(counts).collect()
        });
        table::write(out, &header, rows)
    }
}

/// The number of cycles run at this `row` of a history. The last interval may be shorter.
fn cycles_at(row: usize, every: u64, answer: &Answer) -> u64 {
    every.saturating_mul(row as u64).min(answer.cycles)
}

impl Serialize for Job<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Findings { answers, formula, .. } = &self.findings;
        let entries = |is_finished: bool| {
            let wanted =
                move |it: &&Answer| (it.cycles == self.request.setup.cycles) == is_finished;
            List(answers.iter().filter(wanted).map(|answer| Entry(self, answer)))
        };
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("rule", &Text(&self.request.start.automaton))?;
        object.serialize_entry("cycles", &self.request.setup.cycles)?;
        if let Some(every @ 2..) = self.history {
            object.serialize_entry("every", &every)?;
        }
        object.serialize_entry("results", &entries(true))?;
        if self.findings.stopped_at.is_some() {
            object.serialize_entry("stopped", &entries(false))?;
        }
        if let Some(formula) = formula {
            object.serialize_entry("formula", &formula_json(formula))?;
        }
        object.end()
    }
}

/// An answer in JSON.
struct Entry<'a>(&'a Job<'a>, &'a Answer);

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(job, answer @ Answer { dims, engine, cycles, population, history }) = self;
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("dims", dims)?;
        object.serialize_entry("engine", engine.name())?;
        if *cycles != job.request.setup.cycles {
            object.serialize_entry("cycles", cycles)?;
        }
        object.serialize_entry("population", &Text(population))?;
        if job.history.is_some() {
            object.serialize_entry("history", &List(history.iter().map(Text)))?;
        }
        if Counted::is_ever_dead(job.request.start, *dims) {
            let counted = |cycles| Counted::after(job.request.start, *dims, cycles).name();
            object.serialize_entry("counts", counted(*cycles))?;
            if let Some(every) = job.history {
                let rows = (0..history.len()).map(|row| counted(cycles_at(row, every, answer)));
                object.serialize_entry("history_counts", &List(rows))?;
            }
        }
        object.end()
    }
}

fn formula_json(formula: &Formula) -> Value {
    let term_json = |Term { base, coefficients, denominator, .. }: Term| {
        let coefficients = List(coefficients.iter().map(Text));
        json!({"base": base, "coefficients": coefficients, "denominator": Text(denominator)})
    };
    let terms = Vec::from_iter(formula.terms().into_iter().map(term_json));
    json!({"from_dims": formula.holds_from(), "text": Text(formula), "terms": terms})
}
