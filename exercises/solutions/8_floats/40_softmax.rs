//! Floats are not `Ord`, because of NaN, so an iterator's `max` does not compile. Fold with
//! `f64::max` instead. For `keepdims`, call `insert_axis` on the result. Or update a copy one row
//! at a time, with `rows_mut`.

use ndarray::prelude::*;

fn softmax(scores: &ArrayRef2<f64>) -> Array2<f64> {
    let mut shares = scores.to_owned();
    // A loop over rows needs no `keepdims`, and no array but the result.
    for mut row in shares.rows_mut() {
        let highest = row.fold(f64::NEG_INFINITY, |highest, &score| highest.max(score));
        row.mapv_inplace(|score| (score - highest).exp());
        row /= row.sum();
    }
    shares
}
