//! How many cells live on average, and how much room they have.

use overcompute::cubes::{Automaton, Pattern};

use crate::worlds::grown_volume;

/// The populations of every state of a run, added up.
pub struct Lives {
    pub total: f64,
    /// Whether some states were not seen. They are taken to lie on a line between those that were.
    pub is_estimate: bool,
    pub last: f64,
}

impl Lives {
    pub fn starting_with(population: f64) -> Self {
        Self { total: population, is_estimate: false, last: population }
    }

    /// Adds the states of so many more `cycles`, the last of which has this `population`.
    pub fn add(&mut self, cycles: u64, population: f64) {
        if cycles > 1 {
            self.total += (cycles - 1) as f64 * self.last.midpoint(population);
            // An empty world stays empty, so there is nothing to miss.
            self.is_estimate |= self.last > 0.0;
        }
        self.total += population;
        self.last = population;
    }
}

/// The cells of the box that `start` could grow into, added up over the start and each cycle.
pub fn room(start: &Pattern, automaton: &Automaton, dims: usize, cycles: u64) -> f64 {
    /// A longer run is summed in this many stretches, each as the state in its middle. The length
    /// of a stretch is odd, so that it has a middle.
    const STRETCHES: u64 = 100_000;
    let held = |cycle| grown_volume(automaton, start.bounds(), dims, cycle);
    let states = cycles + 1;
    let length = (states / STRETCHES) | 1;
    let whole = states / length;
    let middles: f64 = (0..whole).map(|stretch| held(stretch * length + length / 2)).sum();
    length as f64 * middles + (whole * length..states).map(held).sum::<f64>()
}
