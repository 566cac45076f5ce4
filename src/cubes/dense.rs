//! Conway Cubes on one dense array of any rank.
//!
//! A cell's neighbourhood is a box, and a sum over a box can be taken one axis at a time. So the
//! 3^D terms become two shifted-slice additions for each axis, done for all cells at once.
//!
//! The state is an array of 0 and 1 whose axes are `[.., w, z, y, x]`. Life spreads by at most one
//! cell a cycle, so each cycle starts by growing the array that much. It is never trimmed.
//!
//! ```
//! use overcompute::cubes::{Rule, dense};
//! use overcompute::ndarray::array;
//!
//! let grid = array![[0, 1, 0], [0, 0, 1], [1, 1, 1]].into_dyn();
//! let mut state = dense::lift(grid, 3);
//! for _ in 0..6 {
//!     state = dense::step(&state, &Rule::LIFE);
//! }
//! assert_eq!(state.shape(), [13, 15, 15]);
//! assert_eq!(dense::population(&state), 112);
//! ```

use ndarray::{Array, ArrayD, ArrayRef, Axis, Dimension};

use super::Rule;
use crate::array::{pad, shifted_sum, zip_with};

/// Puts the grid into `dims` dimensions: `[y, x]` → `[1, .., 1, y, x]`. No axis is ever removed.
pub fn lift(grid: ArrayD<u8>, dims: usize) -> ArrayD<u8> {
    let shape = [&vec![1; dims.saturating_sub(grid.ndim())], grid.shape()].concat();
    grid.into_shape_clone(shape).expect("the same cells")
}

/// One cycle: `[z, y, x]` → `[z + 2, y + 2, x + 2]`, and likewise at any rank, fixed or dynamic.
pub fn step<D: Dimension>(state: &ArrayRef<u8, D>, rule: &Rule) -> Array<u8, D> {
    let padded = pad(state);
    apply(rule, &padded, &totals(&padded))
}

/// The live cells in the 3 × 3 × … box around each cell, itself included. The shape stays.
///
/// A box in six dimensions has 729 cells, more than a `u8` counts. The sums therefore stop at 255,
/// which is above any count that a rule may name.
pub fn totals<D: Dimension>(state: &ArrayRef<u8, D>) -> Array<u8, D> {
    let mut axes = (0..state.ndim()).map(Axis);
    let Some(first) = axes.next() else { return state.to_owned() };
    axes.fold(shifted_sum(state, first), |sums, axis| shifted_sum(&sums, axis))
}

/// Each cell's next state, from its state now and its total. The shape stays.
///
/// A cell lives if its total lies in a range, which depends on its state. A live cell counts itself, so
/// B3/S23 is, in NumPy, `np.where(alive, (3 <= totals) & (totals <= 4), totals == 3)`. A rule with
/// gaps in its counts takes one pass for each range. We compare with ranges because the compiler can
/// vectorise comparisons, and cannot vectorise a look-up in a table.
///
/// # Panics
/// If the two arrays differ in shape.
pub fn apply<D: Dimension>(
    rule: &Rule,
    state: &ArrayRef<u8, D>,
    totals: &ArrayRef<u8, D>,
) -> Array<u8, D> {
    assert_eq!(state.shape(), totals.shape(), "a total for each cell");
    let mut next = Array::zeros(state.raw_dim());
    for (born, stays) in rule.ranges() {
        // `Zip::from(&mut next).and(state).and(totals).for_each(..)`, on wider vectors.
        zip_with(&mut next, state, totals, move |next, cell, total| {
            let range = if cell == 0 { born } else { stays };
            *next |= u8::from((range.least <= total) & (total <= range.most));
        });
    }
    next
}

/// The number of live cells, as the sum of the 0s and 1s. `state.sum()` would overflow, as it adds in `u8`.
pub fn population<D: Dimension>(state: &ArrayRef<u8, D>) -> u64 {
    state.fold(0, |sum, &cell| sum + u64::from(cell))
}
