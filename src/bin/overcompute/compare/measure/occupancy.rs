//! How full the world was while the engines worked on it.
//!
//! Only states from which a cycle is computed count. No engine works on the last state, or on an
//! empty one, so including those would understate the occupancy.

use overcompute::cubes::{Automaton, Pattern, grown_volume};

#[derive(Clone, Copy, Debug)]
pub struct Fullness {
    /// The mean population.
    pub live_cells: f64,
    /// The live fraction of the box that the start could grow into, unless its volume overflows.
    pub occupancy: Option<f64>,
    /// Whether some populations were interpolated, because the engine ran several cycles at once.
    pub is_estimate: bool,
}

/// A running total of the populations of the states.
#[derive(Default)]
pub struct Census {
    states: u64,
    live_cells: f64,
    is_estimate: bool,
}

impl Census {
    /// Adds a step of `cycles` cycles, with the populations before and after it.
    pub fn add(&mut self, cycles: u64, [before, after]: [f64; 2]) {
        self.states += cycles;
        self.live_cells += before;
        if cycles > 1 {
            self.live_cells += (cycles - 1) as f64 * before.midpoint(after);
            self.is_estimate = true;
        }
    }

    pub fn fullness(mut self, start: &Pattern, automaton: &Automaton, dims: usize) -> Fullness {
        /// A long run's volumes are summed by the midpoint rule over about this many intervals.
        /// Their length is odd, so that each has a middle cycle.
        const INTERVALS: u64 = 100_000;
        if self.states == 0 {
            (self.states, self.live_cells) = (1, start.population() as f64);
        }
        let Self { states, live_cells, is_estimate } = self;
        // Only the open axes grow. Those beyond the start and the world are all open.
        let own = start.dims().max(automaton.space().dims());
        let (mut open, mut bounded_cells) = (Vec::new(), 1.0);
        for (axis, side) in automaton.space().frame(start.bounds(), own).iter().enumerate() {
            match automaton.space().axis(own, axis).cells() {
                Some(_) => bounded_cells *= (side.end - side.start) as f64,
                None => open.push(side.clone()),
            }
        }
        let (axes, radius) = (open.len() + dims - own, automaton.range() as u64);
        let volume = |cycle| bounded_cells * grown_volume(&open, axes, cycle * radius);
        let length = (states / INTERVALS) | 1;
        let whole = states / length;
        let middles: f64 = (0..whole).map(|interval| volume(interval * length + length / 2)).sum();
        let room = length as f64 * middles + (whole * length..states).map(volume).sum::<f64>();
        let occupancy = room.is_normal().then(|| live_cells / room);
        Fullness { live_cells: live_cells / states as f64, occupancy, is_estimate }
    }
}
