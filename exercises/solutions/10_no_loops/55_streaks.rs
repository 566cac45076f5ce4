//! A scan's closure may do more than add. Convert the flags to 0 and 1, and reset the running count
//! at each 0.

use ndarray::prelude::*;

fn streaks(wins: &ArrayRef2<bool>) -> Array2<u32> {
    let mut streaks = wins.mapv(u32::from);
    streaks.accumulate_axis_inplace(Axis(1), |&before, now| *now *= before + 1);
    streaks
}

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
