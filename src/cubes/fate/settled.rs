//! A stepper for a pattern whose fate is proven, which jumps to any cycle at once.
//!
//! The cells at a cycle are each orbit's phase at that cycle, moved by its shift for each whole period.

use super::orbit::Orbit;
use super::proof::{Part, by_motion};
use crate::cubes::engines::{Advance, OutOfMemory, Stepper};
use crate::cubes::{Bounds, Builder, Pattern};
use crate::{BigUint, Result};

pub struct Settled {
    /// The islands with the same period and shift are merged into one orbit, so there are few orbits.
    pub orbits: Vec<Orbit>,
    /// The population of each orbit's phases.
    populations: Vec<Vec<u64>>,
    dims: usize,
    /// The cycles since the proof.
    elapsed: i64,
}

impl Settled {
    pub fn new(parts: &[Part], dims: usize, max_memory: u64) -> Result<Self> {
        let groups = by_motion(parts);
        let all_phases: u64 = groups.keys().map(|&(period, _)| period).sum();
        let mut orbits = Vec::new();
        for ((period, shift), members) in groups {
            let mut phases = Vec::new();
            for phase in 0..period as usize {
                let mut cells = Builder::new(dims, max_memory / all_phases);
                for (orbit, corners) in &members {
                    corners.iter().try_for_each(|at| cells.place(&orbit.phases[phase], at))?;
                }
                phases.push(cells.finish());
            }
            orbits.push(Orbit { phases, shift: shift.to_vec() });
        }
        let count = |orbit: &Orbit| orbit.phases.iter().map(Pattern::population).collect();
        Ok(Self { populations: orbits.iter().map(count).collect(), orbits, dims, elapsed: 0 })
    }

    /// The population `cycles` after the proof. A negative number extrapolates the parts backwards.
    pub fn population_after(&self, cycles: i128) -> u64 {
        let then = |each: &Vec<u64>| each[cycles.rem_euclid(each.len() as i128) as usize];
        self.populations.iter().map(then).sum()
    }

    /// The cells `cycles` after the proof, or before it if the number is negative.
    pub fn cells_after(&self, cycles: i64, max_memory: u64) -> Result<Pattern> {
        let mut cells = Builder::new(self.dims, max_memory);
        self.place_after(cycles, &mut cells)?;
        Ok(cells.finish())
    }

    fn place_after(&self, cycles: i64, cells: &mut Builder) -> Result<()> {
        self.orbits.iter().try_for_each(|orbit| {
            let (phase, offset) = orbit.after(cycles);
            cells.place(&orbit.phases[phase], &Vec::from_iter(offset))
        })
    }
}

impl Stepper for Settled {
    fn advance(&mut self, most: u64) -> Result<Advance, OutOfMemory> {
        self.elapsed += most as i64;
        Ok(Advance { cycles: most, touched: 0 })
    }

    fn population(&self) -> BigUint {
        // An export calls this in every cycle, so it avoids the slow 128-bit division of
        // `population_after`.
        let now = |each: &Vec<u64>| each[self.elapsed as usize % each.len()];
        self.populations.iter().map(now).sum::<u64>().into()
    }

    fn is_empty(&self) -> bool {
        self.orbits.is_empty()
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        self.place_after(self.elapsed, cells)
    }

    fn bounds(&self) -> Option<Bounds> {
        let mut bounds = Bounds::empty(self.dims);
        for orbit in &self.orbits {
            let (phase, offset) = orbit.after(self.elapsed);
            bounds.include(orbit.phases[phase].bounds().moved(offset));
        }
        (!self.is_empty()).then_some(bounds)
    }
}
