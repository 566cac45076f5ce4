//! Cells that come back, in place or moved.

use std::ops::Range;

use super::geometry::{Geometry, widen};
use crate::cubes::Pattern;
use crate::cubes::engines::{Driver, Job};
use crate::{Result, limits};

/// Cells that are the same again after a period, moved by `shift`.
pub struct Orbit {
    /// The cells at each cycle of one period.
    pub phases: Vec<Pattern>,
    pub shift: Vec<i64>,
}

impl Orbit {
    /// Runs `cells` alone, and gives their orbit if they are back within the cycles of `job`.
    pub fn find(cells: &Pattern, job: &Job, geometry: &Geometry) -> Result<Option<Self>> {
        let mut run = Driver::on_cheapest(cells, job.starting_from(cells))?;
        let (mut phases, mut bytes) = (vec![cells.clone()], 0.0);
        while run.cycle < job.cycles {
            run.advance_toward(run.cycle + 1)?;
            let now = run.cells()?;
            if run.cycle.is_multiple_of(geometry.beat)
                && let Some(shift) = geometry.shift_between(cells, &now)?
            {
                return Ok(Some(Self { phases, shift }));
            }
            if now.population() == 0 {
                break;
            }
            bytes += now.bytes() as f64;
            limits::check_memory("following a part of the pattern", bytes, job.max_memory)?;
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

    /// Whether both go equally far in the same time.
    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        let far = |step: i64, orbit: &Self| i128::from(step) * i128::from(orbit.period());
        self.shift.iter().zip(&other.shift).all(|(&a, &b)| far(a, other) == far(b, self))
    }

    /// The phase `cycles` after the first, or before it, and how far that phase has moved by then.
    pub fn after(&self, cycles: i64) -> (usize, impl Iterator<Item = i64>) {
        let period = self.period() as i64;
        let laps = cycles.div_euclid(period);
        (cycles.rem_euclid(period) as usize, self.shift.iter().map(move |step| laps * step))
    }

    /// A box around all phases, as seen by someone who moves along at an even pace. Lengths are
    /// times the period, which makes that pace whole. Unlike other boxes, it includes its ends.
    pub fn steady_box(&self) -> Vec<Range<i128>> {
        let period = i128::from(self.period());
        let mut steady = vec![i128::MAX..i128::MIN; self.shift.len()];
        for (cycle, phase) in (0..).zip(&self.phases) {
            let seen = phase.bounds().iter().zip(&self.shift).map(|(side, &step)| {
                let gone = cycle * i128::from(step);
                period * i128::from(side.start) - gone..period * i128::from(side.end - 1) - gone
            });
            widen(&mut steady, seen);
        }
        steady
    }
}
