//! You need no wider type: `u8` has `saturating_add`. Apply it with `Zip` and `and_broadcast`, or
//! with `zip_mut_with` on a copy.

use ndarray::prelude::*;

fn tint(image: &ArrayRef3<u8>, amounts: &ArrayRef1<u8>) -> Array3<u8> {
    let mut tinted = image.to_owned();
    // `zip_mut_with` broadcasts its argument, as `+=` does.
    tinted.zip_mut_with(amounts, |value, &amount| *value = value.saturating_add(amount));
    tinted
}
