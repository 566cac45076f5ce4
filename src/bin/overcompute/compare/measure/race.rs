//! The results of a comparison: a [`Race`] for each input, with a row for each entrant.

use indexmap::IndexMap;

use super::occupancy::Fullness;
use super::{Entrant, Figure};
use crate::compare::sweep::{Parameter, Values};

/// The fraction by which a ratio of times varies between runs of the whole program. The samples
/// within one run cannot show this, so it is the minimum spread of such a ratio.
const DRIFT: f64 = 0.1;

/// One input, and how each entrant did on it.
#[derive(Default)]
pub struct Race {
    pub values: Values,
    pub rows: Rows,
    /// Whether a generated start covers less than half of the requested size, as one blinker does.
    pub is_undersized: bool,
    /// Whether the answer counts dead cells, as it may under birth on 0.
    pub counts_dead: bool,
}

pub type Rows = IndexMap<Entrant, Result<Measured, Stop>>;

#[derive(Clone, Debug)]
pub struct Measured {
    pub facts: Facts,
    /// The nanoseconds that one run takes.
    pub median: Figure,
    pub min: f64,
    pub samples: usize,
    /// The measuring thread's CPU time divided by the wall time, over all samples.
    pub core_share: f64,
}

/// The results of an entrant's trial run.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The engine that ended the run, which for `auto` is its choice.
    pub engine: &'static str,
    /// The answer in decimal, or `None` for a game that no board wins.
    pub answer: Option<String>,
    /// A hash of every cell or every win, if the engine can list them.
    pub state: Option<u64>,
    pub peak_bytes: u64,
    pub cells_touched: u64,
    /// How full the world was. Bingo has no such figure.
    pub fullness: Option<Fullness>,
    /// The bytes of the whole tensor, if the engine held only a chunk of it at a time.
    pub whole_tensor: Option<f64>,
    /// Whether it stopped at the first win, and left the rest of the game unplayed.
    pub stopped_early: bool,
}

/// Why an entrant has no time.
#[derive(Clone, Debug)]
pub struct Stop {
    pub status: Status,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    /// The engine does not support such a run, so it neither wins nor loses.
    Unsuited,
    /// The run was not started, because it would pass a limit.
    Skipped,
    /// The run was stopped after this many nanoseconds.
    CutOff(f64),
}

impl Stop {
    pub fn word(&self) -> &'static str {
        if matches!(self.status, Status::CutOff(_)) { "cut off" } else { "skipped" }
    }
}

/// What entrants are ranked by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    Time,
    Memory,
}

/// Who won a race, and by how much.
#[derive(Clone, Copy, Debug)]
pub struct Lead {
    pub winner: Entrant,
    /// The runner-up of another engine, and its cost divided by the winner's, if that is known.
    pub next: Option<(Entrant, Figure)>,
}

impl Lead {
    pub fn is_clear(&self) -> bool {
        self.next.is_none_or(|(_, lead)| !lead.is_tie())
    }
}

impl Race {
    pub fn measured(&self, entrant: Entrant) -> Option<&Measured> {
        self.rows.get(&entrant)?.as_ref().ok()
    }

    pub fn finished(&self) -> impl Iterator<Item = (Entrant, &Measured)> {
        self.rows.iter().filter_map(|(&entrant, row)| Some((entrant, row.as_ref().ok()?)))
    }

    /// Whether `entrant` takes part in this race. One that was skipped or cut off does, and loses.
    pub fn has(&self, entrant: Entrant) -> bool {
        !matches!(self.rows.get(&entrant), None | Some(Err(Stop { status: Status::Unsuited, .. })))
    }

    /// The cost in nanoseconds or bytes. The time of an entrant that was cut off is a lower bound.
    pub fn cost(&self, entrant: Entrant, cost: Cost) -> Option<Figure> {
        match (self.rows.get(&entrant)?, cost) {
            (Ok(measured), Cost::Time) => Some(measured.median),
            (Ok(row), Cost::Memory) => Some(Figure::exact(row.facts.peak_bytes.max(1) as f64)),
            (&Err(Stop { status: Status::CutOff(spent), .. }), Cost::Time) => {
                Some(Figure { is_bound: true, ..Figure::exact(spent) })
            }
            _ => None,
        }
    }

    /// The cost of `entrant` divided by that of `best`. A lower bound counts only if well above 1.
    pub fn ratio(&self, entrant: Entrant, best: Entrant, cost: Cost) -> Option<Figure> {
        let drift = if cost == Cost::Time { DRIFT } else { 0.0 };
        let ratio = self.cost(entrant, cost)?.over(self.cost(best, cost)?, drift);
        let is_known = !ratio.is_bound || ratio.value.ln() > ratio.margin();
        is_known.then_some(if entrant == best { Figure::exact(1.0) } else { ratio })
    }

    /// The one of `field` that finished at the least cost.
    pub fn best(&self, field: &[Entrant], cost: Cost) -> Option<Entrant> {
        let costs = field.iter().filter_map(|&entrant| Some((entrant, self.cost(entrant, cost)?)));
        let finished = costs.filter(|(_, figure)| !figure.is_bound);
        finished.min_by(|a, b| a.1.value.total_cmp(&b.1.value)).map(|(entrant, _)| entrant)
    }

    /// The winner among `field`. An entrant that was skipped or cut off loses. There is no winner
    /// in an empty world, or if none of its opponents takes part.
    pub fn win(&self, field: &[Entrant], cost: Cost) -> Option<Lead> {
        let winner = self.best(field, cost)?;
        let opponents = || field.iter().copied().filter(|other| other.engine != winner.engine);
        let is_contest = opponents().count() == 0 || opponents().any(|other| self.has(other));
        let leads = opponents().filter_map(|other| Some((other, self.ratio(other, winner, cost)?)));
        let next = leads.min_by(|a, b| a.1.value.total_cmp(&b.1.value));
        (is_contest && !self.is_empty()).then_some(Lead { winner, next })
    }

    /// How full the world was. All finishers agree on it, but an exact figure beats an estimate.
    pub fn fullness(&self) -> Option<Fullness> {
        self.finished().filter_map(|(_, row)| row.facts.fullness).min_by_key(|it| it.is_estimate)
    }

    pub fn is_empty(&self) -> bool {
        self.fullness().is_some_and(|fullness| fullness.live_cells == 0.0)
    }

    /// The race's position along a sweep, if it is positive and so fits on a log axis. For a sweep
    /// of density this is the measured occupancy, as the density describes only the start. An
    /// undersized start has no position, because its occupancy refers to a much smaller box.
    fn position(&self, along: Parameter) -> Option<f64> {
        match along {
            Parameter::Density if self.is_undersized => None,
            Parameter::Density => self.fullness()?.occupancy,
            _ => self.values.get(along),
        }
        .filter(|&position| position > 0.0)
    }
}

/// The races that have a position `along` a sweep, in ascending order. A single bingo race has no
/// dimensions to be placed by, and gets position 1.
pub fn in_order(races: &[Race], along: Parameter) -> Vec<(f64, &Race)> {
    if let [only] = races
        && only.values.get(along).is_none()
    {
        return vec![(1.0, only)];
    }
    let mut placed = Vec::from_iter(races.iter().filter_map(|it| Some((it.position(along)?, it))));
    placed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    placed
}

/// Every entrant that has a row in any of `races`, in table order.
pub fn entrants(races: &[Race]) -> Vec<Entrant> {
    let mut all = Vec::from_iter(races.iter().flat_map(|race| race.rows.keys().copied()));
    all.sort_unstable();
    all.dedup();
    all
}

#[cfg(test)]
impl Race {
    /// A race of this size, with these medians and a spread of 1%. An `Err` was cut off at that time.
    pub fn fake(size: f64, medians: &[(Entrant, Result<f64, f64>)]) -> Self {
        let measured = |min: f64| {
            let median = Figure { spread: 0.01, ..Figure::exact(min) };
            Measured { facts: Facts::default(), median, min, samples: 9, core_share: 1.0 }
        };
        let cut_off = |spent| Stop { status: Status::CutOff(spent), reason: "too slow".into() };
        let rows =
            medians.iter().map(|&(entrant, it)| (entrant, it.map(measured).map_err(cut_off)));
        let values = Values::default().with(Parameter::Size, size);
        Self { values, rows: rows.collect(), ..Self::default() }
    }
}
