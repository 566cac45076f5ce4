//! Everything that one comparison found. The terminal and each export format read only this.

use super::units;
use crate::cli::prose;
use crate::cli::terminal::printable;
use crate::compare::measure::{Budget, Cost, Entrant, Race, entrants};
use crate::compare::sweep::Parameter;

/// The machine counts as busy if the measuring thread got less than this fraction of a core.
const BUSY: f64 = 0.9;

pub struct Report {
    pub subject: Subject,
    pub cpu: String,
    pub threads: usize,
    pub budget: Budget,
    /// The minimum time to parse the input, or 0 if it was generated.
    pub parse_ns: f64,
    pub swept: Vec<Parameter>,
    /// The races, with the first sweep varying fastest.
    pub races: Vec<Race>,
    /// Whether to show each race's own table, every pair, and variants that are no faster.
    pub verbose: bool,
}

/// What was raced.
pub struct Subject {
    pub puzzle: &'static str,
    /// A file's name, which may hold any character, or what was generated.
    pub input: String,
    pub seed: Option<u64>,
    pub rule: Option<String>,
}

/// The name of this machine's processor, or else of its architecture.
pub fn processor() -> String {
    let name = processor_name().map(|name| name.trim().to_owned());
    name.filter(|name| !name.is_empty()).unwrap_or(std::env::consts::ARCH.into())
}

#[cfg(target_os = "linux")]
fn processor_name() -> Option<String> {
    let text = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = text.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.into())
}

#[cfg(not(target_os = "linux"))]
fn processor_name() -> Option<String> {
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    Some(system.cpus().first()?.brand().into())
}

impl Report {
    pub fn title(&self) -> String {
        format!("{}: {}", self.subject.puzzle, printable(&self.subject.input))
    }

    /// Two lines: the settings that all races share, and the machine.
    pub fn settings(&self) -> [String; 2] {
        let first = self.races[0].values;
        let is_shared = |parameter| {
            !self.swept.contains(&parameter)
                && self.races.iter().all(|race| race.values.get(parameter) == first.get(parameter))
        };
        let shared = Some(units::describe(first.only(is_shared))).filter(|it| !it.is_empty());
        let seed = self.subject.seed.map(|seed| format!("seed {seed}"));
        let parse =
            (self.parse_ns > 0.0).then(|| format!("parsed in {}", units::time(self.parse_ns)));
        let input = [shared, self.subject.rule.clone(), seed, parse].into_iter().flatten();

        let (simd, version) = (overcompute::simd_level(), env!("CARGO_PKG_VERSION"));
        let (cpu, threads) = (printable(&self.cpu), prose::counted(self.threads, "thread"));
        let busy = if self.was_busy() { ", on a busy machine" } else { "" };
        [prose::join(input, ", "), format!("{cpu}, {simd}, {threads}, overcompute {version}{busy}")]
    }

    /// The mean fraction of a core that the measuring thread got, if anything was timed.
    pub fn core_share(&self) -> Option<f64> {
        let all = self.races.iter().flat_map(Race::finished);
        ndarray::Array1::from_iter(all.map(|(_, measured)| measured.core_share)).mean()
    }

    pub fn was_busy(&self) -> bool {
        self.core_share().is_some_and(|share| share < BUSY)
    }

    /// The parameter that changes between races. Without a sweep, only the dimensions can.
    pub fn along(&self) -> Parameter {
        self.swept.first().copied().unwrap_or(Parameter::Dims)
    }

    /// Describes the parameter values that distinguish `race` from the others.
    pub fn place(&self, race: &Race) -> String {
        units::describe(race.values.only(|it| it == self.along() || self.swept.contains(&it)))
    }

    /// " in 2 dimensions", for a single sweep of another parameter. Otherwise it is empty.
    pub fn in_dimensions(&self) -> String {
        let dims = self.races[0].values.get(Parameter::Dims);
        let fixed = dims.filter(|_| self.along() != Parameter::Dims);
        fixed.map_or(String::new(), |dims| format!(" in {}", prose::counted(dims, "dimension")))
    }

    /// The races along the first sweep, once for each value of the second.
    pub fn lines(&self) -> impl Iterator<Item = &[Race]> {
        let second = |race: &Race| race.values.get(*self.swept.get(1)?);
        self.races.chunk_by(move |a, b| second(a) == second(b))
    }

    /// The entrants to show for `races`. An entrant needs a time or a lower bound, and a folded or
    /// threaded variant must be clearly faster than its engine's plainer ones in some race.
    pub fn shown(&self, races: &[Race]) -> Vec<Entrant> {
        let all = entrants(races);
        let earns_row = |entrant: Entrant, race: &Race| {
            let mut plainer = all.clone();
            plainer.retain(|other| other.engine == entrant.engine && *other < entrant);
            let Some(time) = race.cost(entrant, Cost::Time) else { return false };
            let lead =
                race.best(&plainer, Cost::Time).and_then(|it| race.ratio(it, entrant, Cost::Time));
            let gains =
                !time.is_bound && lead.is_none_or(|lead| lead.value > 1.0 && !lead.is_tie());
            self.verbose || plainer.is_empty() || gains
        };
        all.iter().copied().filter(|&it| races.iter().any(|race| earns_row(it, race))).collect()
    }
}

#[cfg(test)]
mod tests;
