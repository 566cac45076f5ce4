//! Make a copy with `to_owned`. Then `accumulate_axis_inplace` passes its closure the previous
//! element, which already holds its result, and the element to update.

use ndarray::prelude::*;

fn balances(payments: &ArrayRef2<i32>) -> Array2<i32> {
    let mut balances = payments.to_owned();
    balances.accumulate_axis_inplace(Axis(1), |&before, today| *today += before);
    balances
}
