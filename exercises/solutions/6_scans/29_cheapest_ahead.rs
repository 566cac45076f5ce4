//! A scan runs only forwards, but it can run on a reversed view from `slice_mut`, and that writes
//! into the array behind the view.

use ndarray::prelude::*;

fn cheapest_ahead(prices: &ArrayRef2<i32>) -> Array2<i32> {
    let mut cheapest = prices.to_owned();
    // Only the view is reversed, so the array needs no reversing afterwards.
    let mut last_day_first = cheapest.slice_mut(s![..;-1, ..]);
    last_day_first.accumulate_axis_inplace(Axis(0), |&later, today| *today = later.min(*today));
    cheapest
}
