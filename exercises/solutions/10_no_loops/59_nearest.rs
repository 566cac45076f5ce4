//! Make all the gaps `[values, marks]` as in task 19, and reduce each row with `map_axis`.
//! ndarray-stats has `argmin`, but does not promise the first index in a tie. An iterator's
//! `min_by_key` does.

use ndarray::prelude::*;

fn nearest(values: &ArrayRef1<i32>, marks: &ArrayRef1<i32>) -> Array1<usize> {
    let gaps = (&values.slice(s![.., NewAxis]) - &marks.view()).mapv_into(i32::abs);
    gaps.map_axis(Axis(1), |row| {
        let (mark, _) = row.indexed_iter().min_by_key(|&(_, gap)| gap).expect("there is a mark");
        mark
    })
}

/// The loop to replace.
#[allow(dead_code)]
fn nearest_by_loop(values: &ArrayRef1<i32>, marks: &ArrayRef1<i32>) -> Array1<usize> {
    let mut nearest = Array1::zeros(values.len());
    for value in 0..values.len() {
        let mut least = i32::MAX;
        for mark in 0..marks.len() {
            let gap = (values[value] - marks[mark]).abs();
            if gap < least {
                (least, nearest[value]) = (gap, mark);
            }
        }
    }
    nearest
}
