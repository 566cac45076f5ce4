//! Scan with `max` for the highest price so far. ndarray has no `max` of a whole array: use `fold`,
//! or `iter().max()`.

use ndarray::prelude::*;

fn worst_fall(prices: &ArrayRef1<i32>) -> i32 {
    let mut peaks = prices.to_owned();
    peaks.accumulate_axis_inplace(Axis(0), |&before, today| *today = before.max(*today));
    let falls = peaks - prices;
    falls.fold(0, |worst, &fall| worst.max(fall))
}
