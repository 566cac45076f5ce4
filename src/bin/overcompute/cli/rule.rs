//! `--rule` and `--edge`, and what a rule and its world mean for a run.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use overcompute::cubes::{Automaton, AutomatonFile, Edge, Format, ReadOptions};

use super::{Common, Result};

#[derive(clap::Args)]
pub struct RuleFlags {
    /// Any rule as Golly spells it, such as B36/S23, HighLife, B2/S34H or 345/2/4. A world follows a
    /// colon: B3/S23:T30,20 is a torus [default: the file's, or B3/S23]
    #[arg(long, value_parser = automaton)]
    pub rule: Option<Automaton>,
    /// Make the input's own rows and columns the whole world: a torus (wrap), or within walls
    /// (dead). Added axes stay unbounded
    #[arg(long, value_parser = edge(), hide_possible_values = true, value_name = "wrap|dead")]
    pub edge: Option<Edge>,
}

impl RuleFlags {
    pub fn read_options(&self, common: &Common) -> ReadOptions {
        let mut options = common.pattern_options();
        (options.automaton, options.edge) = (self.rule.clone(), self.edge);
        options
    }
}

fn automaton(text: &str) -> Result<Automaton, String> {
    text.parse().map_err(|error: overcompute::Error| error.to_string())
}

fn edge() -> impl TypedValueParser<Value = Edge> {
    PossibleValuesParser::new(["wrap", "dead"].map(PossibleValue::new))
        .map(|name| if name == "wrap" { Edge::Wrap } else { Edge::Dead })
}

/// The fewest dimensions that hold both a file's pattern and its world.
pub fn own_dims(file: &AutomatonFile) -> usize {
    file.pattern.dims().max(file.automaton.space().dims())
}

/// Whether a file runs in the puzzle's dimensions, unless others are asked for.
pub fn is_puzzle(file: &AutomatonFile) -> bool {
    file.format == Format::Grid && leaves_dims_open(&file.automaton)
}

/// Whether neither the rule nor the world has a number of dimensions of its own.
pub fn leaves_dims_open(automaton: &Automaton) -> bool {
    automaton.space().dims() == 2 && automaton.check_dims(3).is_ok()
}
