//! Which cycles of a run become the frames of a film.
//!
//! An oscillator seems to stand still if its period divides the step between frames. A prime step
//! leaves just one such period, the step itself. So now and then a step is two cycles longer: no
//! period divides both, and as both are odd, a blinker turns in every frame.

use overcompute::limits::MAX_CYCLES;

use crate::cli::{Failure, Result};

/// The most frames after the first, unless `--every` asks for more.
const USUAL_FRAMES: u64 = 120;
/// The most that it may ask for.
const MOST_FRAMES: u64 = 2000;
/// The steps in a round, of which the last may be longer.
const ROUND: u64 = 5;
/// The first prime above the commonest periods, which are 2 and 3.
const LEAST_STEP: u64 = 5;

#[derive(Clone, Copy)]
pub struct Sampling {
    step: u64,
    /// The cycles that the last step of a round has beyond the others.
    extra: u64,
}

impl Sampling {
    pub fn new(cycles: u64, every: Option<u64>) -> Result<Self> {
        match every {
            Some(step) if cycles.div_ceil(step) > MOST_FRAMES => Err(Failure::usage(format!(
                "a GIF has up to {MOST_FRAMES} frames after the first: give --every {} or more",
                cycles.div_ceil(MOST_FRAMES)
            ))),
            Some(step) => Ok(Self { step, extra: 0 }),
            None if cycles <= USUAL_FRAMES => Ok(Self { step: 1, extra: 0 }),
            None => {
                // A longer run is about to be refused.
                let least = cycles.min(MAX_CYCLES).div_ceil(USUAL_FRAMES);
                Ok(Self { step: prime_from(least.max(LEAST_STEP)), extra: 2 })
            }
        }
    }

    /// The first cycle from `cycle` on that is a frame.
    pub fn next(self, cycle: u64) -> Option<u64> {
        let round = self.step.saturating_mul(ROUND).saturating_add(self.extra);
        let into_round = cycle % round;
        let steps = into_round.div_ceil(self.step);
        (cycle - into_round).checked_add(if steps < ROUND { steps * self.step } else { round })
    }

    /// How long a frame stays, in hundredths of a second. A short run is slow enough to follow.
    pub fn delay(self, cycles: u64) -> u16 {
        (600 / cycles.div_ceil(self.step).max(1)).clamp(6, 70) as u16
    }

    /// Whether we chose to skip cycles, and the user did not.
    pub fn is_chosen(self) -> bool {
        self.extra > 0
    }

    /// The step in words, unless every cycle is a frame.
    pub fn describe(self) -> Option<String> {
        match (self.step, self.extra) {
            (1, _) => None,
            (step, 0) => Some(format!("steps of {step} cycles")),
            (step, extra) => {
                Some(format!("steps of {step} cycles, every fifth of {}", step + extra))
            }
        }
    }
}

fn prime_from(least: u64) -> u64 {
    let is_prime = |&number: &u64| (2..=number.isqrt()).all(|factor| number % factor != 0);
    (least..).find(is_prime).expect("the primes do not end")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_period_stands_still_for_a_whole_round() {
        for cycles in (1..3000).step_by(7).chain([1_000_000, MAX_CYCLES]) {
            let sampling = Sampling::new(cycles, None).ok().unwrap();
            let all = std::iter::successors(Some(0), |cycle| sampling.next(cycle + 1));
            let frames = Vec::from_iter(all.take_while(|&cycle| cycle < cycles));
            assert!((cycles.min(20)..=120).contains(&(frames.len() as u64)), "{cycles}");
            for period in (2..60).chain([sampling.step, sampling.step + 2]).filter(|&it| it > 1) {
                let moves = |six: &[u64]| six.iter().any(|cycle| cycle % period != six[0] % period);
                assert!(frames.windows(6).all(moves), "period {period} in {cycles} cycles");
            }
        }
    }
}
