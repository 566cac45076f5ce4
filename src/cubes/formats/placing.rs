//! Where a pattern lies in a world with edges.

use std::ops::Range;

use crate::cubes::model::bounds::length;
use crate::cubes::{Bounds, Space};

/// The offset along each axis that moves `frame` to the middle of `space`. As in Golly, the middle of
/// a side is half its length, rounded down. If only some axes have edges, the others are centred on
/// 0.
pub(super) fn to_middle(frame: &Bounds, space: &Space) -> Vec<i64> {
    let middle = |side: &Range<i64>| side.start + (side.end - side.start) / 2;
    let step = |(axis, side)| match space.axis(frame.len(), axis).cells() {
        Some(world) => middle(&world) - middle(side),
        None if !space.is_open() && axis + 2 >= frame.len() => -middle(side),
        None => 0,
    };
    frame.iter().enumerate().map(step).collect()
}

/// Where Golly puts an RLE with no position, whose header gives `frame`: in the middle if the sizes
/// are known and fit, and otherwise at the world's first corner.
pub(super) fn as_golly(frame: &Bounds, space: &Space) -> Vec<i64> {
    let world = |axis: usize| space.axis(frame.len(), axis).cells();
    let fits = |(axis, side): (usize, &Range<i64>)| {
        !side.is_empty() && world(axis).is_none_or(|world| length(side) <= length(&world))
    };
    if frame.iter().enumerate().all(fits) {
        return to_middle(frame, space);
    }
    let step =
        |(axis, side): (usize, &Range<i64>)| world(axis).map_or(0, |it| it.start - side.start);
    frame.iter().enumerate().map(step).collect()
}
