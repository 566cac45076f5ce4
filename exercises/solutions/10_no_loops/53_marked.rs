//! Copy with `to_owned`, and run `accumulate_axis_inplace` along the axis of the draws, with `|=`.

use ndarray::prelude::*;

fn marked(hits: &ArrayRef3<bool>) -> Array3<bool> {
    let mut marked = hits.to_owned();
    marked.accumulate_axis_inplace(Axis(1), |&before, now| *now |= before);
    marked
}

/// The loop to replace.
#[allow(dead_code)]
fn marked_by_loop(hits: &ArrayRef3<bool>) -> Array3<bool> {
    let (boards, draws, cells) = hits.dim();
    let mut marked = Array3::from_elem(hits.dim(), false);
    for board in 0..boards {
        for cell in 0..cells {
            let mut is_marked = false;
            for draw in 0..draws {
                is_marked |= hits[[board, draw, cell]];
                marked[[board, draw, cell]] = is_marked;
            }
        }
    }
    marked
}
