//! Counts and lists the points of a class, which are its distances in every order and with either sign.

use crate::BigUint;

/// The number of points in a class.
pub fn count(class: &[usize]) -> BigUint {
    let (mut points, mut placed) = (BigUint::from(1u8), 0);
    for equal in class.chunk_by(|a, b| a == b) {
        for repeats in 1..=equal.len() {
            placed += 1;
            points *= placed * signs(equal[0]);
            // Swapping equal distances gives the same point.
            if repeats > 1 {
                points /= repeats;
            }
        }
    }
    points
}

/// Calls `visit` with each point, for a class that lies around `centre`.
pub fn for_each(mut class: Vec<usize>, centre: &[i64], mut visit: impl FnMut(Vec<i64>)) {
    loop {
        let shape: Vec<usize> = class.iter().copied().map(signs).collect();
        for sides in ndarray::indices(shape) {
            let coordinate = |axis: usize| centre[axis] + [1, -1][sides[axis]] * class[axis] as i64;
            visit((0..class.len()).map(coordinate).collect());
        }
        if !reorder(&mut class) {
            break;
        }
    }
}

fn signs(distance: usize) -> usize {
    if distance == 0 { 1 } else { 2 }
}

/// Moves to the previous permutation in lexicographic order. Returns false if there is none.
fn reorder(distances: &mut [usize]) -> bool {
    let Some(fall) = distances.windows(2).rposition(|pair| pair[0] > pair[1]) else { return false };
    let smaller = distances[fall + 1..].partition_point(|&later| later < distances[fall]);
    distances.swap(fall, fall + smaller);
    distances[fall + 1..].reverse();
    true
}
