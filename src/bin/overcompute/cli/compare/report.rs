//! Everything that one comparison found. The terminal and each export format read only this.

use std::collections::BTreeSet;

use super::units;
use crate::cli::{Common, prose};
use crate::compare::sweep::{Parameter, Sweep};
use crate::compare::{Budget, Cost, Entrant, Point};

/// A machine is busy if the measuring thread had less than this share of a core.
const BUSY: f64 = 0.9;

pub struct Report {
    pub subject: Subject,
    pub machine: Machine,
    pub budget: Budget,
    /// The least time from the text to the parsed input, or 0 for an input that was generated.
    pub parse_ns: f64,
    pub sweeps: Vec<Sweep>,
    /// The first sweep changes fastest.
    pub points: Vec<Point>,
    /// Whether to show each point of a sweep, and the rows that add nothing.
    pub in_full: bool,
}

/// What was raced.
pub struct Subject {
    pub puzzle: &'static str,
    /// A file's name, which may hold any character, or what was generated.
    pub input: String,
    pub seed: Option<u64>,
    pub rule: Option<String>,
}

pub struct Machine {
    pub cpu: String,
    pub simd: &'static str,
    pub threads: usize,
    pub version: &'static str,
}

impl Machine {
    pub fn this(common: &Common) -> Self {
        let name = processor_name().map(|name| name.trim().to_owned());
        Self {
            cpu: name.filter(|name| !name.is_empty()).unwrap_or(std::env::consts::ARCH.into()),
            simd: overcompute::simd_level(),
            threads: threads(common),
            version: env!("CARGO_PKG_VERSION"),
        }
    }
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

/// The threads that an entrant can use. Asking starts the pool, so no measurement pays for that.
pub fn threads(common: &Common) -> usize {
    common.start_threads();
    // A thread allocates as it starts, which must not count as some engine's memory.
    rayon::broadcast(|_| ()).len()
}

impl Report {
    pub fn title(&self) -> String {
        let Subject { puzzle, input, .. } = &self.subject;
        format!("{puzzle}: {}", units::printable(input))
    }

    /// The rule, the seed and the values that all points share.
    pub fn settings(&self) -> String {
        let is_shared = |&(parameter, value): &(Parameter, f64)| {
            !self.is_swept(parameter)
                && self.points.iter().all(|point| point.values.get(parameter) == Some(value))
        };
        let shared = units::describe(self.points[0].values.iter().filter(is_shared));
        let seed = self.subject.seed.map(|seed| format!("seed {seed}"));
        let parse =
            (self.parse_ns > 0.0).then(|| format!("parsed in {}", units::time(self.parse_ns)));
        let parts = [Some(shared), self.subject.rule.clone(), seed, parse].into_iter().flatten();
        prose::join(parts.filter(|part| !part.is_empty()), ", ")
    }

    pub fn provenance(&self) -> String {
        let Machine { cpu, simd, threads, version } = &self.machine;
        let (cpu, threads) = (units::printable(cpu), prose::counted(threads, "thread"));
        let busy = if self.was_busy() { ", on a busy machine" } else { "" };
        format!("{cpu}, {simd}, {threads}, overcompute {version}{busy}")
    }

    /// The mean share of a core that the measuring thread had, if anything was timed.
    pub fn core_share(&self) -> Option<f64> {
        let all = self.points.iter().flat_map(Point::finished);
        ndarray::Array1::from_iter(all.map(|(_, measured)| measured.core_share)).mean()
    }

    pub fn was_busy(&self) -> bool {
        self.core_share().is_some_and(|share| share < BUSY)
    }

    pub fn is_swept(&self, parameter: Parameter) -> bool {
        self.sweeps.iter().any(|sweep| sweep.parameter == parameter)
    }

    /// What tells `point` from the others, if there are others.
    pub fn place(&self, point: &Point) -> String {
        let is_own = |&(parameter, _): &(Parameter, f64)| match self.sweeps[..] {
            [] => parameter == Parameter::Dims && self.points.len() > 1,
            _ => self.is_swept(parameter),
        };
        units::describe(point.values.iter().filter(is_own))
    }

    /// The points along the first sweep, once for each value of the second.
    pub fn lines(&self) -> impl Iterator<Item = &[Point]> {
        self.points.chunks(self.sweeps.first().map_or(1, |sweep| sweep.values.len()))
    }

    /// The entrants that finished at some of `points`: those worth a row, and those that are not,
    /// because they are nowhere clearly faster than a plainer variant of their engine.
    pub fn sift(&self, points: &[Point]) -> (Vec<Entrant>, Vec<Entrant>) {
        let gains = |entrant: Entrant, point: &Point| {
            let mut field = Vec::from_iter(point.contestants());
            field.retain(|other| other.engine == entrant.engine && *other <= entrant);
            match point.ranking(&field, Cost::Time)[..] {
                [(best, _), (_, lead), ..] => best == entrant && !lead.is_tie(),
                _ => point.measured(entrant).is_some(),
            }
        };
        let all = BTreeSet::from_iter(points.iter().flat_map(Point::finished).map(|row| row.0));
        all.iter().partition(|&&it| self.in_full || points.iter().any(|point| gains(it, point)))
    }

    /// The entrants that tables and charts of `points` show.
    pub fn shown(&self, points: &[Point]) -> Vec<Entrant> {
        self.sift(points).0
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::cli::compare::{findings, text};
    use crate::compare::{Role, Variant};

    /// A race in which threads take this time, and one thread takes 100.
    fn report(threaded: f64, core_share: f64) -> Report {
        let plain = Entrant::plain(Role::Tuned, "bits", "");
        let threads = Entrant { variant: Variant::Threaded, ..plain };
        let mut point = Point::fake(1.0, &[(plain, Some(100.0)), (threads, Some(threaded))]);
        point
            .rows
            .iter_mut()
            .flat_map(|row| &mut row.result)
            .for_each(|it| it.core_share = core_share);
        Report {
            subject: Subject { puzzle: "cubes", input: "".into(), seed: None, rule: None },
            machine: Machine { cpu: "".into(), simd: "", threads: 2, version: "" },
            budget: Budget { sampling: Duration::ZERO, timeout: Duration::ZERO, max_memory: 0 },
            parse_ns: 0.0,
            sweeps: Vec::new(),
            points: vec![point],
            in_full: false,
        }
    }

    #[test]
    fn half_a_core_gets_a_warning() {
        assert!(findings::warning(&report(50.0, 0.5)).unwrap().contains("a core for 50% of"));
        assert_eq!(findings::warning(&report(50.0, 0.98)), None);
    }

    #[test]
    fn threads_have_a_row_only_if_they_gain() {
        assert!(text::render(&report(50.0, 1.0)).contains("\nbits + threads "));
        assert!(text::render(&report(95.0, 1.0)).ends_with("no faster: bits + threads.\n"));
    }
}
