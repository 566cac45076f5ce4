//! Runs each entrant once as a trial, checks that the results agree, and then takes timed samples.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use ndarray::Array1;
use ndarray_stats::QuantileExt;

use super::race::Facts;
use super::stopwatch::Stopwatch;
use super::{Budget, Clocks, Entrant, Figure, Measured, Rows, Stop};

/// Runs are batched until a sample lasts this long, so that reading the clock adds no error.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(1);
/// The fewest samples from which a spread can be estimated.
const FEWEST_SAMPLES: usize = 3;
/// Beyond about this many samples, a larger budget makes each sample longer instead.
const ENOUGH_SAMPLES: u32 = 1000;

/// An engine with its settings, on one input.
pub trait Runner {
    /// Runs once, step by step, so that `watch` can cut it off. Also measures the peak memory.
    fn trial(&self, watch: &mut Stopwatch<'_>) -> Result<Facts, Stop>;

    /// The timed work: one run from the parsed input to the answer. It needs a successful trial.
    fn run(&self);

    fn uses_threads(&self) -> bool {
        false
    }
}

/// Why a race has no rows.
#[derive(Debug, PartialEq)]
pub enum Halt {
    /// Its input could not be generated.
    NoInput(String),
    /// Two entrants ended differently, so at least one of them is wrong.
    Disagreement(String),
}

/// The clocks and the budget with which runners are measured.
pub struct Bench<'a> {
    pub clocks: Clocks<'a>,
    pub budget: Budget,
    /// Called between runs with the fraction of the current input's sampling that is done.
    pub progress: &'a dyn Fn(f64),
}

/// The samples so far of an entrant that passed its trial.
struct Samples<'a> {
    runner: &'a dyn Runner,
    /// The number of runs in each sample.
    batch: u32,
    /// The nanoseconds per run in each sample.
    times: Vec<f64>,
    wall: Duration,
    processor: Duration,
}

impl Bench<'_> {
    /// A row for each runner. Nothing is timed unless all that finish agree.
    pub fn measure(&self, runners: &[(Entrant, Box<dyn Runner + '_>)]) -> Result<Rows, Halt> {
        let (mut trials, mut all) = (Vec::new(), Vec::new());
        for (entrant, runner) in runners {
            let mut watch = Stopwatch::new(self.clocks, self.budget.timeout);
            trials.push((*entrant, &**runner, runner.trial(&mut watch), watch.wall));
        }
        let passed = trials.iter().filter_map(|trial| Some((trial.0, trial.2.as_ref().ok()?)));
        check_agreement(&Vec::from_iter(passed))?;

        for &(_, runner, _, trial_time) in trials.iter().filter(|trial| trial.2.is_ok()) {
            // For a long run, the trial was warm-up enough.
            let is_long = trial_time >= 20 * self.sample_time();
            let batch = if is_long { 1 } else { self.warm_up(&|| runner.run()) };
            let (times, wall, processor) = Default::default();
            all.push(Samples { runner, batch, times, wall, processor });
        }
        self.sample(&mut all);

        let mut summarise = |facts| {
            let Samples { times, wall, processor, .. } = all.remove(0);
            let (times, core_share) =
                (Array1::from(times), processor.div_duration_f64(wall).min(1.0));
            let min = *times.min().expect("there is a sample");
            let median = Figure::median_of(&times);
            Measured { facts, median, min, samples: times.len(), core_share }
        };
        let rows = trials.into_iter().map(|(entrant, _, it, _)| (entrant, it.map(&mut summarise)));
        Ok(rows.collect())
    }

    /// The minimum time of `work` in nanoseconds, measured in a fifth of the sampling budget.
    pub fn least_time(&self, work: &dyn Fn()) -> f64 {
        let (batch, end) = (self.warm_up(work), (self.clocks.wall)() + self.budget.sampling / 5);
        let mut least = self.batch(work, batch).processor;
        while (self.clocks.wall)() < end {
            least = least.min(self.batch(work, batch).processor);
        }
        least.as_nanos() as f64 / f64::from(batch)
    }

    /// Always samples the entrant that has had the least time so far. This interleaves the samples,
    /// so that a burst of load on the machine slows all entrants alike.
    fn sample(&self, all: &mut [Samples<'_>]) {
        let is_due = |samples: &&mut Samples<'_>| {
            let has_time = samples.wall < self.budget.sampling && !crate::interrupt::is_requested();
            has_time || samples.times.len() < FEWEST_SAMPLES
        };
        while let Some(next) = all.iter_mut().filter(is_due).min_by_key(|samples| samples.wall) {
            (self.progress)(next.wall.div_duration_f64(self.budget.sampling).min(1.0));
            let Stopwatch { wall, processor, .. } = self.batch(&|| next.runner.run(), next.batch);
            let time = if next.runner.uses_threads() { wall } else { processor };
            // A clock too coarse to see a batch must not lead to a division by zero.
            next.times.push(time.as_nanos().max(1) as f64 / f64::from(next.batch));
            next.wall += wall;
            next.processor += processor;
        }
    }

    fn sample_time(&self) -> Duration {
        SHORTEST_SAMPLE.max(self.budget.sampling / ENOUGH_SAMPLES)
    }

    /// Doubles the batch until it is long enough for a sample, and returns its size.
    fn warm_up(&self, work: &dyn Fn()) -> u32 {
        let is_short = |runs| self.batch(work, runs).processor < self.sample_time();
        let mut runs = 1;
        // Time each size twice, so that one slow batch on cold caches does not end the search.
        while runs < 1 << 30 && (is_short(runs) || is_short(runs)) {
            runs *= 2;
        }
        runs
    }

    /// Times `runs` calls of `work`.
    fn batch(&self, work: &dyn Fn(), runs: u32) -> Stopwatch<'_> {
        let mut watch = Stopwatch::new(self.clocks, self.budget.timeout);
        watch.time(|| (0..runs).for_each(|_| work()));
        watch
    }
}

/// Hashes a final state, so that it can be compared without holding its memory during the timing.
pub fn digest(state: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(state)
}

fn check_agreement(finishers: &[(Entrant, &Facts)]) -> Result<(), Halt> {
    for (index, (entrant, facts)) in finishers.iter().enumerate() {
        for (earlier, expected) in &finishers[..index] {
            let [a, b] = [earlier, entrant].map(|entrant| entrant.label());
            let [first, second] =
                [expected, facts].map(|facts| facts.answer.as_deref().unwrap_or("no winner"));
            let how = if first != second {
                format!("{a} answers {first}, and {b} answers {second}")
            } else if expected.state.zip(facts.state).is_some_and(|(one, other)| one != other) {
                format!("{a} and {b} both answer {first}, but end in different states")
            } else {
                continue;
            };
            return Err(Halt::Disagreement(how));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
