//! Solve it for one side, in a function that takes a view of the heights and a mutable view of the
//! counts. The other sides are the same views, reversed (`invert_axis`) or along the other axis.

use ndarray::Zip;
use ndarray::prelude::*;

fn skyline(heights: &ArrayRef2<i32>) -> Array2<u8> {
    let mut sides = Array2::zeros(heights.dim());
    for axis in [Axis(0), Axis(1)] {
        let (mut wood, mut counts) = (heights.view(), sides.view_mut());
        look_along(axis, &wood, &mut counts);
        wood.invert_axis(axis);
        counts.invert_axis(axis);
        look_along(axis, &wood, &mut counts);
    }
    sides
}

/// Adds 1 to the count of each tree that is seen from the start of `axis`.
fn look_along(axis: Axis, wood: &ArrayRef2<i32>, counts: &mut ArrayRef2<u8>) {
    Zip::from(wood.lanes(axis)).and(counts.lanes_mut(axis)).for_each(|line, counts| {
        let mut tallest = -1;
        for (&height, count) in line.iter().zip(counts) {
            *count += u8::from(height > tallest);
            tallest = tallest.max(height);
        }
    });
}
