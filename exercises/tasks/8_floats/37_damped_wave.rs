use exercises::check;
use ndarray::prelude::*;

/// Sample exp(-t) × cos(3t) at `count` evenly spaced times from 0 to `end`: → `[count]`.
///
/// The tests accept any float within a millionth of the expected one.
///
/// ```python
/// def damped_wave(end, count):
///     times = np.linspace(0, end, count)
///     return np.exp(-times) * np.cos(3 * times)
/// ```
fn damped_wave(end: f64, count: usize) -> Array1<f64> {
    todo!()
}

fn main() {
    check!(damped_wave(1.0, 3), array![1.0, 0.042904, -0.364198]);
    check!(damped_wave(2.0, 6), array![1.0, 0.242896, -0.331332, -0.270098, 0.017666, 0.129945]);
}
