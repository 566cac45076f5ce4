//! Both sides can be broadcast at once: a row `[1, n]` minus a column `[m, 1]` is `[m, n]`. Two
//! views cannot be subtracted, but references to them can.

use ndarray::prelude::*;

fn gaps(arrivals: &ArrayRef1<i32>, departures: &ArrayRef1<i32>) -> Array2<i32> {
    let row = departures.slice(s![NewAxis, ..]);
    let column = arrivals.slice(s![.., NewAxis]);
    &row - &column
}
