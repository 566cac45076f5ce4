//! Layered text of a `--view`. A file has only the box around its live cells, but a view keeps its
//! dead edges, so that things move through it from frame to frame.

use std::collections::BTreeMap;
use std::io::Write;

use overcompute::cubes::{AutomatonFile, Format, Pattern};
use overcompute::ndarray::Array2;

use crate::cli::Result;
use crate::cli::prose::{axis_name, join};
use crate::render::scene::{View, length};

/// The most cells that are drawn in this way, through all layers.
const MOST_CELLS: u64 = 1 << 22;

/// The text of a `file` whose cells all lie in the `view`, unless that is too large.
pub fn text(file: &AutomatonFile, view: &View) -> Result<Option<Vec<u8>>> {
    let Some(layers) = layers(&file.pattern, view) else { return Ok(None) };
    let mut text = first_line(file, view)?.into_bytes();
    let pitch = pitch(&file.pattern);
    for (at, states) in layers {
        writeln!(text)?;
        if !at.is_empty() {
            let axes = at.iter().rev().zip(2..);
            let fields = axes.map(|(at, axis)| format!("{}={at}", axis_name(axis)));
            writeln!(text, "{}", join(fields, ", "))?;
        }
        for row in states.rows() {
            row.iter().try_for_each(|state| match state {
                0 => write!(text, "{:>pitch$}", '.'),
                1 => write!(text, "{:>pitch$}", '#'),
                _ => write!(text, "{state:>pitch$}"),
            })?;
            writeln!(text)?;
        }
    }
    Ok(Some(text))
}

/// The columns that a cell takes. States of several digits stand between spaces.
pub fn pitch(pattern: &Pattern) -> usize {
    match pattern.highest_state() {
        ..10 => 1,
        most => most.to_string().len() + 1,
    }
}

/// That of a file with no cells, moved to the corner of the view.
fn first_line(file: &AutomatonFile, view: &View) -> Result<String> {
    let nothing = Pattern::from_points(file.pattern.dims(), Vec::<Vec<i64>>::new())?;
    let mut empty = AutomatonFile::new(nothing, file.automaton.clone(), Format::Layered);
    empty.cycle = file.cycle;
    empty.frame.clear();
    let corner = format!(" x={} y={}", view.x.start, view.y.start);
    Ok(String::from_utf8_lossy(&empty.to_bytes()?).replacen(" x=0 y=0", &corner, 1))
}

/// The states in each layer that has cells, by the layer's coordinates: `[y, x]`.
fn layers(pattern: &Pattern, view: &View) -> Option<BTreeMap<Vec<i64>, Array2<u8>>> {
    let (rows, columns) = (length(&view.y), length(&view.x));
    let most_layers = Some(MOST_CELLS / rows.saturating_mul(columns)).filter(|&most| most > 0)?;
    let blank = || Array2::zeros((rows as usize, columns as usize));
    let mut layers = BTreeMap::new();
    if pattern.dims() == 2 {
        layers.insert(Vec::new(), blank());
    }
    for (mut point, state) in pattern.points().zip(pattern.states()) {
        let (x, y) = (point.pop()? - view.x.start, point.pop()? - view.y.start);
        layers.entry(point).or_insert_with(blank)[[y as usize, x as usize]] = state;
        if layers.len() as u64 > most_layers {
            return None;
        }
    }
    Some(layers)
}
