//! `ndarray_stats::histogram` has `Edges`, which make `Bins`, and a `Vec` of those makes a `Grid`.
//! `HistogramExt::histogram` takes points `[n, axes]`, so make the values a column. Its `counts`
//! have any rank: `flatten` them.

use ndarray::prelude::*;
use ndarray_stats::HistogramExt;
use ndarray_stats::histogram::{Bins, Edges, Grid};

fn histogram(values: &ArrayRef1<i32>, edges: &ArrayRef1<i32>) -> Array1<usize> {
    // With a second `Bins` and a second column, this would count in two dimensions.
    let grid = Grid::from(vec![Bins::new(Edges::from(edges.to_vec()))]);
    let points = values.slice(s![.., NewAxis]);
    points.histogram(grid).counts().flatten().into_owned()
}
