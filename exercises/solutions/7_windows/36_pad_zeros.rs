//! Make zeros of the larger shape, which can be a `Vec`, and `assign` to their middle. `s![]` needs
//! to know the rank, but `slice_each_axis_mut` asks a closure for each axis's `ndarray::Slice`.

use ndarray::Slice;
use ndarray::prelude::*;

fn pad_zeros(array: &ArrayRefD<u8>) -> ArrayD<u8> {
    let shape: Vec<usize> = array.shape().iter().map(|length| length + 2).collect();
    let mut padded = ArrayD::zeros(shape);
    padded.slice_each_axis_mut(|_| Slice::from(1..-1)).assign(array);
    padded
}
