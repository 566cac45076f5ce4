//! How full the world was while the engines worked on it.
//!
//! Only the states that a cycle is run from count. No engine works on the last state, or on any
//! once the world has died, so those would only water the figures down.

use overcompute::cubes::{Automaton, Pattern};

use crate::worlds::grown_volume;

#[derive(Clone, Copy, Debug)]
pub struct Fullness {
    /// The mean population.
    pub live_cells: f64,
    /// The live share of the box that the start could grow into, unless that passes any float.
    pub occupancy: Option<f64>,
    /// Whether some states were not seen, because the engine took several cycles in a step. They are
    /// taken to lie on a line between those that were.
    pub is_estimate: bool,
}

/// The populations of the states so far, added up.
#[derive(Default)]
pub struct Census {
    states: u64,
    live_cells: f64,
    is_estimate: bool,
}

impl Census {
    /// Adds a step of so many `cycles`, from one population to another.
    pub fn add(&mut self, cycles: u64, [before, after]: [f64; 2]) {
        self.states += cycles;
        self.live_cells += before;
        if cycles > 1 {
            self.live_cells += (cycles - 1) as f64 * before.midpoint(after);
            self.is_estimate = true;
        }
    }

    pub fn fullness(mut self, start: &Pattern, automaton: &Automaton, dims: usize) -> Fullness {
        /// A longer run is summed in this many stretches, each as the state in its middle. The length
        /// of a stretch is odd, so that it has a middle.
        const STRETCHES: u64 = 100_000;
        if self.states == 0 {
            (self.states, self.live_cells) = (1, start.population() as f64);
        }
        let Self { states, live_cells, is_estimate } = self;
        let held = |cycle| grown_volume(automaton, start.bounds(), dims, cycle);
        let length = (states / STRETCHES) | 1;
        let whole = states / length;
        let middles: f64 = (0..whole).map(|stretch| held(stretch * length + length / 2)).sum();
        let room = length as f64 * middles + (whole * length..states).map(held).sum::<f64>();
        let occupancy = room.is_normal().then(|| live_cells / room);
        Fullness { live_cells: live_cells / states as f64, occupancy, is_estimate }
    }
}
