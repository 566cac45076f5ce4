//! ndarray cannot build an array from nested `Vec`s. Collect all the digits in one flat `Vec`
//! (`chars`, `to_digit`), count the `lines`, and give both to `Array2::from_shape_vec`.

use ndarray::prelude::*;

fn read_digits(text: &str) -> Array2<u32> {
    let rows = text.lines().count();
    let columns = text.lines().next().map_or(0, str::len);
    let digits = text.chars().filter_map(|character| character.to_digit(10)).collect();
    // The array takes over the `Vec`, with no copy.
    Array2::from_shape_vec((rows, columns), digits).expect("the lines are equally long")
}
