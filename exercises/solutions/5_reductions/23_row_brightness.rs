//! `mapv(u32::from)` is `astype`, and makes a wide copy. `fold_axis` needs no copy, since its
//! running total may have another type than the elements.

use ndarray::prelude::*;

fn row_brightness(image: &ArrayRef2<u8>) -> Array1<u32> {
    image.fold_axis(Axis(1), 0, |&total, &value| total + u32::from(value))
}
