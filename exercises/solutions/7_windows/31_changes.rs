//! `a.slice(..) - a.slice(..)` does not compile, because a view has no memory of its own for the
//! result. Borrow both views with `&`.

use ndarray::prelude::*;

fn changes(readings: &ArrayRef2<i32>) -> Array2<i32> {
    // For this one case there is also `readings.diff(1, Axis(1))`.
    &readings.slice(s![.., 1..]) - &readings.slice(s![.., ..-1])
}
