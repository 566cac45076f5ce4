//! Scan for the running sums, with a 0 in front as in task 30. Subtract two slices of them, `width`
//! apart, to get the total of every window. Then find the `position` of the greatest.

use ndarray::concatenate;
use ndarray::prelude::*;

fn best_stretch(gains: &ArrayRef1<i32>, width: usize) -> usize {
    let mut before = concatenate![Axis(0), array![0], gains.view()];
    before.accumulate_axis_inplace(Axis(0), |&earlier, gain| *gain += earlier);
    let totals = &before.slice(s![width..]) - &before.slice(s![..before.len() - width]);
    let greatest = totals.iter().max().expect("there is a stretch");
    totals.iter().position(|total| total == greatest).expect("the greatest is one of them")
}

/// The loop to replace.
#[allow(dead_code)]
fn best_stretch_by_loop(gains: &ArrayRef1<i32>, width: usize) -> usize {
    let (mut best, mut greatest) = (0, i32::MIN);
    for start in 0..=gains.len() - width {
        let mut total = 0;
        for day in start..start + width {
            total += gains[day];
        }
        if total > greatest {
            (best, greatest) = (start, total);
        }
    }
    best
}
