//! The NumPy way works, with `to_shape`. More direct is `exact_chunks((side, side))`, which
//! `Zip::from` takes as if it were an array of blocks.

use ndarray::Zip;
use ndarray::prelude::*;

fn block_sums(table: &ArrayRef2<i32>, side: usize) -> Array2<i32> {
    Zip::from(table.exact_chunks((side, side))).map_collect(|block| block.sum())
}
