//! The inner cells are `s![1..-1, 1..-1]`, and their left neighbours `s![1..-1, ..-2]`. Put all
//! five slices in an `ndarray::Zip`.

use ndarray::Zip;
use ndarray::prelude::*;

fn peaks(heights: &ArrayRef2<i32>) -> Array2<bool> {
    Zip::from(heights.slice(s![1..-1, 1..-1]))
        .and(heights.slice(s![1..-1, ..-2]))
        .and(heights.slice(s![1..-1, 2..]))
        .and(heights.slice(s![..-2, 1..-1]))
        .and(heights.slice(s![2.., 1..-1]))
        .map_collect(|&here, &left, &right, &up, &down| here > left.max(right).max(up).max(down))
}

/// The loop to replace.
#[allow(dead_code)]
fn peaks_by_loop(heights: &ArrayRef2<i32>) -> Array2<bool> {
    let (rows, columns) = heights.dim();
    let mut peaks = Array2::from_elem((rows - 2, columns - 2), false);
    for y in 1..rows - 1 {
        for x in 1..columns - 1 {
            let across = heights[[y, x - 1]].max(heights[[y, x + 1]]);
            let down = heights[[y - 1, x]].max(heights[[y + 1, x]]);
            peaks[[y - 1, x - 1]] = heights[[y, x]] > across.max(down);
        }
    }
    peaks
}
