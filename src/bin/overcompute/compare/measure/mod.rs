//! The method: an untimed trial of each entrant, the check that they agree, then the samples.

use std::time::Duration;

use super::Budget;
use super::clock::{Clock, timed};
use super::results::{Entrant, Facts, Measured, Row, Stop};
use super::stats::Timing;
use super::watch::Watch;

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

    /// One run in steps under `watch`, with its memory counted. Not every engine has a state to show.
    fn trial(&self, watch: &mut Watch<'_>) -> Result<(Facts, Option<Self::State>), Stop>;

    /// One run from the parsed input to the answer, and nothing else. It follows a good trial.
    fn run(&self);
}

/// Two entrants ended differently, so at least one of them is wrong.
#[derive(Debug)]
pub struct Disagreement(pub [(Entrant, Option<String>); 2]);

/// The means of measuring.
pub struct Bench<'a> {
    pub clock: &'a dyn Clock,
    pub budget: Budget,
    /// Told, between runs, what share of the current input is done.
    pub progress: &'a dyn Fn(f64),
}

/// An entrant that passed its trial.
struct Finisher {
    facts: Facts,
    state_checked: bool,
    /// The runs in a sample.
    batch: u32,
    /// Nanoseconds a run.
    samples: Vec<f64>,
    trial_time: Duration,
    spent: Duration,
}

impl Bench<'_> {
    /// A row for each runner. Nothing is timed unless all that finish agree.
    pub fn measure<R: Runner>(&self, runners: &[R]) -> Result<Vec<Row>, Disagreement> {
        let mut trials = self.trials(runners)?;
        let finishers = runners.iter().zip(&mut trials);
        self.sample(finishers.filter_map(|(r, trial)| Some((r, trial.as_mut().ok()?))).collect());
        let measured = |Finisher { facts, samples, state_checked, .. }| Measured {
            facts,
            timing: Timing::of(samples),
            state_checked,
        };
        let row = |(runner, trial): (&R, Result<Finisher, Stop>)| Row {
            entrant: runner.entrant(),
            result: trial.map(measured),
        };
        Ok(runners.iter().zip(trials).map(row).collect())
    }

    /// The least nanoseconds that `work` takes, from a small part of the budget.
    pub fn least_time(&self, work: impl Fn()) -> f64 {
        let (batch, end) = (self.warm_up(&work), self.clock.now() + self.budget.sampling / 5);
        let mut least = self.batch(&work, batch);
        while self.clock.now() < end {
            least = least.min(self.batch(&work, batch));
        }
        least.as_nanos() as f64 / f64::from(batch)
    }

    fn trials<R: Runner>(
        &self,
        runners: &[R],
    ) -> Result<Vec<Result<Finisher, Stop>>, Disagreement> {
        let mut trials: Vec<Result<Finisher, Stop>> = Vec::new();
        // The entrant that the others are held against: the first with a state, if any has one.
        let mut reference: Option<(usize, Option<R::State>)> = None;
        for (index, runner) in runners.iter().enumerate() {
            let mut watch = Watch::new(self.clock, self.budget.timeout);
            let (facts, state) = match runner.trial(&mut watch) {
                Ok(end) => end,
                Err(stop) => {
                    trials.push(Err(stop));
                    continue;
                }
            };
            let mut state_checked = false;
            if let Some((first, expected)) = &reference
                && let Ok(other) = &mut trials[*first]
            {
                state_checked = state.is_some() && expected.is_some();
                if facts.answer != other.facts.answer || (state_checked && state != *expected) {
                    let other = (runners[*first].entrant(), other.facts.answer.clone());
                    return Err(Disagreement([other, (runner.entrant(), facts.answer)]));
                }
                other.state_checked |= state_checked;
            }
            if reference.as_ref().is_none_or(|(_, expected)| expected.is_none()) {
                reference = Some((index, state));
            }
            let (samples, trial_time, spent) = (Vec::new(), watch.spent(), Duration::ZERO);
            trials.push(Ok(Finisher {
                facts,
                state_checked,
                batch: 1,
                samples,
                trial_time,
                spent,
            }));
        }
        Ok(trials)
    }

    /// Whoever has had the least time goes next. So every entrant's samples are spread over the
    /// same stretch of time, and a busy moment hits all alike.
    fn sample<R: Runner>(&self, mut finishers: Vec<(&R, &mut Finisher)>) {
        let budget = self.budget.sampling;
        for (runner, finisher) in &mut finishers {
            // For a long run, the trial was warm-up enough.
            if finisher.trial_time < 20 * self.sample_time() {
                finisher.batch = self.warm_up(&|| runner.run());
            }
        }
        let is_due = |finisher: &Finisher| {
            let has_time = finisher.spent < budget && !crate::interrupt::is_requested();
            has_time || finisher.samples.len() < FEWEST_SAMPLES
        };
        while let Some((runner, finisher)) =
            finishers.iter_mut().filter(|(_, f)| is_due(f)).min_by_key(|(_, f)| f.spent)
        {
            (self.progress)(finisher.spent.div_duration_f64(budget).min(1.0));
            let time = self.batch(&|| runner.run(), finisher.batch);
            finisher.samples.push(time.as_nanos() as f64 / f64::from(finisher.batch));
            finisher.spent += time;
        }
    }

    fn sample_time(&self) -> Duration {
        SHORTEST_SAMPLE.max(self.budget.sampling / ENOUGH_SAMPLES)
    }

    /// Doubles the batch until it is long enough for a sample, and returns its size.
    fn warm_up(&self, work: &impl Fn()) -> u32 {
        let mut runs = 1;
        // Twice, so that one cold or interrupted batch does not settle it.
        while runs < 1 << 30 && (0..2).any(|_| self.batch(work, runs) < self.sample_time()) {
            runs *= 2;
        }
        runs
    }

    fn batch(&self, work: &impl Fn(), runs: u32) -> Duration {
        timed(self.clock, || (0..runs).for_each(|_| work())).1
    }
}

#[cfg(test)]
mod tests;
