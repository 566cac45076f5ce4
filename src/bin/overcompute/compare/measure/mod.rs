//! The method: an untimed trial of each entrant, the check that they agree, then the samples.

use std::time::Duration;

use super::clock::{Clock, timed};
use super::results::{Facts, Measured, Row, Stop};
use super::stats::Timing;
use super::watch::Watch;
use super::{Budget, Entrant};

/// Runs are batched until a sample lasts this long, which makes the clock's own cost vanish.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(1);
/// Fewer have no spread to speak of.
const FEWEST_SAMPLES: usize = 3;
/// A larger budget buys longer samples beyond about this many.
const ENOUGH_SAMPLES: u32 = 1000;

/// An entrant on one input.
pub trait Runner {
    /// All that a run ends with.
    type State: PartialEq;

    fn entrant(&self) -> Entrant;

    fn uses_threads(&self) -> bool;

    /// One run in steps under `watch`, with its memory counted. Not every engine has a state to show.
    fn trial(&self, watch: &mut Watch<'_>) -> Result<(Facts, Option<Self::State>), Stop>;

    /// One run from the parsed input to the answer, and nothing else. It follows a good trial.
    fn run(&self);
}

/// How two entrants ended differently. At least one of them is wrong.
#[derive(Debug)]
pub struct Disagreement(pub String);

/// The means of measuring.
pub struct Bench<'a> {
    /// Budgets and timeouts go by the wall clock, and so do samples with several threads.
    pub wall: Clock<'a>,
    /// Samples on one thread go by its processor time, which other programs do not add to.
    pub processor: Clock<'a>,
    pub budget: Budget,
    /// Told, between runs, what share of the current input is done.
    pub progress: &'a dyn Fn(f64),
}

/// An entrant that passed its trial.
struct Finisher<'a, R> {
    runner: &'a R,
    facts: Facts,
    state_checked: bool,
    trial_time: Duration,
}

/// An entrant's samples so far.
#[derive(Default)]
struct Samples {
    /// The runs in each.
    batch: u32,
    /// Nanoseconds a run.
    times: Vec<f64>,
    wall: Duration,
    processor: Duration,
}

impl Bench<'_> {
    /// A row for each runner, in the order of the entrants. Nothing is timed unless all that finish
    /// agree.
    pub fn measure<R: Runner>(&self, runners: &[R]) -> Result<Vec<Row>, Disagreement> {
        let (mut rows, mut finishers, mut reference) = (Vec::new(), Vec::new(), None);
        for runner in runners {
            let mut watch = Watch::new(self.wall, self.budget.timeout);
            match runner.trial(&mut watch) {
                Ok((facts, state)) => {
                    let trial_time = watch.spent;
                    finishers.push(Finisher { runner, facts, state_checked: false, trial_time });
                    check_latest(&mut finishers, state, &mut reference)?;
                }
                Err(stop) => rows.push(Row { entrant: runner.entrant(), result: Err(stop) }),
            }
        }
        for (samples, finisher) in self.sample(&finishers).into_iter().zip(finishers) {
            let Finisher { runner, facts, state_checked, .. } = finisher;
            let core_share = samples.processor.div_duration_f64(samples.wall).min(1.0);
            let timing = Timing::of(samples.times);
            let result = Ok(Measured { facts, timing, state_checked, core_share });
            rows.push(Row { entrant: runner.entrant(), result });
        }
        rows.sort_by_key(|row| row.entrant);
        Ok(rows)
    }

    /// The least nanoseconds that `work` takes, from a small part of the budget.
    pub fn least_time(&self, work: impl Fn()) -> f64 {
        let (batch, end) = (self.warm_up(&work), (self.wall)() + self.budget.sampling / 5);
        let mut least = self.batch(&work, batch);
        while (self.wall)() < end {
            least = least.min(self.batch(&work, batch));
        }
        least.as_nanos() as f64 / f64::from(batch)
    }

    /// Whoever has had the least time goes next. So every entrant's samples are spread over the
    /// same stretch of time, and a busy moment hits all alike.
    fn sample<R: Runner>(&self, finishers: &[Finisher<'_, R>]) -> Vec<Samples> {
        let warmed_up = |finisher: &Finisher<'_, R>| {
            // For a long run, the trial was warm-up enough.
            let is_long = finisher.trial_time >= 20 * self.sample_time();
            let batch = if is_long { 1 } else { self.warm_up(&|| finisher.runner.run()) };
            Samples { batch, ..Samples::default() }
        };
        let (mut all, budget) =
            (Vec::from_iter(finishers.iter().map(warmed_up)), self.budget.sampling);
        let is_due = |samples: &Samples| {
            let has_time = samples.wall < budget && !crate::interrupt::is_requested();
            has_time || samples.times.len() < FEWEST_SAMPLES
        };
        while let Some((samples, Finisher { runner, .. })) =
            all.iter_mut().zip(finishers).filter(|(s, _)| is_due(s)).min_by_key(|(s, _)| s.wall)
        {
            (self.progress)(samples.wall.div_duration_f64(budget).min(1.0));
            let (processor, wall) =
                timed(self.wall, || self.batch(&|| runner.run(), samples.batch));
            let time = if runner.uses_threads() { wall } else { processor };
            samples.times.push(time.as_nanos() as f64 / f64::from(samples.batch));
            samples.wall += wall;
            samples.processor += processor;
        }
        all
    }

    fn sample_time(&self) -> Duration {
        SHORTEST_SAMPLE.max(self.budget.sampling / ENOUGH_SAMPLES)
    }

    /// Doubles the batch until it is long enough for a sample, and returns its size.
    fn warm_up(&self, work: &impl Fn()) -> u32 {
        let mut runs = 1;
        // Twice, so that one cold batch does not settle it.
        while runs < 1 << 30 && (0..2).any(|_| self.batch(work, runs) < self.sample_time()) {
            runs *= 2;
        }
        runs
    }

    /// The processor time of so many runs.
    fn batch(&self, work: &impl Fn(), runs: u32) -> Duration {
        timed(self.processor, || (0..runs).for_each(|_| work())).1
    }
}

/// Holds the latest finisher's answer against the first's, and its `state` against the `reference`:
/// the first state that any finisher showed, with that one's index.
fn check_latest<R: Runner>(
    finishers: &mut [Finisher<'_, R>],
    state: Option<R::State>,
    reference: &mut Option<(usize, R::State)>,
) -> Result<(), Disagreement> {
    let latest = finishers.len() - 1;
    let name = |index: usize| finishers[index].runner.entrant().label();
    let answer = |index: usize| finishers[index].facts.answer.as_deref().unwrap_or("no winner");
    if answer(latest) != answer(0) {
        let [a, b] = [0, latest].map(|index| format!("{} answers {}", name(index), answer(index)));
        return Err(Disagreement(format!("{a}, and {b}")));
    }
    let Some(state) = state else { return Ok(()) };
    match reference {
        None => *reference = Some((latest, state)),
        Some((first, expected)) if state == *expected => {
            finishers[*first].state_checked = true;
            finishers[latest].state_checked = true;
        }
        Some((first, _)) => {
            let both = format!("{} and {} both answer {}", name(*first), name(latest), answer(0));
            return Err(Disagreement(both + ", but end in different states"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests;
