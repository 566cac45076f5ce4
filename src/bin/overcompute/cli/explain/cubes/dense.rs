//! The steps of `dense`, in order. Each writes itself out, and returns its array.

use std::io;

use overcompute::array::{pad, shifted_sum};
use overcompute::cubes::{Pattern, Rule, dense};
use overcompute::ndarray::{ArrayD, Axis};

use super::Walk;
use crate::cli::Result;
use crate::cli::explain::step::{Page, Step, shapes};
use crate::cli::explain::values::layers;
use crate::cli::prose::{axis_name, join};

/// The arrays that are held at once.
pub const BYTES_PER_CELL: f64 = 6.0;

pub fn walk(page: &mut Page<'_>, walk: &Walk<'_>, start: &Pattern, rule: &Rule) -> Result {
    let padded = prepare(page, start.to_states()?, walk.dims)?;
    let totals = sum(page, &padded)?;
    let next = decide(page, rule, padded, totals)?;
    let words = Step {
        sentence: "Pad, sum and apply again in each cycle. The count needs a wider type than the \
                   cells: state.sum() would add in u8, and overflow.",
        call: "dense::step(&state, &rule), then dense::population(&state)",
        ndarray: "state.fold(0, |sum, &cell| sum + u64::from(cell))",
        numpy: "population = state.sum()",
        ..Step::default()
    };
    Ok(walk.repeat(page, words, next, |state, _| dense::step(state, rule))?)
}

/// Lifts and pads.
fn prepare(page: &mut Page<'_>, grid: ArrayD<u8>, dims: usize) -> io::Result<ArrayD<u8>> {
    let (own, state) = (grid.shape().to_vec(), dense::lift(grid, dims));
    page.step(Step {
        title: "Lift the grid",
        sentence: "The grid is the box around the live cells, with 1 for live. Each dimension that \
                   it lacks becomes an axis of length 1, which copies nothing.",
        shape: shapes(&[&own], &[state.shape()]),
        call: &format!("dense::lift(grid, {dims})"),
        ndarray: "grid.into_shape_clone(shape)?  // shape is [1, .., 1, y, x]",
        numpy: &format!("state = grid.reshape((1,) * {} + grid.shape)", dims - own.len()),
        values: layers(&state),
        ..Step::default()
    })?;
    let padded = pad(&state);
    page.step(Step {
        title: "Pad",
        sentence: "Life spreads by at most one cell a cycle, so a border of one dead cell on each \
                   side of every axis is all the infinite space that this cycle needs.",
        shape: shapes(&[state.shape()], &[padded.shape()]),
        call: "array::pad(&state)",
        ndarray: "padded.slice_each_axis_mut(|_| Slice::from(1..-1)).assign(&state)",
        numpy: "sums = padded = np.pad(state, 1).astype(int)",
        values: layers(&padded),
        ..Step::default()
    })?;
    Ok(padded)
}

/// The steps of `dense::totals`, one for each axis.
fn sum(page: &mut Page<'_>, padded: &ArrayD<u8>) -> io::Result<ArrayD<u8>> {
    let (dims, mut sums) = (padded.ndim(), padded.clone());
    for axis in 0..dims {
        sums = shifted_sum(&sums, Axis(axis));
        let (name, cells) = (axis_name(dims - 1 - axis), 3u64.pow(axis as u32 + 1));
        let sentence = match axis {
            0 => format!(
                "Add the array to itself, shifted one cell each way along {name}. Each entry now \
                 counts a line of 3 cells. The additions saturate: they stop at 255."
            ),
            _ if axis + 1 < dims => format!(
                "The same on those sums, along {name}. Each entry now counts {cells} cells."
            ),
            _ => format!(
                "And along {name}. Each entry is now the total of its whole box of {cells} cells, \
                 itself included, and that took {} additions in place of {}.",
                2 * dims,
                cells - 1
            ),
        };
        let ndarray = "let (head, tail) = (Slice::from(..-1), Slice::from(1..));\n\
                       let add = |sum: &mut u8, x: &u8| *sum = sum.saturating_add(*x);\n\
                       let mut sum = cells.to_owned();\n\
                       sum.slice_axis_mut(axis, tail)\n    \
                           .zip_mut_with(&cells.slice_axis(axis, head), add);\n\
                       sum.slice_axis_mut(axis, head)\n    \
                           .zip_mut_with(&cells.slice_axis(axis, tail), add);";
        page.step(Step {
            title: &format!("Sum along {name}"),
            sentence: &sentence,
            shape: shapes(&[padded.shape()], &[sums.shape()]),
            call: &format!("array::shifted_sum(&sums, Axis({axis}))"),
            ndarray: &if axis == 0 {
                ndarray.into()
            } else {
                format!("// the same, with axis = Axis({axis})")
            },
            // The border is empty along this axis, so what `roll` carries around is 0.
            numpy: &format!("sums = sums + np.roll(sums, 1, {axis}) + np.roll(sums, -1, {axis})"),
            values: layers(&sums),
            ..Step::default()
        })?;
    }
    Ok(sums)
}

fn decide(
    page: &mut Page<'_>,
    rule: &Rule,
    padded: ArrayD<u8>,
    totals: ArrayD<u8>,
) -> io::Result<ArrayD<u8>> {
    let next = dense::apply(rule, &padded, &totals);
    let born: Vec<u8> = rule.births().collect();
    let stay: Vec<u8> = rule.survivals().map(|count| count + 1).collect();
    let list = |totals: &[u8]| if totals.is_empty() { "none".into() } else { join(totals, ", ") };
    let entries = |cell: u8, totals: &[u8]| {
        join(totals.chunks(10).map(|totals| format!("table[{cell}, {totals:?}] = 1\n")), "")
    };
    page.step(Step {
        title: "Apply the rule",
        sentence: &format!(
            "Each cell looks up its next state by its state and its total. A live cell's total is \
             one more than its neighbours. Totals on which a dead cell is born: {}. Totals on \
             which a live cell survives: {}.",
            list(&born),
            list(&stay)
        ),
        shape: shapes(&[padded.shape(), totals.shape()], &[next.shape()]),
        call: "dense::apply(&rule, &padded, &sums)",
        ndarray: "Zip::from(&padded).and(&sums).map_collect(|&cell, &total| {\n    \
                      table[usize::from(cell != 0)][usize::from(total)]\n\
                  })",
        numpy: &format!(
            "table = np.zeros((2, 3 ** sums.ndim + 256), int)\n\
             {}{}state = table[padded, sums]",
            entries(0, &born),
            entries(1, &stay)
        ),
        values: layers(&next),
        ..Step::default()
    })?;
    Ok(next)
}
