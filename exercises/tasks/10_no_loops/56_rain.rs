use exercises::check;
use ndarray::prelude::*;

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

/// Each row is a line of hills, none below 0. For each hill, take the highest ground on its left
/// and the highest on its right, the hill itself included. Water stands up to the lower of those
/// two. Add up each row's water: `[rows, columns]` → `[rows]`.
fn rain(heights: &ArrayRef2<i32>) -> Array1<i32> {
    todo!()
}

fn main() {
    check!(rain(&array![[3, 0, 1, 2, 0]]), array![3]);
    check!(rain(&array![[1, 2, 3], [5, 1, 4]]), array![0, 3]);
}
