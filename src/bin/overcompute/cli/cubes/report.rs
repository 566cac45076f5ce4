//! The results of `overcompute cubes`, as text and as JSON.

use std::io::{self, Write};

use overcompute::cubes::{Formula, Rule, Term};
use serde_json::{Value, json};

use super::run::Answer;
use crate::cli::table;

/// What stands before each answer.
#[derive(Clone, Copy)]
pub enum Labels {
    Parts,
    Dims,
    Bare,
}

pub struct Report {
    pub rule: Rule,
    pub cycles: u64,
    pub results: Vec<Answer>,
    pub formula: Option<Formula>,
    pub history: bool,
}

impl Answer {
    fn population(&self) -> String {
        self.populations.last().map(ToString::to_string).unwrap_or_default()
    }
}

impl Report {
    pub fn text(&self, out: &mut dyn Write, labels: Labels) -> io::Result<()> {
        if self.history {
            // A few dimensions go side by side, and more get further tables.
            for group in self.results.chunks(6) {
                let titles = group.iter().map(|answer| format!("{}D", answer.dims));
                let header: Vec<String> = ["cycle".into()].into_iter().chain(titles).collect();
                let rows = (0..=self.cycles as usize).map(|cycle| {
                    let cells = group.iter().map(|answer| answer.populations[cycle].to_string());
                    [cycle.to_string()].into_iter().chain(cells).collect()
                });
                table::write(out, &header, rows)?;
            }
        }
        if let Some(formula) = &self.formula {
            let (cycle, from) = (self.cycles, formula.holds_from());
            writeln!(
                out,
                "The population at cycle {cycle}, for every D from {from} up, with k = D - 2:"
            )?;
            let terms: Vec<String> = formula.terms().iter().map(Term::to_string).collect();
            writeln!(
                out,
                "    {}\n",
                if terms.is_empty() { "0".into() } else { terms.join("\n  + ") }
            )?;
        }
        self.results.iter().try_for_each(|answer| match labels {
            Labels::Parts => writeln!(out, "Part {}: {}", answer.dims - 2, answer.population()),
            Labels::Dims => writeln!(out, "{}D: {}", answer.dims, answer.population()),
            Labels::Bare => writeln!(out, "{}", answer.population()),
        })
    }

    /// Written one result at a time, as thousands of dimensions make a long text.
    pub fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, r#"{{"rule":"{}","cycles":{},"results":["#, self.rule, self.cycles)?;
        for (index, answer) in self.results.iter().enumerate() {
            let mut result = json!({"dims": answer.dims, "engine": answer.engine.name(), "population": answer.population()});
            if self.history {
                result["history"] = strings(&answer.populations);
            }
            write!(out, "{}{result}", if index == 0 { "" } else { "," })?;
        }
        write!(out, "]")?;
        if let Some(formula) = &self.formula {
            let term = |term: &Term| {
                let (coefficients, denominator) =
                    (strings(&term.coefficients), term.denominator.to_string());
                json!({"base": term.base, "coefficients": coefficients, "denominator": denominator})
            };
            let terms: Value = formula.terms().iter().map(term).collect();
            let formula = json!({"from_dims": formula.holds_from(), "text": formula.to_string(), "terms": terms});
            write!(out, r#","formula":{formula}"#)?;
        }
        writeln!(out, "}}")
    }
}

fn strings(numbers: &[impl ToString]) -> Value {
    numbers.iter().map(ToString::to_string).collect()
}
