//! Two scans with `max`, one of them on a reversed view as in task 29. Then take the lower of the
//! two, subtract the heights, and `sum_axis`.

use ndarray::prelude::*;

fn rain(heights: &ArrayRef2<i32>) -> Array1<i32> {
    let keep_highest = |&before: &i32, now: &mut i32| *now = before.max(*now);
    let (mut level, mut from_right) = (heights.to_owned(), heights.to_owned());
    level.accumulate_axis_inplace(Axis(1), keep_highest);
    from_right.slice_mut(s![.., ..;-1]).accumulate_axis_inplace(Axis(1), keep_highest);
    level.zip_mut_with(&from_right, |left, &right| *left = right.min(*left));
    (level - heights).sum_axis(Axis(1))
}

/// The loop to replace.
#[allow(dead_code)]
fn rain_by_loop(heights: &ArrayRef2<i32>) -> Array1<i32> {
    let (rows, columns) = heights.dim();
    let mut water = Array1::zeros(rows);
    let mut highest_right = vec![0; columns + 1];
    for row in 0..rows {
        for column in (0..columns).rev() {
            highest_right[column] = highest_right[column + 1].max(heights[[row, column]]);
        }
        let mut highest_left = 0;
        for column in 0..columns {
            highest_left = highest_left.max(heights[[row, column]]);
            water[row] += highest_left.min(highest_right[column]) - heights[[row, column]];
        }
    }
    water
}
