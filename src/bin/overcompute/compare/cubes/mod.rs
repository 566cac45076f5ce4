//! The race on cubes: who takes part, and on what.

mod means;
mod runner;
mod workload;

use std::ops::Range;

use overcompute::cubes::{Automaton, AutomatonFile, Edge, Engine, Pattern, Setup};

use self::runner::Run;
pub use self::workload::Kind;
use super::entrant::{Asked, line_up};
use super::sweep::{Parameter, Values};
use super::{Bench, Disagreement, Entrant, Point, Role, Row, Stop, Variant};
use crate::worlds;

fn describe(engine: Engine) -> Entrant {
    let role = match engine {
        Engine::Hash => Role::HashSet,
        Engine::Dense => Role::Array,
        Engine::Sparse => Role::Rival,
        _ if engine.needs_flat_start() => Role::Symmetric,
        _ => Role::Tuned,
    };
    Entrant::plain(role, engine.name(), engine.summary())
}

pub enum Source {
    File(AutomatonFile),
    /// With an `edge` and no other world, the world is the box that is generated.
    Generated {
        kind: Kind,
        seed: u64,
        automaton: Automaton,
        edge: Option<Edge>,
    },
}

impl Source {
    pub fn automaton(&self) -> &Automaton {
        match self {
            Self::File(AutomatonFile { automaton, .. }) | Self::Generated { automaton, .. } => {
                automaton
            }
        }
    }

    /// The rule and the world, whose size may change within a sweep.
    pub fn rule_in_words(&self) -> String {
        let world = match self {
            Self::Generated { edge: Some(Edge::Wrap), .. } => " on a torus",
            Self::Generated { edge: Some(_), .. } => " within walls",
            _ => "",
        };
        format!("{}{world}", self.automaton())
    }
}

pub struct Race {
    pub source: Source,
    pub engines: Option<Vec<Asked<Engine>>>,
    /// For the entrants that may use more than one.
    pub threads: usize,
}

impl Race {
    /// Measures the input that `values` define. They have the dimensions and the cycles at least.
    pub fn point(&self, mut values: Values, bench: &Bench<'_>) -> Result<Point, Disagreement> {
        let whole = |parameter| values.get(parameter).expect("always given");
        let mut setup =
            Setup::new(whole(Parameter::Dims) as usize, whole(Parameter::Cycles) as u64);
        setup.automaton = Some(self.source.automaton().clone());
        setup.max_memory = bench.budget.memory();
        // Every row does each cycle's work, even where the later cycles could be foretold.
        setup.skip_ahead = false;
        let mut is_huddled = false;
        let rows = match self.source {
            Source::File(ref start) => self.measure(start, setup, bench)?,
            Source::Generated { kind, seed, ref automaton, edge } => {
                let start =
                    kind.generate(setup.dims, automaton.space(), &mut values, seed, &bench.budget);
                let place = |(pattern, shape): (Pattern, Vec<usize>)| {
                    let is_short =
                        |side: &Range<i64>| 2 * (side.end - side.start) < shape[0] as i64;
                    // A world's edges make a box of their own.
                    is_huddled = edge.is_none()
                        && automaton.space().is_open()
                        && pattern.bounds().iter().any(is_short);
                    worlds::place(pattern, &shape, automaton, edge)
                        .map_err(|error| error.message().to_owned())
                };
                match start.and_then(place) {
                    Ok(start) => self.measure(&start, setup, bench)?,
                    Err(reason) => self.without_input(kind, &setup, &reason),
                }
            }
        };
        Ok(Point { values, rows, is_huddled })
    }

    fn measure(
        &self,
        file: &AutomatonFile,
        mut base: Setup,
        bench: &Bench<'_>,
    ) -> Result<Vec<Row>, Disagreement> {
        let (start, automaton) = (&file.pattern, &file.automaton);
        (base.automaton, base.first_cycle) = (Some(automaton.clone()), file.cycle);
        let run = |(entrant, setup)| Run { entrant, start, automaton, setup, budget: bench.budget };
        bench.measure(&Vec::from_iter(self.entries(start, &base).into_iter().map(run)))
    }

    /// The rows that a start of this `kind` would have had, each with the `reason` why there is none.
    fn without_input(&self, kind: Kind, base: &Setup, reason: &str) -> Vec<Row> {
        let entries = self.entries(&kind.stand_in(base.dims), base);
        let row = |(entrant, _)| Row { entrant, result: Err(Stop::NoInput(reason.into())) };
        entries.into_iter().map(row).collect()
    }

    /// Each entrant with its settings. An engine that does not suit the run is left out, unless it
    /// was asked for or makes the headline. Beyond Life-like rules with no edge, every engine has a row,
    /// so that those which do not take the run say why.
    fn entries(&self, start: &Pattern, base: &Setup) -> Vec<(Entrant, Setup)> {
        let is_wide = base.automaton.as_ref().is_some_and(|it| it.as_rule().is_none());
        let mut entries = Vec::new();
        for (asked, entrant) in line_up(self.engines.as_deref(), Engine::ALL, describe) {
            let mut enter = |variant| {
                let mut setup = base.clone();
                setup.engine = asked;
                (setup.fold, setup.threads) = match variant {
                    Variant::Plain => (false, 1),
                    Variant::Folded => (true, 1),
                    Variant::Threaded | Variant::Auto => (true, self.threads),
                };
                entries.push((Entrant { variant, ..entrant }, setup));
            };
            let suits = asked.is_none_or(|engine| engine.suits(start, base));
            if !(suits || is_wide || self.engines.is_some() || entrant.role.is_headline()) {
                continue;
            }
            enter(entrant.variant);
            let Some(engine) = asked.filter(|_| suits || !is_wide) else { continue };
            if engine.folds() && has_axis_to_fold(start, base.dims) {
                enter(Variant::Folded);
            }
            if engine.uses_threads() && self.threads > 1 {
                enter(Variant::Threaded);
            }
        }
        entries
    }
}

/// Whether the start is one cell thick along some axis other than its rows and columns.
fn has_axis_to_fold(start: &Pattern, dims: usize) -> bool {
    let outer = &start.bounds()[..start.dims() - 2];
    start.dims() < dims || outer.iter().any(|side| side.end - side.start == 1)
}
