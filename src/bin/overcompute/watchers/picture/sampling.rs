//! Which cycles of a run become the frames of a GIF.
//!
//! An oscillator seems to stand still if its period divides the step between frames. With a prime
//! step, only one period does: the step itself. So every fifth step is two cycles longer. No period
//! divides both lengths, and as both are odd, a blinker turns in every frame.

use overcompute::limits::MAX_CYCLES;

use crate::cli::{Failure, Result};

/// The most frames after the first, unless `--every` asks for more.
const USUAL_FRAMES: u64 = 120;
/// The most frames that `--every` may ask for.
const MOST_FRAMES: u64 = 2000;
/// One step in every this many may be longer than the others.
const ROUND: u64 = 5;
/// The first prime above the commonest periods, which are 2 and 3.
const LEAST_STEP: u64 = 5;

pub struct Sampling {
    /// The cycles that become frames. The run's last cycle is always a frame, and is not listed.
    cycles: Vec<u64>,
    /// A description of the step between frames, or `None` if every cycle is a frame.
    pub step_in_words: Option<String>,
    pub is_by_user: bool,
}

impl Sampling {
    pub fn new(last: u64, every: Option<u64>) -> Result<Self> {
        // The simulation will refuse a longer run, so do not list its frames.
        let last = last.min(MAX_CYCLES);
        let (step, extra) = match every {
            Some(step) if last.div_ceil(step) > MOST_FRAMES => {
                return Err(Failure::usage(format!(
                    "a GIF has up to {MOST_FRAMES} frames after the first: give --every {} or more",
                    last.div_ceil(MOST_FRAMES)
                )));
            }
            Some(step) => (step, 0),
            None if last <= USUAL_FRAMES => (1, 0),
            None => (prime_from(last.div_ceil(USUAL_FRAMES).max(LEAST_STEP)), 2),
        };
        let step_in_words = match (step, extra) {
            (1, _) => None,
            (_, 0) => Some(format!("steps of {step} cycles")),
            _ => Some(format!("steps of {step} cycles, every fifth of {}", step + extra)),
        };
        let all = (0..).map(|frame| frame * step + frame / ROUND * extra);
        let cycles = all.take_while(|&cycle| cycle < last).collect();
        Ok(Self { cycles, step_in_words, is_by_user: every.is_some() })
    }

    /// The first cycle from `cycle` on that is a frame.
    pub fn next(&self, cycle: u64) -> Option<u64> {
        self.cycles.get(self.cycles.partition_point(|&frame| frame < cycle)).copied()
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
            let frames = Sampling::new(cycles, None).ok().unwrap().cycles;
            let step = frames.get(1).copied().unwrap_or(1);
            assert!((cycles.min(20)..=120).contains(&(frames.len() as u64)), "{cycles}");
            for period in (2..60).chain([step, step + 2]).filter(|&it| it > 1) {
                let moves = |six: &[u64]| six.iter().any(|cycle| cycle % period != six[0] % period);
                assert!(frames.windows(6).all(moves), "period {period} in {cycles} cycles");
            }
        }
    }
}
