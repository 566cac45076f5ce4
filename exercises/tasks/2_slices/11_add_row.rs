use exercises::check;
use ndarray::prelude::*;

/// Add row `source` of a table `[rows, columns]` to row `target`, in place. They are different
/// rows.
///
/// The direct translation does not compile. Read what the compiler says about it.
///
/// ```python
/// def add_row(table, source, target):
///     table[target] += table[source]
/// ```
fn add_row(table: &mut ArrayRef2<i32>, source: usize, target: usize) {
    todo!()
}

fn main() {
    let mut table = array![[1, 2], [10, 20], [100, 200]];
    check!(add_row(&mut table, 0, 2), array![[1, 2], [10, 20], [101, 202]]);
    check!(add_row(&mut table, 1, 0), array![[11, 22], [10, 20], [101, 202]]);
}
