//! To compare two arrays, use an `ndarray::Zip`. Its `and` requires equal shapes, but
//! `and_broadcast` broadcasts its argument.

use ndarray::Zip;
use ndarray::prelude::*;

fn beats_record(scores: &ArrayRef2<i32>, records: &ArrayRef1<i32>) -> Array2<bool> {
    // The broadcast array is a view whose new axis has stride 0, so nothing is copied.
    Zip::from(scores).and_broadcast(records).map_collect(|score, record| score > record)
}
