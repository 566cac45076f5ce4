//! `Array1::linspace` is as in NumPy. Rust never turns an integer into a float by itself, so write
//! `3.0`. `exp` and `cos` are methods of `f64`.

use ndarray::prelude::*;

fn damped_wave(end: f64, count: usize) -> Array1<f64> {
    // Arrays of floats have `exp` and `cos` too, but each call makes a new array.
    Array1::linspace(0.0, end, count).mapv_into(|time| (-time).exp() * (3.0 * time).cos())
}
