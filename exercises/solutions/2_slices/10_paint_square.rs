//! `=` does not write into a slice. Take a view with `slice_mut`, then `fill` it with one value or
//! `assign` an array to it.

use ndarray::prelude::*;

fn paint_square(canvas: &mut ArrayRef2<u8>, top: usize, left: usize, side: usize) {
    canvas.slice_mut(s![top..top + side, left..left + side]).fill(1);
}
