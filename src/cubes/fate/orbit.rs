//! Finds the period of an island, by running it alone until it repeats, in place or moved.

use std::ops::Range;

use super::geometry::{Geometry, widen};
use crate::cubes::Pattern;
use crate::cubes::engines::{Driver, Job};
use crate::{Result, limits};

/// One period of a pattern that repeats, moved by `shift` each time.
pub struct Orbit {
    /// The cells at each cycle of one period.
    pub phases: Vec<Pattern>,
    pub shift: Vec<i64>,
}

impl Orbit {
    /// Runs `cells` alone, and returns their orbit if they repeat within the cycles of `job`.
    pub fn find(cells: &Pattern, job: &Job, geometry: &Geometry) -> Result<Option<Self>> {
        let mut run = Driver::on_cheapest(cells, job.starting_from(cells))?;
        let (mut phases, mut bytes) = (vec![cells.clone()], 0.0);
        while run.cycle < job.cycles {
            run.advance_toward(run.cycle + 1)?;
            let now = run.cells()?;
            if run.cycle.is_multiple_of(geometry.background_period)
                && let Some(shift) = geometry.shift_between(cells, &now)?
            {
                return Ok(Some(Self { phases, shift }));
            }
            if now.population() == 0 {
                break;
            }
            bytes += now.bytes() as f64;
            limits::check_memory("finding the period of a part", bytes, job.max_memory)?;
            phases.push(now);
        }
        Ok(None)
    }

    pub fn period(&self) -> u64 {
        self.phases.len() as u64
    }

    pub fn moves(&self) -> bool {
        self.shift.iter().any(|&step| step != 0)
    }

    /// Whether both have the same velocity, which is the shift divided by the period.
    pub fn has_velocity_of(&self, other: &Self) -> bool {
        let far = |step: i64, orbit: &Self| i128::from(step) * i128::from(orbit.period());
        self.shift.iter().zip(&other.shift).all(|(&a, &b)| far(a, other) == far(b, self))
    }

    /// The index of the phase `cycles` after the first, and how far it has moved. `cycles` may be
    /// negative.
    pub fn after(&self, cycles: i64) -> (usize, impl Iterator<Item = i64>) {
        let period = self.period() as i64;
        let periods = cycles.div_euclid(period);
        (cycles.rem_euclid(period) as usize, self.shift.iter().map(move |step| periods * step))
    }

    /// A box around all the phases, in a frame of reference that moves at the orbit's velocity. Lengths
    /// are multiplied by the period, so that the velocity is an integer. Its ranges include their ends.
    pub fn moving_box(&self) -> Vec<Range<i128>> {
        let period = i128::from(self.period());
        let mut moving = vec![i128::MAX..i128::MIN; self.shift.len()];
        for (cycle, phase) in (0..).zip(&self.phases) {
            let seen = phase.bounds().iter().zip(&self.shift).map(|(side, &step)| {
                let gone = cycle * i128::from(step);
                period * i128::from(side.start) - gone..period * i128::from(side.end - 1) - gone
            });
            widen(&mut moving, seen);
        }
        moving
    }
}
