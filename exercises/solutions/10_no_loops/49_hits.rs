//! Make the result first, full of `false`. `NewAxis` in `s![]` makes the boards
//! `[boards, 1, cells]` and the draws `[1, draws, 1]`, and `and_broadcast` broadcasts both in an
//! `ndarray::Zip`.

use ndarray::Zip;
use ndarray::prelude::*;

fn hits(boards: &ArrayRef2<u32>, draws: &ArrayRef1<u32>) -> Array3<bool> {
    let mut hits = Array3::from_elem((boards.nrows(), draws.len(), boards.ncols()), false);
    // Subtracting would broadcast too, but a `u32` cannot go below 0.
    Zip::from(&mut hits)
        .and_broadcast(boards.slice(s![.., NewAxis, ..]))
        .and_broadcast(draws.slice(s![NewAxis, .., NewAxis]))
        .for_each(|hit, cell, draw| *hit = cell == draw);
    hits
}

/// The loop to replace.
#[allow(dead_code)]
fn hits_by_loop(boards: &ArrayRef2<u32>, draws: &ArrayRef1<u32>) -> Array3<bool> {
    let mut hits = Array3::from_elem((boards.nrows(), draws.len(), boards.ncols()), false);
    for board in 0..boards.nrows() {
        for draw in 0..draws.len() {
            for cell in 0..boards.ncols() {
                hits[[board, draw, cell]] = boards[[board, cell]] == draws[draw];
            }
        }
    }
    hits
}
