//! Everything that one comparison found. The terminal and each export format read only this.

use super::units;
use crate::cli::Common;
use crate::cli::prose;
use crate::compare::sweep::{Parameter, Sweep};
use crate::compare::{Budget, Entrant, Point, Roster, winners};

pub struct Report {
    pub subject: Subject,
    pub machine: Machine,
    pub budget: Budget,
    /// The least time from the text to the parsed input, or 0 for an input that was generated.
    pub parse_ns: f64,
    pub sweeps: Vec<Sweep>,
    /// The first sweep changes fastest.
    pub points: Vec<Point>,
}

/// What was raced.
pub struct Subject {
    pub puzzle: &'static str,
    pub roster: Roster,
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
    rayon::current_num_threads()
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
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    pub fn provenance(&self) -> String {
        let Machine { cpu, simd, threads, version } = &self.machine;
        let (cpu, threads) = (units::printable(cpu), prose::counted(threads, "thread"));
        format!("{cpu}, {simd}, {threads}, overcompute {version}")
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

    pub fn duels(&self) -> Vec<[Entrant; 2]> {
        self.subject.roster.duels(&self.points)
    }

    /// The fields whose winners a map shows, each with a title: the duels, then all engines if that
    /// tells something new.
    pub fn contests(&self) -> Vec<(String, Vec<Entrant>)> {
        let title = |[a, b]: [Entrant; 2]| format!("{} against {}", a.label(), b.label());
        let mut contests: Vec<_> =
            self.duels().into_iter().map(|d| (title(d), d.to_vec())).collect();
        let all = winners::engines(&self.points);
        let all = if all.is_empty() { winners::entrants(&self.points) } else { all };
        let winners = |field: &[Entrant]| {
            Vec::from_iter(
                self.points.iter().map(|point| Some(winners::among(point, field)?.winner)),
            )
        };
        if contests.iter().all(|(_, duel)| winners(duel) != winners(&all)) {
            contests.push(("the fastest of all".into(), all));
        }
        contests
    }
}
