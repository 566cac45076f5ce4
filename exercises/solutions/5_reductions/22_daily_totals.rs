//! `sum_axis(Axis(n))` removes one axis. The later axes are then renumbered.

use ndarray::prelude::*;

fn daily_totals(sales: &ArrayRef3<i32>) -> Array1<i32> {
    // Remove the last axis first, so that the earlier axes keep their numbers.
    sales.sum_axis(Axis(2)).sum_axis(Axis(0))
}
