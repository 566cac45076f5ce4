use exercises::check;
use ndarray::prelude::*;

/// Drive cars through a town whose edges wrap around: `[rows, columns]` → `[rows, columns]`.
///
/// A cell is 0 if it is empty, 1 if its car drives right, and 2 if its car drives down. In each
/// step, first all the 1s that have an empty cell ahead move into it, at the same moment. Then all
/// the 2s do. (This is the Biham–Middleton–Levine model.)
///
/// ```python
/// def traffic(streets, steps):
///     streets = streets.copy()
///     for _ in range(steps):
///         for car, axis in [(1, 1), (2, 0)]:
///             leaves = (streets == car) & (np.roll(streets, -1, axis) == 0)
///             streets[leaves] = 0
///             streets[np.roll(leaves, 1, axis)] = car
///     return streets
/// ```
fn traffic(streets: &ArrayRef2<u8>, steps: usize) -> Array2<u8> {
    todo!()
}

fn main() {
    // A car cannot enter a cell that another car leaves in the same step.
    check!(traffic(&array![[1, 1, 0, 0, 1]], 1), array![[1, 0, 1, 0, 1]]);
    // The 1 moves first, and blocks the 2.
    check!(traffic(&array![[0, 2], [1, 0]], 1), array![[0, 2], [0, 1]]);
    let town = array![[1, 0, 2, 0, 1], [0, 2, 1, 0, 0], [1, 1, 0, 0, 2], [0, 2, 0, 2, 0]];
    check!(
        traffic(&town, 2),
        array![[1, 2, 1, 0, 2], [0, 0, 0, 2, 1], [1, 2, 2, 1, 0], [0, 0, 0, 0, 0]]
    );
    check!(
        traffic(&town, 11),
        array![[1, 0, 0, 1, 2], [1, 2, 0, 0, 0], [1, 0, 0, 2, 1], [0, 2, 2, 0, 0]]
    );
}
