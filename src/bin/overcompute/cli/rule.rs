//! The flags that define a run of cubes, and what a rule and its world mean for that run.

use std::fmt::Display;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use overcompute::cubes::{Automaton, AutomatonFile, Edge, Format, ReadOptions};

use super::values::{self, Dims};
use super::{Common, Result, prose};

pub const PUZZLE_CYCLES: u64 = 6;
const HEADING: &str = "Other rules and worlds";

#[derive(clap::Args)]
pub struct RunFlags {
    /// Only one part of the puzzle: 1 is three dimensions, and 2 is four. `cubes` then prints its answer with no label
    #[arg(long, conflicts_with = "dims", value_parser = values::part())]
    pub part: Option<usize>,
    /// The dimensions to run in: a number (5), a list (3,4,10) or a range (3-8) [default: 3,4 for the
    /// puzzle's grid, or else what the file, its rule or its world has]
    #[arg(long, value_name = "LIST", value_parser = values::dims)]
    pub dims: Option<Dims>,
    /// The number of cycles to run, from the state in the file: 100, 2.5e6, 1_000_000 or 1,000,000 [default: 6]
    #[arg(long, visible_alias = "generations", value_name = "N", value_parser = values::cycles)]
    pub cycles: Option<u64>,
    #[command(flatten)]
    pub rule: RuleFlags,
}

impl RunFlags {
    pub fn read_options(&self, common: &Common) -> ReadOptions {
        let mut options = self.rule.read_options(common);
        options.dims = self.dims.as_ref().and_then(|dims| dims.list().ok()?.into_iter().min());
        options
    }

    /// The dimensions that `--part` or `--dims` asks for.
    pub fn dims(&self) -> Result<Option<Vec<usize>>> {
        let listed = self.dims.as_ref().map(Dims::list).transpose()?;
        Ok(listed.or(self.part.map(|part| vec![part + 2])))
    }
}

#[derive(clap::Args)]
pub struct RuleFlags {
    /// Any rule as Golly spells it, such as B36/S23, HighLife, B2/S34H or 345/2/4. A world follows a
    /// colon: B3/S23:T30,20 is a torus. Without one, the file's world is kept [default: the file's, or B3/S23]
    #[arg(long, help_heading = HEADING)]
    pub rule: Option<Automaton>,
    /// Make the input's own rows and columns the whole world: a torus (wrap), or within walls
    /// (dead). Added axes have no edge, so give --dims 2 for a flat world. open removes a world's edges
    #[arg(long, help_heading = HEADING, value_parser = edge(), hide_possible_values = true, value_name = "wrap|dead|open")]
    pub edge: Option<Edge>,
}

impl RuleFlags {
    pub fn read_options(&self, common: &Common) -> ReadOptions {
        let mut options = common.pattern_options();
        (options.rule, options.edge) = (self.rule.clone(), self.edge);
        options
    }

    /// The rule from `--rule`, or else Life.
    pub fn automaton(&self) -> Automaton {
        self.rule.clone().unwrap_or_default()
    }

    /// Warns if a run adds axes to the world from `--edge`. Few users expect those to be unbounded.
    pub fn note_world(&self, automaton: &Automaton, dims: &[usize], common: &Common) {
        let own = automaton.space().dims();
        let world = match self.edge {
            _ if dims.iter().all(|&dims| dims <= own) => return,
            Some(Edge::Wrap) => "a torus",
            Some(Edge::Dead) => "a walled world",
            _ => return,
        };
        let sides = (0..own).rev().map(|axis| automaton.space().axis(own, axis).cells());
        let sides = prose::join(sides.flatten().map(Iterator::count), " x ");
        common.note(&format!(
            "--edge made {world} of {sides} cells, but this run adds axes that have no edge: \
             give --dims {own} to add none"
        ));
    }
}

fn edge() -> impl TypedValueParser<Value = Edge> {
    PossibleValuesParser::new(["wrap", "dead", "open"]).map(|name| match &*name {
        "wrap" => Edge::Wrap,
        "dead" => Edge::Dead,
        _ => Edge::Open,
    })
}

/// Whether a file is a puzzle input, which runs in 3 and 4 dimensions by default.
pub fn is_puzzle(file: &AutomatonFile) -> bool {
    file.format == Format::Grid && leaves_dims_open(&file.automaton)
}

/// Whether neither the rule nor the world implies a number of dimensions.
pub fn leaves_dims_open(automaton: &Automaton) -> bool {
    automaton.space().dims() == 2 && automaton.check_dims(3).is_ok()
}

/// Which cells a population counts. Under birth on 0 the background may be alive, and the
/// population is then the number of dead cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Counted {
    Live,
    Dead,
}

impl Counted {
    pub fn at(automaton: &Automaton, dims: usize, cycle: u64) -> Self {
        if automaton.is_background_alive(dims, cycle) { Self::Dead } else { Self::Live }
    }

    /// After `cycles` cycles from `start`.
    pub fn after(start: &AutomatonFile, dims: usize, cycles: u64) -> Self {
        Self::at(&start.automaton, dims, start.cycle.wrapping_add(cycles))
    }

    /// Whether any cycle of a run from `start` counts dead cells.
    pub fn is_ever_dead(start: &AutomatonFile, dims: usize) -> bool {
        start.automaton.is_background_alive(dims, 1)
    }

    /// The name in JSON and CSV.
    pub fn name(self) -> &'static str {
        if self == Self::Live { "live" } else { "dead" }
    }

    /// The same as [`answer`](Self::answer), short enough for a table.
    pub fn in_table(self, count: impl Display) -> String {
        if self == Self::Live { count.to_string() } else { format!("{count} dead") }
    }

    /// An answer, which is a bare number only if it counts live cells.
    pub fn answer(self, count: impl Display) -> String {
        match self {
            Self::Live => count.to_string(),
            Self::Dead => format!("{} on a live background", prose::counted(count, "dead cell")),
        }
    }
}
