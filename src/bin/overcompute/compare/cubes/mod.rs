//! The race on cubes: who takes part, and on what.

mod runner;
mod workload;

use overcompute::cubes::{Engine, Pattern, Rule, Setup};

use self::runner::Run;
pub use self::workload::Kind;
use super::sweep::{Parameter, Values};
use super::{Asked, Bench, Disagreement, Entrant, Point, Row, Stop, Variant, line_up};

/// The array engines that are set against the sparse one. The first makes the headline.
pub const ARRAYS: &[&str] = &["dense", "packed"];

pub enum Source {
    Pattern(Pattern),
    Generated { kind: Kind, seed: u64 },
}

pub struct Race {
    pub source: Source,
    pub rule: Rule,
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
        (setup.rule, setup.max_memory) = (self.rule, bench.budget.memory());
        let measure = |start: &Pattern| {
            let entries = self.entries(Some(start), &setup).into_iter();
            let budget = bench.budget;
            let runs = entries.map(|(entrant, setup)| Run { entrant, start, setup, budget });
            bench.measure(&runs.collect::<Vec<_>>())
        };
        let rows = match self.source {
            Source::Pattern(ref start) => measure(start)?,
            Source::Generated { kind, seed } => {
                match kind.generate(setup.dims, &mut values, seed, &bench.budget) {
                    Ok(start) => measure(&start)?,
                    Err(reason) => {
                        let row = |(entrant, _)| Row {
                            entrant,
                            result: Err(Stop::NoInput(reason.clone())),
                        };
                        self.entries(None, &setup).into_iter().map(row).collect()
                    }
                }
            }
        };
        Ok(Point { values, rows })
    }

    /// Each entrant with its settings. Those that could add nothing on this start are left out.
    fn entries(&self, start: Option<&Pattern>, base: &Setup) -> Vec<(Entrant, Setup)> {
        let is_lifted_plane = start.is_some_and(|start| start.is_flat() && base.dims > 2);
        let can_fold = start.is_some_and(|start| {
            let outer = &start.bounds()[..start.dims() - 2];
            start.dims() < base.dims || outer.iter().any(|side| side.end - side.start == 1)
        });
        let mut entries = Vec::new();
        for engine in line_up(self.engines.as_deref(), [Engine::Dense, Engine::Sparse], Engine::ALL)
        {
            let mut enter = |variant, fold, threads| {
                let mut setup = base.clone();
                (setup.engine, setup.fold, setup.threads) = (engine, fold, threads);
                let entrant =
                    engine.map_or(Entrant::AUTO, |e| Entrant { engine: e.name(), variant });
                entries.push((entrant, setup));
            };
            match engine {
                None => enter(Variant::Auto, true, self.threads),
                Some(Engine::Tally) if !is_lifted_plane && self.engines.is_none() => {}
                Some(Engine::Packed) => {
                    enter(Variant::Plain, false, 1);
                    if can_fold {
                        enter(Variant::Folded, true, 1);
                    }
                    if self.threads > 1 {
                        enter(Variant::Threaded, true, self.threads);
                    }
                }
                Some(_) => enter(Variant::Plain, false, 1),
            }
        }
        entries
    }
}
