use exercises::check;
use ndarray::prelude::*;

/// Add a border of zeros to an array of any rank: `[a, b, ...]` → `[a + 2, b + 2, ...]`.
///
/// The `D` in `ArrayD` says that the rank is known only when the program runs, as in NumPy.
///
/// ```python
/// def pad_zeros(array):
///     return np.pad(array, 1)
/// ```
fn pad_zeros(array: &ArrayRefD<u8>) -> ArrayD<u8> {
    todo!()
}

fn main() {
    check!(pad_zeros(&array![4, 5].into_dyn()), array![0, 4, 5, 0]);
    check!(
        pad_zeros(&array![[1, 2, 3], [4, 5, 6]].into_dyn()),
        array![[0, 0, 0, 0, 0], [0, 1, 2, 3, 0], [0, 4, 5, 6, 0], [0, 0, 0, 0, 0]]
    );
    check!(
        pad_zeros(&array![[[9]]].into_dyn()),
        array![
            [[0, 0, 0], [0, 0, 0], [0, 0, 0]],
            [[0, 0, 0], [0, 9, 0], [0, 0, 0]],
            [[0, 0, 0], [0, 0, 0], [0, 0, 0]]
        ]
    );
}
