//! The steps of `stencil`, in order. Each adds its text to the page, and returns its array.

use overcompute::cubes::stencil::Stencil;
use overcompute::cubes::{Extent, Pattern, Space};
use overcompute::ndarray::{ArrayD, IxDyn};

use super::{Walk, numpy};
use crate::cli::Result;
use crate::cli::prose::counted;
use crate::teach::explain::snippets::snippet;
use crate::teach::explain::step::{Page, Step, layers, shapes};

/// A walk holds several arrays at once, mostly of `u32`. No array within the memory limit is large
/// enough to overflow a `u32` sum.
pub const BYTES_PER_CELL: f64 = 20.0;

pub fn walk(page: &mut Page, walk: &Walk<'_>, start: &Pattern) -> Result {
    let stencil = Stencil::new(walk.automaton, walk.dims)?;
    let state = lay_out(page, walk, start)?;
    let padded = pad(page, walk, &stencil, &state);
    let sums = sum(page, walk, &stencil, &padded);
    let next = look_up(page, walk, &stencil, &padded, &sums);
    let words = Step {
        sentence: "Pad, sum and look up again in each cycle. The answer counts every cell that \
                   is not 0. The engine also trims each open axis to the live cells.",
        call: "stencil.pad, stencil.sum and stencil.look_up",
        ndarray: &snippet("count nonzero"),
        numpy: "population = np.count_nonzero(state)",
        ..Step::default()
    };
    walk.repeat_on_array(page, words, next, &|state, cycle| {
        let padded = stencil.pad(state);
        stencil.look_up(&padded, &stencil.sum::<u32>(&padded), walk.first_cycle % 2 + cycle)
    });
    Ok(())
}

fn lay_out(page: &mut Page, walk: &Walk<'_>, start: &Pattern) -> Result<ArrayD<u8>> {
    let (dims, added) = (walk.dims, walk.dims - start.dims());
    let frame = walk.automaton.space().frame(start.bounds(), dims);
    let state = start.to_states_in(&frame)?;
    let own = Space::default().frame(start.bounds(), dims);
    let margins = own.iter().zip(&frame).map(|(own, all)| match own.is_empty() {
        true => (0, all.end - all.start),
        false => (own.start - all.start, all.end - own.end),
    });
    let grid_shape = start.bounds().shape();
    page.step(Step {
        title: "Lay out the world",
        sentence: "The grid is the box around the cells, with each one's state. Along an axis with \
                   edges the array is the whole world, and along any other it is just that box.",
        shape: shapes(&[&grid_shape], &[state.shape()]),
        ndarray: &snippet("lay out"),
        numpy: &format!(
            "state = grid.reshape((1,) * {added} + grid.shape).astype(int)\n\
             state = np.pad(state, {:?})",
            Vec::from_iter(margins)
        ),
        values: layers(&state),
        ..Step::default()
    });
    Ok(state)
}

fn pad(page: &mut Page, walk: &Walk<'_>, stencil: &Stencil, state: &ArrayD<u8>) -> ArrayD<u8> {
    let (space, range) = (walk.automaton.space(), walk.automaton.range());
    let extents: Vec<Extent> = (0..walk.dims).map(|axis| space.axis(walk.dims, axis)).collect();
    let mut sentence = format!(
        "The neighbourhood reaches {} each way, so the array needs a border.",
        counted(range, "cell")
    );
    let mut ndarray = String::new();
    for extent in &extents {
        let (words, name) = match extent {
            Extent::Wall(_) => (" Beyond a wall there are zeros.", "wall"),
            Extent::Wrap(_) => (" A wrapped edge gets the cells of the far side.", "wrap"),
            _ => (
                " An unbounded axis gets a border of zeros that is twice as wide, to hold both the \
                 cells that may be born and their neighbours.",
                "open",
            ),
        };
        if !sentence.contains(words) {
            sentence += words;
            ndarray += &snippet(name);
        }
    }
    let padded = stencil.pad(state);
    let seams = numpy::seams(walk.automaton, stencil, state.shape());
    if seams.is_some() {
        sentence += " Here the edges are shifted or twisted before they are joined, so the border's \
                     cells come in another order than on a torus.";
    }
    page.step(Step {
        title: "Pad",
        sentence: &sentence,
        shape: shapes(&[state.shape()], &[padded.shape()]),
        call: "stencil.pad(&state)",
        ndarray: &ndarray,
        numpy: &seams.unwrap_or_else(|| numpy::pad(&extents, range)),
        values: layers(&padded),
        ..Step::default()
    });
    padded
}

/// The weight of each neighbour in a cell's sum: `[2r + 1, 2r + 1]`. Summing around a single live
/// cell gives these weights, reversed along every axis.
fn weights(walk: &Walk<'_>, stencil: &Stencil) -> ArrayD<u32> {
    let range = walk.automaton.range();
    let mut lone = ArrayD::zeros(vec![4 * range + 1; walk.dims]);
    lone[IxDyn(&vec![2 * range; walk.dims])] = 1;
    let mut weights = stencil.sum::<u32>(&lone);
    weights.slice_each_axis_inplace(|_| overcompute::ndarray::Slice::new(0, None, -1));
    weights
}

fn sum(page: &mut Page, walk: &Walk, stencil: &Stencil, padded: &ArrayD<u8>) -> ArrayD<u32> {
    let (sums, weights) = (stencil.sum::<u32>(padded), weights(walk, stencil));
    let (how, name) = if weights.iter().all(|&weight| weight == 1) {
        (
            "A box is summed along one axis at a time, so a wide one costs little more than a \
             narrow one.",
            "box sum",
        )
    } else if weights.iter().all(|&weight| weight <= 1) {
        ("The neighbourhood is not a box, so it is summed from shifted slices.", "weighted sum")
    } else {
        (
            "This rule depends on which neighbours live, not only on how many. So the nine cells \
             have weights 256, 128, .., 1, and each becomes one bit of the sum.",
            "weighted sum",
        )
    };
    page.step(Step {
        title: "Sum",
        sentence: &format!(
            "Add up the cells in state 1 in each cell's neighbourhood, itself included. {how} The \
             result is smaller than the padded array by the radius on each side."
        ),
        shape: shapes(&[padded.shape()], &[sums.shape()]),
        call: "stencil.sum::<u32>(&padded)",
        ndarray: &(snippet("live") + &snippet(name)),
        numpy: &format!(
            "{}\nwindows = np.lib.stride_tricks.sliding_window_view\n\
             sums = np.tensordot(windows(padded == 1, weights.shape), weights, {})",
            numpy::weights(&weights),
            padded.ndim()
        ),
        values: layers(&sums),
        ..Step::default()
    });
    sums
}

fn look_up(
    page: &mut Page,
    walk: &Walk<'_>,
    stencil: &Stencil,
    padded: &ArrayD<u8>,
    sums: &ArrayD<u32>,
) -> ArrayD<u8> {
    let next = stencil.look_up(padded, sums, walk.first_cycle);
    let (range, states) = (walk.automaton.range(), walk.automaton.states());
    let others = match states {
        2 => "Every other cell becomes 0.".into(),
        _ => format!(
            "Every other nonzero cell moves to the next state, and state {} returns to 0.",
            states - 1
        ),
    };
    let background = match walk.automaton.is_background_alive(walk.dims, 1) {
        true => {
            " Birth on 0 brings the background to life, so the array holds the cells that differ \
                 from it. The sums below describe how those cells change in this cycle."
        }
        false => "",
    };
    let [born, stays] = [0, 1].map(|from| chosen_sums(walk, stencil, from));
    page.step(Step {
        title: "Look up",
        sentence: &format!(
            "A cell's state and its sum tell whether it is born into state 1, or stays there. A live \
             cell is part of its own sum. {others}{background}"
        ),
        shape: shapes(&[padded.shape(), sums.shape()], &[next.shape()]),
        call: "stencil.look_up(&padded, &sums, cycle)",
        ndarray: &snippet("look up"),
        numpy: &format!(
            "middle = padded[(slice({range}, -{range}),) * padded.ndim]\n{}\n{}\n\
             older = np.where(middle == 0, 0, (middle + 1) % {states})\n\
             state = np.where(born | stays, 1, older)",
            numpy::choice("born", 0, &born),
            numpy::choice("stays", 1, &stays)
        ),
        values: layers(&next),
        ..Step::default()
    });
    next
}

/// The sums that take a cell in state `from` to state 1, found by trying each.
fn chosen_sums(walk: &Walk<'_>, stencil: &Stencil, from: u8) -> Vec<u32> {
    let most = weights(walk, stencil).sum();
    // Lay the sums out in a cube, the shape that needs the smallest border.
    let side = f64::from(most).powf(1.0 / walk.dims as f64).round() as usize + 1;
    let mut every_sum = ArrayD::zeros(vec![side; walk.dims]);
    every_sum.iter_mut().zip(0u32..).for_each(|(sum, count)| *sum = most.min(count));
    let padded = ArrayD::from_elem(vec![side + 2 * walk.automaton.range(); walk.dims], from);
    let next = stencil.look_up(&padded, &every_sum, walk.first_cycle);
    (0..=most).zip(next).filter(|&(_, state)| state == 1).map(|(sum, _)| sum).collect()
}
