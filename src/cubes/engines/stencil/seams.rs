//! The borders of 2-D worlds whose edges are shifted or twisted before they are joined.
//!
//! Each is the border of a torus, one cell thick, with some of its sides rolled or reversed.

use ndarray::{ArrayD, ArrayRefD, Axis, s};

use crate::array::{Border, pad_axis, pad_with, roll};
use crate::cubes::model::space::{Joining, OppositeEdges};

const Y: Axis = Axis(0);
const X: Axis = Axis(1);

/// `[y, x]` → `[y + 2, x + 2]`, or `None` if the edges are joined in the plain way.
pub fn pad(state: &ArrayRefD<u8>, joining: Joining) -> Option<ArrayD<u8>> {
    Some(match joining {
        Joining::Plain => return None,
        Joining::Shifted { edges, by } => {
            let (across, other) = axes(edges);
            let shifted = seam(state, across, false, [by as isize, -by as isize]);
            pad_axis(&shifted, other, 1, Border::Wrap)
        }
        Joining::Klein { twisted, is_shifted } => {
            let (across, other) = axes(twisted);
            // Golly shifts backwards, though its help page draws the shift forwards.
            let twisted = seam(state, across, true, [-isize::from(is_shifted); 2]);
            pad_axis(&twisted, other, 1, Border::Wrap)
        }
        Joining::CrossSurface => seam(&seam(state, Y, true, [0; 2]), X, true, [0; 2]),
        Joining::Sphere => sphere(state),
    })
}

/// The axis that crosses these edges, and the other one.
fn axes(edges: OppositeEdges) -> (Axis, Axis) {
    match edges {
        OppositeEdges::TopAndBottom => (Y, X),
        OppositeEdges::LeftAndRight => (X, Y),
    }
}

/// Wraps along `axis`. Then the two new lines are reversed if `is_twisted`, and each is rolled.
fn seam(state: &ArrayRefD<u8>, axis: Axis, is_twisted: bool, rolls: [isize; 2]) -> ArrayD<u8> {
    let mut padded = pad_axis(state, axis, 1, Border::Wrap);
    for (end, by) in [0, padded.len_of(axis) - 1].into_iter().zip(rolls) {
        let mut line = padded.index_axis(axis, end);
        if is_twisted {
            line.invert_axis(Axis(0));
        }
        let line = roll(&line, Axis(0), by);
        padded.index_axis_mut(axis, end).assign(&line);
    }
    padded
}

/// Joins the top to the left, and the bottom to the right. Each corner lies next to itself.
fn sphere(state: &ArrayRefD<u8>) -> ArrayD<u8> {
    let mut padded = pad_with(state, 1, Border::Edge);
    for end in [0, -1] {
        padded.slice_mut(s![end, 1..-1]).assign(&state.slice(s![.., end]));
        padded.slice_mut(s![1..-1, end]).assign(&state.slice(s![end, ..]));
    }
    padded
}
