use exercises::check;
use ndarray::prelude::*;

/// The loop to replace.
#[allow(dead_code)]
fn streaks_by_loop(wins: &ArrayRef2<bool>) -> Array2<u32> {
    let mut streaks = Array2::zeros(wins.dim());
    for player in 0..wins.nrows() {
        let mut streak = 0;
        for game in 0..wins.ncols() {
            streak = if wins[[player, game]] { streak + 1 } else { 0 };
            streaks[[player, game]] = streak;
        }
    }
    streaks
}

/// Say how many games in a row each player has won, up to and including each game:
/// `[players, games]` → `[players, games]`.
fn streaks(wins: &ArrayRef2<bool>) -> Array2<u32> {
    todo!()
}

fn main() {
    check!(streaks(&array![[true, true, false, true]]), array![[1, 2, 0, 1]]);
    check!(streaks(&array![[false, true], [true, true]]), array![[0, 1], [1, 2]]);
}
