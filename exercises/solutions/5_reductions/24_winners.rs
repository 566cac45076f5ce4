//! `map_axis(Axis(0), |lane| ...)` reduces each lane, here a column, with any code you like. Note
//! that an iterator's `max_by_key` returns the last of equal maxima.

use ndarray::prelude::*;

fn winners(scores: &ArrayRef2<i32>) -> Array1<usize> {
    scores.map_axis(Axis(0), |game| {
        let best = game.iter().max().expect("there is a player");
        game.iter().position(|score| score == best).expect("the best score is one of them")
    })
}
