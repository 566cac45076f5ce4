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

mod world;

use ndarray::{ArrayD, ArrayRefD, Axis, Zip};

pub(super) use self::world::SPEC;
use crate::array::{pad, shifted_sum};
use crate::cubes::Rule;

/// Puts the grid into `dims` dimensions: `[y, x]` → `[1, .., 1, y, x]`. No axis is ever removed.
pub fn lift(grid: ArrayD<u8>, dims: usize) -> ArrayD<u8> {
    let shape = [&vec![1; dims.saturating_sub(grid.ndim())], grid.shape()].concat();
    grid.into_shape_clone(shape).expect("the same cells")
}

/// One cycle: `[z, y, x]` → `[z + 2, y + 2, x + 2]`, and likewise at any rank.
pub fn step(state: &ArrayRefD<u8>, rule: &Rule) -> ArrayD<u8> {
    let padded = pad(state);
    apply(rule, &padded, &totals(&padded))
}

/// The live cells in the 3 × 3 × … box around each cell, itself included. The shape stays.
///
/// A box in six dimensions has 729 cells, more than a `u8` counts. The sums therefore stop at 255,
/// which is above any count that a rule may name.
pub fn totals(state: &ArrayRefD<u8>) -> ArrayD<u8> {
    (0..state.ndim()).fold(state.to_owned(), |sums, axis| shifted_sum(&sums, Axis(axis)))
}

/// Each cell's next state, looked up by its state now and its total: NumPy's `table[state, totals]`.
/// Under B3/S23 the table says `total == 3 || (total == 4 && alive)`.
///
/// # Panics
/// If the two arrays differ in shape.
pub fn apply(rule: &Rule, state: &ArrayRefD<u8>, totals: &ArrayRefD<u8>) -> ArrayD<u8> {
    let table = rule.table();
    Zip::from(state)
        .and(totals)
        .map_collect(|&cell, &total| table[usize::from(cell != 0)][usize::from(total)])
}

/// The number of live cells, as the sum of the 0s and 1s. `state.sum()` would overflow, as it adds in `u8`.
pub fn population(state: &ArrayRefD<u8>) -> u64 {
    state.fold(0, |sum, &cell| sum + u64::from(cell))
}
