//! Decides whether periodic islands that move at constant velocities can ever interact.
//!
//! Each island is enclosed in a box that moves with it. Along one axis, two such boxes are near each
//! other during one interval of cycles. They can meet only if the intervals of all the axes overlap.

use std::ops::Range;

use super::geometry::{Geometry, widen};
use super::orbit::Orbit;

/// Islands with the same period and shift, each represented by its [`moving_box`](Orbit::moving_box).
pub struct IslandGroup<'a> {
    /// The orbit of any one of the islands, which gives the period and the shift.
    orbit: &'a Orbit,
    boxes: Vec<Vec<Range<i128>>>,
    /// A box around them all.
    hull: Vec<Range<i128>>,
}

impl<'a> IslandGroup<'a> {
    /// Groups these orbits, each with the corners of the islands that follow it. There must be at
    /// least one.
    pub fn new(members: &[(&'a Orbit, &[Vec<i64>])]) -> Self {
        let orbit = members[0].0;
        let period = i128::from(orbit.period());
        let (mut boxes, mut hull) = (Vec::new(), vec![i128::MAX..i128::MIN; orbit.shift.len()]);
        for (orbit, corners) in members {
            let moving = orbit.moving_box();
            for corner in *corners {
                let moved = moving.iter().zip(corner).map(|(side, &at)| {
                    side.start + period * i128::from(at)..side.end + period * i128::from(at)
                });
                widen(&mut hull, moved.clone());
                boxes.push(moved.collect());
            }
        }
        Self { orbit, boxes, hull }
    }

    /// Whether no island of this group ever comes within reach of an island of the `other`. The
    /// caller knows that they stay apart for the first `window` cycles.
    pub fn stays_apart_from(&self, other: &Self, window: u64, geometry: &Geometry) -> bool {
        // With equal velocities, everything repeats after the common period, so it is enough if the
        // window covers that. Islands that do not move have already shown every cell that they will
        // ever use.
        let (own, theirs) = (self.orbit, other.orbit);
        let common_period = num_integer::lcm(own.period(), theirs.period());
        if own.has_velocity_of(theirs) && (common_period <= window || !own.moves()) {
            return true;
        }
        let meet =
            |a: &[Range<i128>], b: &[Range<i128>]| ever_meet((own, a), (theirs, b), geometry);
        // Most islands never come near the other group's hull, so they need no check in pairs.
        let near: Vec<_> = other.boxes.iter().filter(|b| meet(&self.hull, b)).collect();
        let mut own_near = self.boxes.iter().filter(|a| meet(a, &other.hull));
        !own_near.any(|a| near.iter().any(|b| meet(a, b)))
    }
}

/// Whether two moving boxes are ever within reach along every axis at once, now or later.
fn ever_meet(
    (a, a_box): (&Orbit, &[Range<i128>]),
    (b, b_box): (&Orbit, &[Range<i128>]),
    geometry: &Geometry,
) -> bool {
    // To stay in integers, lengths are multiplied by both periods. They fit in an `i128`, since a
    // coordinate has 61 bits and a period has 30.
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
