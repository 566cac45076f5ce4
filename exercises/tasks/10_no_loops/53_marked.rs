use exercises::check;
use ndarray::prelude::*;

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

/// A bingo cell that was hit once stays marked. Give every cell's state after every draw:
/// `[boards, draws, cells]` → `[boards, draws, cells]`.
///
/// A variable that a loop carries from one iteration to the next becomes a scan.
fn marked(hits: &ArrayRef3<bool>) -> Array3<bool> {
    todo!()
}

fn main() {
    check!(
        marked(&array![[[true, false], [false, false], [false, true]]]),
        array![[[true, false], [true, false], [true, true]]]
    );
    check!(marked(&array![[[true]], [[false]]]), array![[[true]], [[false]]]);
}
