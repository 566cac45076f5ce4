//! With `roll` from task 34, get what is ahead of each cell and what is behind it. A `Zip` over
//! those and the streets then updates each cell independently: a car leaves it, a car enters it, or
//! nothing changes.

use ndarray::prelude::*;
use ndarray::{Zip, concatenate};

fn traffic(streets: &ArrayRef2<u8>, steps: usize) -> Array2<u8> {
    let mut streets = streets.to_owned();
    for _ in 0..steps {
        drive(&mut streets, 1, Axis(1));
        drive(&mut streets, 2, Axis(0));
    }
    streets
}

/// Moves every car of one kind that has room.
fn drive(streets: &mut ArrayRef2<u8>, car: u8, axis: Axis) {
    // These are copies, so every car sees the streets as they were before the move.
    let ahead = start_at(streets, axis, 1);
    let behind = start_at(streets, axis, streets.len_of(axis) - 1);
    Zip::from(streets).and(&ahead).and(&behind).for_each(|here, &ahead, &behind| {
        if *here == car && ahead == 0 {
            *here = 0;
        } else if *here == 0 && behind == car {
            *here = car;
        }
    });
}

/// Rolls the streets along an axis until index `first` is at the front.
fn start_at(streets: &ArrayRef2<u8>, axis: Axis, first: usize) -> Array2<u8> {
    let (front, back) = streets.view().split_at(axis, first);
    concatenate![axis, back, front]
}
