//! Comparing takes an `ndarray::Zip`. Its `and` insists on equal shapes, but `and_broadcast`
//! stretches what it is given.

use ndarray::Zip;
use ndarray::prelude::*;

fn beats_record(scores: &ArrayRef2<i32>, records: &ArrayRef1<i32>) -> Array2<bool> {
    // The stretched array is a view whose new axis has stride 0, so nothing is copied.
    Zip::from(scores).and_broadcast(records).map_collect(|score, record| score > record)
}
