use exercises::check;
use ndarray::prelude::*;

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

/// Find the index of the mark that is nearest to each value, and the first of them in a tie:
/// `[values]` and `[marks]` → `[values]`.
///
/// A loop that keeps the best so far, and where it was, is an argmin.
fn nearest(values: &ArrayRef1<i32>, marks: &ArrayRef1<i32>) -> Array1<usize> {
    todo!()
}

fn main() {
    check!(nearest(&array![1, 9, 6], &array![10, 0, 5]), array![1, 0, 2]);
    check!(nearest(&array![3], &array![7, 4, 2]), array![1]);
}
