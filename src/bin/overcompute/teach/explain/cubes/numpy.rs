//! The NumPy lines that depend on the rank, the rule or the world.

use overcompute::cubes::stencil::Stencil;
use overcompute::cubes::{Automaton, Bounds, Edge, Extent, Space};
use overcompute::ndarray::{ArrayD, Dimension, Ix2, s};

use crate::cli::prose::join;

/// The maximum width of a line of code.
const WIDTH: usize = 68;

/// NumPy that adds each sum's two neighbours along `axis` to it.
pub fn shifted_sum(dims: usize, axis: usize) -> String {
    let index = |slice: &str| {
        let from_first = format!("{}{slice}", ":, ".repeat(axis));
        let from_last = format!("..., {slice}{}", ", :".repeat(dims - 1 - axis));
        if from_first.len() <= from_last.len() { from_first } else { from_last }
    };
    let (head, tail) = (index(":-1"), index("1:"));
    format!("old = sums.copy()\nsums[{tail}] += old[{head}]\nsums[{head}] += old[{tail}]")
}

/// NumPy that pads a world whose axes are open, walled, or wrapped without a shift or twist.
pub fn pad(extents: &[Extent], range: usize) -> String {
    // The widths before and after an axis: of its zeros, and of the cells from its far side.
    let widths = |extent: &Extent| match extent {
        Extent::Wall(_) => ((range, range), (0, 0)),
        Extent::Wrap(_) => ((0, 0), (range, range)),
        _ => ((2 * range, 2 * range), (0, 0)),
    };
    let (zeros, wrapped): (Vec<_>, Vec<_>) = extents.iter().map(widths).unzip();
    let is_unused = |widths: &[(usize, usize)]| widths.iter().all(|&(width, _)| width == 0);
    if is_unused(&wrapped) {
        format!("padded = np.pad(state, {zeros:?})")
    } else if is_unused(&zeros) {
        format!("padded = np.pad(state, {range}, \"wrap\")")
    } else {
        format!("padded = np.pad(state, {zeros:?})\npadded = np.pad(padded, {wrapped:?}, \"wrap\")")
    }
}

/// NumPy that pads a world whose edges are shifted or twisted, or `None` for any other world.
pub fn seams(automaton: &Automaton, stencil: &Stencil, shape: &[usize]) -> Option<String> {
    let (&[height, width], space) = (shape, automaton.space()) else { return None };
    let is_wrapped = (0..2).all(|axis| matches!(space.axis(2, axis), Extent::Wrap(_)));
    let torus = Space::framed(&space.frame(&Bounds::from_shape(&[1, 1]), 2), Edge::Wrap).ok()?;
    if !is_wrapped || *space == torus {
        return None;
    }
    // Pad the cells' flat indices, a byte at a time, to learn each border cell's source.
    let numbers = ArrayD::from_shape_fn(shape, |at| (at[0] * width + at[1]) as u32);
    let mut sources = ArrayD::<u32>::zeros(vec![height + 2, width + 2]);
    for shift in [0, 8, 16, 24] {
        let bytes = stencil.pad(&numbers.mapv(|number| (number >> shift) as u8));
        sources += &bytes.mapv(|byte| u32::from(byte) << shift);
    }
    let sources = sources.into_dimensionality::<Ix2>().ok()?;
    let sides = [
        ("0", sources.slice(s![0, ..])),
        ("-1", sources.slice(s![-1, ..])),
        (":, 0", sources.slice(s![.., 0])),
        (":, -1", sources.slice(s![.., -1])),
    ];
    let lines = sides
        .map(|(side, from)| list(&format!("padded[{side}] = state.flat["), &from.to_vec(), "]"));
    Some(format!("padded = np.pad(state, 1)\n{}", join(lines, "\n")))
}

pub fn weights(weights: &ArrayD<u32>) -> String {
    let (shape, range) = (weights.shape(), weights.shape()[0] / 2);
    if weights.iter().all(|&weight| weight == 1) {
        return format!("weights = np.ones({shape:?}, int)");
    }
    if shape == [3, 3] {
        let rows = weights.rows().into_iter().map(|row| row.to_vec());
        return format!("weights = np.array({:?})", Vec::from_iter(rows));
    }
    let is_diamond = weights.indexed_iter().all(|(index, &weight)| {
        let distance: usize = index.slice().iter().map(|at| at.abs_diff(range)).sum();
        weight == u32::from(distance <= range)
    });
    let within = match is_diamond {
        true => format!("abs(offsets).sum(0) <= {range}"),
        false => format!("(offsets ** 2).sum(0) <= {}", range * (range + 1)),
    };
    format!("offsets = np.indices({shape:?}) - {range}\nweights = ({within}).astype(int)")
}

/// NumPy that sets `name` to a mask of the cells in state `from` that have one of these `sums`.
pub fn choice(name: &str, from: u8, sums: &[u32]) -> String {
    list(&format!("{name} = (middle == {from}) & np.isin(sums, "), sums, ")")
}

/// `numbers` as an `np.r_` array, wrapped to fit. Evenly spaced runs are written as slices.
pub fn list(before: &str, numbers: &[u32], after: &str) -> String {
    if numbers.is_empty() {
        return format!("{before}[]{after}");
    }
    let (mut text, mut rest) = (format!("{before}np.r_["), numbers);
    while !rest.is_empty() {
        let (item, length) = first_item(rest);
        rest = &rest[length..];
        let item = item + &if rest.is_empty() { format!("]{after}") } else { ", ".into() };
        if text.lines().last().map_or(0, str::len) + item.len() > WIDTH {
            text = format!("{}\n    ", text.trim_end());
        }
        text += &item;
    }
    text
}

/// The first item of a list of `numbers`, and how many of them it stands for.
fn first_item(numbers: &[u32]) -> (String, usize) {
    let mut steps = numbers.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0]));
    let (first, step) = (numbers[0], steps.next().unwrap_or(0));
    let length = 2 + steps.take_while(|&next| next == step).count();
    let end = i64::from(first) + step * length as i64;
    match (step, length) {
        (1, 3..) => (format!("{first}:{end}"), length),
        // A short run with another step may be a coincidence, and is clearer written out.
        (..=-1 | 2.., 5..) => (format!("{first}:{end}:{step}"), length),
        _ => (first.to_string(), 1),
    }
}
