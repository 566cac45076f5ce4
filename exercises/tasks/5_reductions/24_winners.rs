use exercises::check;
use ndarray::prelude::*;

/// Find the player with the highest score in each game, and the first of them in a tie:
/// `[players, games]` → `[games]`. There is at least one player.
///
/// ndarray has no `argmax`, and the one in ndarray-stats may return any of the tied players, so
/// write your own.
///
/// ```python
/// def winners(scores):
///     return scores.argmax(axis=0)
/// ```
fn winners(scores: &ArrayRef2<i32>) -> Array1<usize> {
    todo!()
}

fn main() {
    check!(winners(&array![[3, 9, -4], [8, 1, -2]]), array![1, 0, 1]);
    check!(winners(&array![[1, 7], [5, 7], [5, 2]]), array![1, 0]);
}
