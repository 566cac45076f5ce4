//! `sum_axis(Axis(n))` removes one axis. The axes after it then have new numbers.

use ndarray::prelude::*;

fn daily_totals(sales: &ArrayRef3<i32>) -> Array1<i32> {
    // The last axis goes first, so that the other keeps its number.
    sales.sum_axis(Axis(2)).sum_axis(Axis(0))
}
