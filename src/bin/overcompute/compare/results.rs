//! What a comparison finds: a [`Point`] for each input, with a [`Row`] for each entrant.

use super::stats::{Ratio, Timing};
use super::sweep::{Parameter, Values};

/// What an entrant is allowed beyond one thread and no symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Plain,
    Folded,
    /// Threads, and folding too where there is an axis to fold.
    Threaded,
    /// The library's own choice of engine, with every means.
    Auto,
}

impl Variant {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Folded => "folded",
            Self::Threaded => "threaded",
            Self::Auto => "auto",
        }
    }
}

/// An engine with its settings. It is the same at every point of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entrant {
    pub engine: &'static str,
    pub variant: Variant,
}

impl Entrant {
    pub const AUTO: Self = Self { engine: "auto", variant: Variant::Auto };
    /// The engine that every dense one is set against, in both puzzles.
    pub const RIVAL: Self = Self::plain("sparse");

    pub const fn plain(engine: &'static str) -> Self {
        Self { engine, variant: Variant::Plain }
    }

    pub fn label(self) -> String {
        match self.variant {
            Variant::Plain | Variant::Auto => self.engine.into(),
            Variant::Folded => format!("{} + folding", self.engine),
            Variant::Threaded => format!("{} + threads", self.engine),
        }
    }
}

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
    pub(super) fn new(has_started: bool, reason: String) -> Self {
        if has_started { Self::CutOff(reason) } else { Self::Skipped(reason) }
    }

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

impl Row {
    pub fn measured(&self) -> Option<&Measured> {
        self.result.as_ref().ok()
    }

    pub fn timing(&self) -> Option<Timing> {
        self.measured().map(|measured| measured.timing)
    }
}

/// One input, and how each entrant did on it.
#[derive(Clone, Debug)]
pub struct Point {
    pub values: Values,
    pub rows: Vec<Row>,
}

impl Point {
    pub fn row(&self, entrant: Entrant) -> Option<&Row> {
        self.rows.iter().find(|row| row.entrant == entrant)
    }

    /// Whether the entrant is in the contest here, be it only to lose.
    pub fn has(&self, entrant: Entrant) -> bool {
        self.row(entrant).is_some_and(|row| !matches!(row.result, Err(Stop::Unsuited(_))))
    }

    /// The rows that finished, the fastest first.
    pub fn ranking(&self) -> Vec<(Entrant, Timing)> {
        let mut timed: Vec<_> =
            self.rows.iter().filter_map(|row| Some((row.entrant, row.timing()?))).collect();
        timed.sort_by(|a, b| a.1.median.total_cmp(&b.1.median));
        timed
    }

    /// A row's time over the fastest. That of the fastest itself is exactly 1.
    pub fn ratio(&self, row: &Row) -> Option<Ratio> {
        let (timing, &(fastest, best)) = (row.timing()?, self.ranking().first()?);
        let exact = Ratio { value: 1.0, uncertainty: 0.0 };
        Some(if row.entrant == fastest { exact } else { timing.over(&best) })
    }

    /// The facts of some entrant that finished, for those on which all agree. Exact ones go first.
    pub fn facts(&self) -> Option<&Facts> {
        let all = self.rows.iter().filter_map(Row::measured).map(|measured| &measured.facts);
        all.min_by_key(|facts| facts.means_are_estimates)
    }

    /// Where the point lies along a sweep, if a log axis has a place for it. A density is only what
    /// the input started with, so the measured occupancy stands in for it.
    pub fn position(&self, along: Parameter) -> Option<f64> {
        match along {
            Parameter::Density => self.facts()?.occupancy,
            _ => self.values.get(along),
        }
        .filter(|&position| position > 0.0)
    }
}

#[cfg(test)]
impl Point {
    /// A point with these medians and a spread of 1%. An entrant without one was cut off.
    pub fn fake(values: Values, medians: &[(Entrant, Option<f64>)]) -> Self {
        let measured = |median: f64| Measured {
            facts: Facts::default(),
            timing: Timing { min: median, median, spread: median / 100.0, samples: 9 },
            state_checked: true,
        };
        let rows = medians.iter().map(|&(entrant, median)| Row {
            entrant,
            result: median.map(measured).ok_or(Stop::CutOff("too slow".into())),
        });
        Self { values, rows: rows.collect() }
    }
}
