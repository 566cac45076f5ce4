use exercises::check;
use ndarray::prelude::*;

/// Replace each negative value of a table `[rows, columns]` with 0, in place.
///
/// ```python
/// def zero_negatives(table):
///     table[table < 0] = 0
/// ```
fn zero_negatives(table: &mut ArrayRef2<i32>) {
    todo!()
}

fn main() {
    let mut table = array![[3, -1, 0], [-7, 2, -2]];
    check!(zero_negatives(&mut table), array![[3, 0, 0], [0, 2, 0]]);
    let mut column = array![[-5], [5]];
    check!(zero_negatives(&mut column), array![[0], [5]]);
}
