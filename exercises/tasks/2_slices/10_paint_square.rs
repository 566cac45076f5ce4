use exercises::check;
use ndarray::prelude::*;

/// Set a square of `canvas` `[rows, columns]` to 1, in place. The square always fits.
///
/// ```python
/// def paint_square(canvas, top, left, side):
///     canvas[top:top + side, left:left + side] = 1
/// ```
fn paint_square(canvas: &mut ArrayRef2<u8>, top: usize, left: usize, side: usize) {
    todo!()
}

fn main() {
    let mut canvas = array![[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 7]];
    check!(paint_square(&mut canvas, 0, 1, 2), array![[0, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 7]]);
    check!(paint_square(&mut canvas, 2, 0, 1), array![[0, 1, 1, 0], [0, 1, 1, 0], [1, 0, 0, 7]]);
}
