use exercises::check;
use ndarray::prelude::*;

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

/// The whole bingo puzzle. Give the scores of the first board to win and of the last:
/// `[boards, rows, columns]` and `[draws]` → two numbers.
///
/// Your answers to tasks 49, 53 and 54 do most of the work: paste them in. Tasks 49 and 53 take
/// each board as one flat axis of cells, and `to_shape` converts between that and rows and columns.
fn giant_squid(boards: &ArrayRef3<u32>, draws: &ArrayRef1<u32>) -> (u32, u32) {
    todo!()
}

fn main() {
    let boards = array![[[1, 2], [3, 4]], [[8, 9], [5, 6]]];
    check!(giant_squid(&boards, &array![8, 1, 9, 3, 2]), (99, 18));
    check!(giant_squid(&boards, &array![4, 2, 7, 6, 5]), (8, 85));
}
