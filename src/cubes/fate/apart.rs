//! Solves for whether boxes that move at a steady pace ever come within reach.

use std::ops::Range;

use super::geometry::{Geometry, widen};
use super::orbit::Orbit;

/// Islands with one period and one shift, each as its [`steady_box`](Orbit::steady_box).
pub struct Fleet<'a> {
    /// Any of the islands' orbits, for the period and the shift.
    pace: &'a Orbit,
    boxes: Vec<Vec<Range<i128>>>,
    /// A box around them all.
    hull: Vec<Range<i128>>,
}

impl<'a> Fleet<'a> {
    /// The fleet of these orbits, each with the corners at which it lies. There is at least one.
    pub fn new(members: &[(&'a Orbit, &[Vec<i64>])]) -> Self {
        let pace = members[0].0;
        let period = i128::from(pace.period());
        let (mut boxes, mut hull) = (Vec::new(), vec![i128::MAX..i128::MIN; pace.shift.len()]);
        for (orbit, corners) in members {
            let steady = orbit.steady_box();
            for corner in *corners {
                let moved = steady.iter().zip(corner).map(|(side, &at)| {
                    side.start + period * i128::from(at)..side.end + period * i128::from(at)
                });
                widen(&mut hull, moved.clone());
                boxes.push(moved.collect());
            }
        }
        Self { pace, boxes, hull }
    }

    /// Whether no island of this fleet ever comes within reach of one of the `other`. The islands are
    /// known to stay apart for the first `window` cycles.
    pub fn stays_apart_from(&self, other: &Self, window: u64, geometry: &Geometry) -> bool {
        // Once both are back, side by side as they began, the rest only repeats. And what stays in
        // place has shown every cell that it will ever use.
        let (own, theirs) = (self.pace, other.pace);
        let both_back = num_integer::lcm(own.period(), theirs.period());
        if own.keeps_pace_with(theirs) && (both_back <= window || !own.moves()) {
            return true;
        }
        let meet =
            |a: &[Range<i128>], b: &[Range<i128>]| ever_meet((own, a), (theirs, b), geometry);
        // Most are far from the whole of the other fleet.
        let near: Vec<_> = other.boxes.iter().filter(|b| meet(&self.hull, b)).collect();
        let mut own_near = self.boxes.iter().filter(|a| meet(a, &other.hull));
        !own_near.any(|a| near.iter().any(|b| meet(a, b)))
    }
}

/// Whether there is a cycle from now on at which two steady boxes are within reach along every axis.
fn ever_meet(
    (a, a_box): (&Orbit, &[Range<i128>]),
    (b, b_box): (&Orbit, &[Range<i128>]),
    geometry: &Geometry,
) -> bool {
    // Lengths are now times both periods. They fit: a coordinate has 61 bits and a period 30.
    let (a_period, b_period) = (i128::from(a.period()), i128::from(b.period()));
    let reach = i128::from(geometry.reach) * a_period * b_period;
    let (mut first, mut last) = (0, i128::MAX);
    for axis in (0..a_box.len()).filter(|&axis| geometry.is_open[axis]) {
        let (a_side, b_side) = (&a_box[axis], &b_box[axis]);
        // They are within reach along this axis while `gain * cycle` is from `low` to `high`.
        let gain = i128::from(a.shift[axis]) * b_period - i128::from(b.shift[axis]) * a_period;
        let low = b_side.start * a_period - a_side.end * b_period - reach;
        let high = b_side.end * a_period - a_side.start * b_period + reach;
        let (gain, low, high) = if gain < 0 { (-gain, -high, -low) } else { (gain, low, high) };
        if high < 0 || (gain == 0 && low > 0) {
            return false;
        }
        if gain > 0 {
            first = first.max(-(-low).div_euclid(gain));
            last = last.min(high / gain);
        }
    }
    first <= last
}
