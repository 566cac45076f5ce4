//! Make a copy with `to_owned`. Then `accumulate_axis_inplace` gives its closure each element's
//! predecessor, already finished, and the element to change.

use ndarray::prelude::*;

fn balances(payments: &ArrayRef2<i32>) -> Array2<i32> {
    let mut balances = payments.to_owned();
    balances.accumulate_axis_inplace(Axis(1), |&before, today| *today += before);
    balances
}
