use exercises::check;
use ndarray::prelude::*;

/// The loop to replace.
#[allow(dead_code)]
fn waits_by_loop(marked: &ArrayRef4<bool>) -> Array1<usize> {
    let (boards, draws, rows, columns) = marked.dim();
    let mut waits = Array1::zeros(boards);
    for board in 0..boards {
        for draw in 0..draws {
            let is_marked = |row, column| marked[[board, draw, row, column]];
            let has_row = (0..rows).any(|row| (0..columns).all(|column| is_marked(row, column)));
            let has_column = (0..columns).any(|column| (0..rows).all(|row| is_marked(row, column)));
            if has_row || has_column {
                break;
            }
            waits[board] += 1;
        }
    }
    waits
}

/// Count the draws before each bingo board has a full row or column:
/// `[boards, draws, rows, columns]` → `[boards]`. A board that never wins gets the number of draws.
/// A cell that is marked stays marked.
///
/// A `break` becomes a search. Test the board after every draw, needed or not, and then find the
/// first win.
fn waits(marked: &ArrayRef4<bool>) -> Array1<usize> {
    todo!()
}

fn main() {
    let (o, x) = (false, true);
    // One board after each of three draws. The third fills a column.
    check!(waits(&array![[[[x, o], [o, o]], [[x, o], [o, o]], [[x, o], [x, o]]]]), array![2]);
    // Two boards after one draw.
    check!(waits(&array![[[[x, x], [o, o]]], [[[x, o], [o, x]]]]), array![0, 1]);
}
