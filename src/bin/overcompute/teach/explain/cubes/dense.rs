//! The steps of `dense`, in order. Each adds its text to the page, and returns its array.

use overcompute::array::{pad, shifted_sum};
use overcompute::cubes::{Pattern, Rule, dense};
use overcompute::ndarray::{ArrayD, Axis};

use super::{Walk, numpy};
use crate::cli::Result;
use crate::cli::prose::axis_name;
use crate::teach::explain::snippets::snippet;
use crate::teach::explain::step::{Page, Step, layers, shapes};

/// A walk holds about this many `u8` arrays at once.
pub const BYTES_PER_CELL: f64 = 6.0;

pub fn walk(page: &mut Page, walk: &Walk<'_>, start: &Pattern, rule: &Rule) -> Result {
    let padded = prepare(page, start.to_states()?, walk.dims);
    let totals = sum(page, &padded);
    let next = decide(page, rule, padded, totals);
    let words = Step {
        sentence: "Pad, sum and apply again in each cycle. The count needs a wider type than the \
                   cells: state.sum() would add in u8, and overflow.",
        call: "dense::step(&state, &rule), then dense::population(&state)",
        ndarray: &snippet("count"),
        numpy: "population = state.sum()",
        ..Step::default()
    };
    walk.repeat_on_array(page, words, next, &|state, _| dense::step(state, rule));
    Ok(())
}

/// Lifts and pads.
fn prepare(page: &mut Page, grid: ArrayD<u8>, dims: usize) -> ArrayD<u8> {
    let (own, state) = (grid.shape().to_vec(), dense::lift(grid, dims));
    page.step(Step {
        title: "Lift the grid",
        sentence: "The grid is the box around the live cells, with 1 for live. Each dimension that \
                   it lacks becomes an axis of length 1, which copies nothing.",
        shape: shapes(&[&own], &[state.shape()]),
        call: &format!("dense::lift(grid, {dims})"),
        ndarray: &snippet("lift"),
        numpy: &format!("state = grid.reshape((1,) * {} + grid.shape)", dims - own.len()),
        values: layers(&state),
        ..Step::default()
    });
    let padded = pad(&state);
    page.step(Step {
        title: "Pad",
        sentence: "Life spreads by at most one cell a cycle, so a border of one dead cell on each \
                   side of every axis is all the infinite space that this cycle needs.",
        shape: shapes(&[state.shape()], &[padded.shape()]),
        call: "array::pad(&state)",
        ndarray: &snippet("pad"),
        numpy: "padded = np.pad(state, 1)\nsums = padded.astype(int)",
        values: layers(&padded),
        ..Step::default()
    });
    padded
}

/// The steps of `dense::totals`, one for each axis.
fn sum(page: &mut Page, padded: &ArrayD<u8>) -> ArrayD<u8> {
    let (dims, mut sums) = (padded.ndim(), padded.clone());
    for axis in 0..dims {
        sums = shifted_sum(&sums, Axis(axis));
        let (name, cells) = (axis_name(dims - 1 - axis), 3u64.pow(axis as u32 + 1));
        let sentence = match axis {
            0 => format!(
                "Add the array to itself, shifted one cell each way along {name}. Each entry now \
                 counts a line of 3 cells. Unlike np.roll, the shifts do not wrap around. The \
                 additions saturate: they stop at 255. NumPy cannot do that, so its sums use a \
                 wider type."
            ),
            _ if axis + 1 < dims => format!(
                "Sum those results along {name} in the same way. Each entry now counts {cells} cells."
            ),
            _ => format!(
                "Then along {name}. Each entry is now the total of its whole box of {cells} cells, \
                 itself included, and that took {} additions in place of {}.",
                2 * dims,
                cells - 1
            ),
        };
        page.step(Step {
            title: &format!("Sum along {name}"),
            sentence: &sentence,
            shape: shapes(&[padded.shape()], &[sums.shape()]),
            call: &format!("array::shifted_sum(&sums, Axis({axis}))"),
            ndarray: &if axis == 0 {
                snippet("sum")
            } else {
                format!("// the same, with axis = Axis({axis})")
            },
            numpy: &numpy::shifted_sum(dims, axis),
            values: layers(&sums),
            ..Step::default()
        });
    }
    sums
}

fn decide(page: &mut Page, rule: &Rule, padded: ArrayD<u8>, totals: ArrayD<u8>) -> ArrayD<u8> {
    let next = dense::apply(rule, &padded, &totals);
    let (sentences, numpy) = cases(rule);
    page.step(Step {
        title: "Apply the rule",
        sentence: &format!(
            "The rule lists the totals at which a cell lives, and each case is one pass over the \
             array. A live cell's total includes itself, so it is its neighbour count plus 1. {}",
            sentences.join(" ")
        ),
        shape: shapes(&[padded.shape(), totals.shape()], &[next.shape()]),
        call: "dense::apply(&rule, &padded, &sums)",
        ndarray: &snippet("apply"),
        numpy: &format!("alive, state = padded == 1, np.zeros_like(padded)\n{}", numpy.join("\n")),
        values: layers(&next),
        ..Step::default()
    });
    next
}

/// A sentence and a line of NumPy for each unbroken run of totals on which a cell lives.
fn cases(rule: &Rule) -> (Vec<String>, Vec<String>) {
    let born = ("A dead cell is born", "~alive", Vec::from_iter(rule.births()));
    let stays = ("A live cell survives", "alive", rule.survivals().map(|n| n + 1).collect());
    let (mut sentences, mut numpy) = (Vec::new(), Vec::new());
    for (what, cells, totals) in [born, stays] {
        for run in totals.chunk_by(|&total, &next| total + 1 == next) {
            if let [least, .., most] = run {
                sentences.push(format!("{what} on a total of {least} to {most}."));
                numpy.push(format!("state |= {cells} & ({least} <= sums) & (sums <= {most})"));
            } else {
                sentences.push(format!("{what} on a total of {}.", run[0]));
                numpy.push(format!("state |= {cells} & (sums == {})", run[0]));
            }
        }
    }
    (sentences, numpy)
}
