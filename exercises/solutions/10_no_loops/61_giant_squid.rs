//! Make `marked` `[boards, draws, rows, columns]` as in tasks 49 and 53, either with one more axis
//! or with `to_shape` before and after. Task 54 gives the waits. The `position` of the least and of
//! the greatest are the two boards. For each, `marked.slice(s![board, wait, .., ..])` is the mask
//! to sum with, and `draws[wait]` the number just drawn.

use ndarray::Zip;
use ndarray::prelude::*;

fn giant_squid(boards: &ArrayRef3<u32>, draws: &ArrayRef1<u32>) -> (u32, u32) {
    let (count, rows, columns) = boards.dim();
    let mut marked = Array4::from_elem((count, draws.len(), rows, columns), false);
    Zip::from(&mut marked)
        .and_broadcast(boards.slice(s![.., NewAxis, .., ..]))
        .and_broadcast(draws.slice(s![NewAxis, .., NewAxis, NewAxis]))
        .for_each(|hit, cell, draw| *hit = cell == draw);
    // This reads well, but its innermost axes are five long, which is slow. The guide's chapter on
    // memory order shows how to fix that.
    marked.accumulate_axis_inplace(Axis(1), |&before, now| *now |= before);

    let has_line = |along: Axis| {
        let is_full = marked.fold_axis(along, true, |&all, &cell| all & cell);
        is_full.fold_axis(Axis(2), false, |&any, &line| any | line)
    };
    let has_won = has_line(Axis(3)) | has_line(Axis(2));
    let waits = has_won.mapv(|won| usize::from(!won)).sum_axis(Axis(1));

    let score = |wait: Option<&usize>| {
        let wait = *wait.expect("there is a board");
        let board = waits.iter().position(|&own| own == wait).expect("it is a board's wait");
        let counts = marked.slice(s![board, wait, .., ..]).mapv(|is_marked| u32::from(!is_marked));
        (counts * boards.slice(s![board, .., ..])).sum() * draws[wait]
    };
    (score(waits.iter().min()), score(waits.iter().max()))
}

/// The loop to replace.
#[allow(dead_code)]
fn giant_squid_by_loop(boards: &ArrayRef3<u32>, draws: &ArrayRef1<u32>) -> (u32, u32) {
    let (count, rows, columns) = boards.dim();
    let mut wins = Vec::new();
    for board in 0..count {
        let mut marked = Array2::from_elem((rows, columns), false);
        for (turn, &draw) in draws.iter().enumerate() {
            let mut left = 0;
            for y in 0..rows {
                for x in 0..columns {
                    marked[[y, x]] |= boards[[board, y, x]] == draw;
                    left += if marked[[y, x]] { 0 } else { boards[[board, y, x]] };
                }
            }
            let has_row = (0..rows).any(|y| (0..columns).all(|x| marked[[y, x]]));
            let has_column = (0..columns).any(|x| (0..rows).all(|y| marked[[y, x]]));
            if has_row || has_column {
                wins.push((turn, left * draw));
                break;
            }
        }
    }
    let (mut first, mut last) = (wins[0], wins[0]);
    for win in wins {
        first = if win.0 < first.0 { win } else { first };
        last = if win.0 > last.0 { win } else { last };
    }
    (first.1, last.1)
}
