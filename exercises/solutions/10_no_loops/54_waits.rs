//! `all` is `fold_axis` with `&`, and `any` is `fold_axis` with `|`. Fold `all` along one axis of
//! the board and `any` along the one that is left, once for rows and once for columns. A win is
//! permanent, so count the draws after which the board has not yet won.

use ndarray::prelude::*;

fn waits(marked: &ArrayRef4<bool>) -> Array1<usize> {
    // `[boards, draws]`
    let has_line = |along: Axis| {
        let is_full = marked.fold_axis(along, true, |&all, &cell| all & cell);
        is_full.fold_axis(Axis(2), false, |&any, &line| any | line)
    };
    let has_won = has_line(Axis(3)) | has_line(Axis(2));
    has_won.mapv(|won| usize::from(!won)).sum_axis(Axis(1))
}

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
