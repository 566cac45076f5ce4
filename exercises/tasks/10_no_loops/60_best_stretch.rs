use exercises::check;
use ndarray::prelude::*;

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

/// Find the first day of the `width` consecutive days with the greatest total: `[days]` → an index.
/// In a tie, take the earliest. `width` is from 1 to `days`.
///
/// There is a solution whose running time does not depend on `width`.
fn best_stretch(gains: &ArrayRef1<i32>, width: usize) -> usize {
    todo!()
}

fn main() {
    check!(best_stretch(&array![3, -1, 4, 1, -5, 2], 2), 2);
    check!(best_stretch(&array![-2, 1, 0, 1], 1), 1);
}
