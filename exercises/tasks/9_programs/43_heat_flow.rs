use exercises::check;
use ndarray::prelude::*;

/// Let heat flow through a plate: `[rows, columns]` → `[rows, columns]`, at least 3 × 3.
///
/// The outermost cells keep their temperatures. In each step, all the others change at once, each
/// by `rate` × (the sum of its four neighbours - 4 × itself).
///
/// ```python
/// def heat_flow(plate, rate, steps):
///     plate = plate.copy()
///     for _ in range(steps):
///         around = plate[:-2, 1:-1] + plate[2:, 1:-1] + plate[1:-1, :-2] + plate[1:-1, 2:]
///         plate[1:-1, 1:-1] += rate * (around - 4 * plate[1:-1, 1:-1])
///     return plate
/// ```
fn heat_flow(plate: &ArrayRef2<f64>, rate: f64, steps: usize) -> Array2<f64> {
    todo!()
}

fn main() {
    let hot_spot = array![[0.0, 0.0, 0.0, 0.0], [0.0, 80.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0]];
    check!(
        heat_flow(&hot_spot, 0.125, 1),
        array![[0.0, 0.0, 0.0, 0.0], [0.0, 40.0, 10.0, 0.0], [0.0, 0.0, 0.0, 0.0]]
    );
    check!(
        heat_flow(&hot_spot.t(), 0.125, 2),
        array![[0.0, 0.0, 0.0], [0.0, 21.25, 0.0], [0.0, 10.0, 0.0], [0.0, 0.0, 0.0]]
    );
    let hot_top = array![
        [90.0, 90.0, 90.0, 90.0],
        [0.0, 0.0, 0.0, 30.0],
        [0.0, 0.0, 0.0, 30.0],
        [0.0, 10.0, 0.0, 0.0]
    ];
    check!(
        heat_flow(&hot_top, 0.2, 10),
        array![
            [90.0, 90.0, 90.0, 90.0],
            [0.0, 38.144376, 45.227708, 30.0],
            [0.0, 17.727711, 23.144377, 30.0],
            [0.0, 10.0, 0.0, 0.0]
        ]
    );
}
