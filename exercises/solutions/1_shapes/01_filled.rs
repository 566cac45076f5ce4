//! Constructors are functions of the array's type, as in `Array2::zeros((2, 3))`. The one that
//! repeats an element is `from_elem`.

use ndarray::prelude::*;

fn filled(rows: usize, columns: usize, value: i32) -> Array2<i32> {
    Array2::from_elem((rows, columns), value)
}
