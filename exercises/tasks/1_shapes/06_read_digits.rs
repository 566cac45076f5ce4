use exercises::check;
use ndarray::prelude::*;

/// Read lines of digits into a table `[lines, digits in a line]`. All lines are equally long.
///
/// ```python
/// def read_digits(text):
///     return np.array([[int(digit) for digit in line] for line in text.splitlines()])
/// ```
fn read_digits(text: &str) -> Array2<u32> {
    todo!()
}

fn main() {
    check!(read_digits("407\n218\n"), array![[4, 0, 7], [2, 1, 8]]);
    check!(read_digits("90\n15\n33\n62"), array![[9, 0], [1, 5], [3, 3], [6, 2]]);
}
