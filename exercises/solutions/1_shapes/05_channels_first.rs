//! `t` only reverses the axes. For any other order there is `permuted_axes`.

use ndarray::prelude::*;

fn channels_first(image: Array3<u8>) -> Array3<u8> {
    // Only the shape and the strides change. `as_standard_layout` would move the elements too.
    image.permuted_axes([2, 0, 1])
}
