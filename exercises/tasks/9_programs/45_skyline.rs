use exercises::check;
use ndarray::prelude::*;

/// A wood has a tree of height 0 or more on every cell. Someone outside, looking along a row or a
/// column, sees each tree that is taller than all before it. Count from how many of the four sides
/// each tree is seen: `[rows, columns]` → `[rows, columns]`.
///
/// ```python
/// def skyline(heights):
///     sides = np.zeros_like(heights)
///     for turns in range(4):
///         wood, counts = np.rot90(heights, turns), np.rot90(sides, turns)  # views
///         tallest = np.maximum.accumulate(wood, axis=0)
///         counts[0] += 1
///         counts[1:] += wood[1:] > tallest[:-1]
///     return sides
/// ```
fn skyline(heights: &ArrayRef2<i32>) -> Array2<u8> {
    todo!()
}

fn main() {
    check!(skyline(&array![[1, 3, 3, 2]]), array![[3, 3, 3, 3]]);
    check!(
        skyline(&array![[4, 4, 4], [4, 1, 4], [4, 4, 4]]),
        array![[2, 1, 2], [1, 0, 1], [2, 1, 2]]
    );
    check!(
        skyline(&array![[0, 2, 6, 1, 4], [7, 3, 8, 5, 2], [1, 9, 4, 6, 0], [2, 2, 7, 3, 8]]),
        array![[2, 2, 3, 1, 2], [3, 1, 4, 2, 1], [1, 4, 0, 3, 1], [2, 1, 2, 1, 4]]
    );
}
