//! What a comparison finds: a [`Point`] for each input, with a [`Row`] for each entrant.

use super::Entrant;
use super::stats::{Figure, Timing};
use super::sweep::{Parameter, Values};

/// What the untimed run of an entrant finds.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The engine that ended the run, which for `auto` is its choice.
    pub engine: &'static str,
    /// In decimal. A game that no board wins has none.
    pub answer: Option<String>,
    pub peak_bytes: u64,
    pub cells_touched: u64,
    /// The mean population over the start and each cycle. Bingo has none.
    pub live_cells: Option<f64>,
    /// The live share of the box that the start could grow into, over the same states.
    pub occupancy: Option<f64>,
    /// Whether those two are estimates, because the engine took several cycles in a step.
    pub means_are_estimates: bool,
}

#[derive(Clone, Debug)]
pub struct Measured {
    pub facts: Facts,
    pub timing: Timing,
    /// Whether its whole final state was found equal to another entrant's, and not only its answer.
    pub state_checked: bool,
    /// The share of its samples' time for which the measuring thread had a core.
    pub core_share: f64,
}

/// What entrants are ranked by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    Time,
    Memory,
}

impl Cost {
    /// In nanoseconds or bytes.
    pub fn of(self, measured: &Measured) -> Figure {
        match self {
            Self::Time => measured.timing.median,
            Self::Memory => Figure::exact(measured.facts.peak_bytes.max(1) as f64),
        }
    }

    /// The share by which a ratio changes from one run of the program to the next. The samples of
    /// one run do not show it.
    fn drift(self) -> f64 {
        if self == Self::Time { 0.1 } else { 0.0 }
    }
}

/// Why an entrant has no time.
#[derive(Clone, Debug)]
pub enum Stop {
    /// The input could not be generated, so no entrant has one.
    NoInput(String),
    /// It does not take such a run, and so is in no contest.
    Unsuited(String),
    /// It never started.
    Skipped(String),
    /// It was stopped on the way.
    CutOff(String),
}

impl Stop {
    pub fn word(&self) -> &'static str {
        match self {
            Self::NoInput(_) | Self::Unsuited(_) | Self::Skipped(_) => "skipped",
            Self::CutOff(_) => "cut off",
        }
    }

    pub fn reason(&self) -> &str {
        let (Self::NoInput(reason)
        | Self::Unsuited(reason)
        | Self::Skipped(reason)
        | Self::CutOff(reason)) = self;
        reason
    }
}

#[derive(Clone, Debug)]
pub struct Row {
    pub entrant: Entrant,
    pub result: Result<Measured, Stop>,
}

#[derive(Clone, Copy, Debug)]
pub struct Win {
    pub winner: Entrant,
    /// The best of another engine, if any finished, and its cost over the winner's.
    pub next: Option<(Entrant, Figure)>,
}

impl Win {
    pub fn is_clear(&self) -> bool {
        self.next.is_none_or(|(_, lead)| !lead.is_tie())
    }
}

/// One input, and how each entrant did on it.
#[derive(Clone, Debug)]
pub struct Point {
    pub values: Values,
    pub rows: Vec<Row>,
    /// Whether a generated start spans less than half of its size, as a lone blinker does.
    pub is_huddled: bool,
}

impl Point {
    pub fn result(&self, entrant: Entrant) -> Option<&Result<Measured, Stop>> {
        self.rows.iter().find(|row| row.entrant == entrant).map(|row| &row.result)
    }

    pub fn measured(&self, entrant: Entrant) -> Option<&Measured> {
        self.result(entrant)?.as_ref().ok()
    }

    pub fn finished(&self) -> impl Iterator<Item = (Entrant, &Measured)> {
        self.rows.iter().filter_map(|row| Some((row.entrant, row.result.as_ref().ok()?)))
    }

    /// Those that are in the contest here, be it only to lose.
    pub fn contestants(&self) -> impl Iterator<Item = Entrant> {
        let suited = self.rows.iter().filter(|row| !matches!(row.result, Err(Stop::Unsuited(_))));
        suited.map(|row| row.entrant)
    }

    pub fn hosts(&self, pair: [Entrant; 2]) -> bool {
        self.contestants().filter(|entrant| pair.contains(entrant)).count() == 2
    }

    /// Those of `field` that finished, the best first, each with its cost over the best's.
    pub fn ranking(&self, field: &[Entrant], cost: Cost) -> Vec<(Entrant, Figure)> {
        let with_cost = |&entrant: &Entrant| Some((entrant, cost.of(self.measured(entrant)?)));
        let mut ranking: Vec<_> = field.iter().filter_map(with_cost).collect();
        ranking.sort_by(|a, b| a.1.value.total_cmp(&b.1.value));
        if let [(_, best), others @ ..] = &mut ranking[..] {
            others.iter_mut().for_each(|(_, figure)| *figure = figure.over(*best, cost.drift()));
            *best = Figure::exact(1.0);
        }
        ranking
    }

    /// The winner among `field`. One that was skipped or cut off loses, but there is no contest in
    /// an empty world, or if the winner's opponents all take no part.
    pub fn win(&self, field: &[Entrant], cost: Cost) -> Option<Win> {
        let mut ranking = self.ranking(field, cost).into_iter();
        let (winner, _) = ranking.next()?;
        let opponents = Vec::from_iter(field.iter().filter(|it| it.engine != winner.engine));
        let is_contest =
            opponents.is_empty() || opponents.iter().any(|&&it| self.hosts([winner, it]));
        let next = ranking.find(|(entrant, _)| entrant.engine != winner.engine);
        (is_contest && !self.is_empty()).then_some(Win { winner, next })
    }

    pub fn is_empty(&self) -> bool {
        self.facts().is_some_and(|facts| facts.live_cells == Some(0.0))
    }

    /// The facts of some entrant that finished, for those on which all agree. Exact ones go first.
    pub fn facts(&self) -> Option<&Facts> {
        self.finished().map(|(_, row)| &row.facts).min_by_key(|facts| facts.means_are_estimates)
    }

    /// Where the point lies along a sweep, if a log axis has a place for it. A density is only what
    /// the input started with, so the measured occupancy stands in for it. That of a huddled start
    /// belongs to a far smaller box, and cannot be set beside the others.
    pub fn position(&self, along: Parameter) -> Option<f64> {
        match along {
            Parameter::Density if self.is_huddled => None,
            Parameter::Density => self.facts()?.occupancy,
            _ => self.values.get(along),
        }
        .filter(|&position| position > 0.0)
    }
}

#[cfg(test)]
impl Point {
    /// A point of this size, with these medians and a spread of 1%. One without was cut off.
    pub fn fake(size: f64, medians: &[(Entrant, Option<f64>)]) -> Self {
        let measured = |value: f64| Measured {
            facts: Facts::default(),
            timing: Timing { min: value, median: Figure { value, spread: 0.01 }, samples: 9 },
            state_checked: true,
            core_share: 1.0,
        };
        let rows = medians.iter().map(|&(entrant, median)| Row {
            entrant,
            result: median.map(measured).ok_or(Stop::CutOff("too slow".into())),
        });
        let values = Values::default().with(Parameter::Size, size);
        Self { values, rows: rows.collect(), is_huddled: false }
    }
}
