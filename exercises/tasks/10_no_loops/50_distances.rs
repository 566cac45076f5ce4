use exercises::check;
use ndarray::prelude::*;

/// The loop to replace.
#[allow(dead_code)]
fn distances_by_loop(homes: &ArrayRef2<i32>, shops: &ArrayRef2<i32>) -> Array2<i32> {
    let mut distances = Array2::zeros((homes.nrows(), shops.nrows()));
    for home in 0..homes.nrows() {
        for shop in 0..shops.nrows() {
            for axis in 0..homes.ncols() {
                distances[[home, shop]] += (homes[[home, axis]] - shops[[shop, axis]]).abs();
            }
        }
    }
    distances
}

/// Give the Manhattan distance from every home to every shop: `[homes, axes]` and
/// `[shops, axes]` → `[homes, shops]`.
///
/// A loop index that does not appear in the result becomes an axis that you sum over.
fn distances(homes: &ArrayRef2<i32>, shops: &ArrayRef2<i32>) -> Array2<i32> {
    todo!()
}

fn main() {
    check!(
        distances(&array![[0, 0], [2, -1]], &array![[1, 1], [2, 3], [0, 0]]),
        array![[2, 5, 0], [3, 4, 3]]
    );
    check!(distances(&array![[5]], &array![[1], [9]]), array![[4, 4]]);
}
