//! The layers of a pattern. A layer is named by its coordinates, `[.., w, z]`.

use overcompute::cubes::Pattern;

use crate::cli::prose::axis_name;

/// Each nonempty layer, in order, with its population. A 2-D pattern always has exactly one layer.
pub fn populations(cells: &Pattern) -> Vec<(&[i64], u64)> {
    let axes = cells.dims() - 2;
    let mut layers = if axes == 0 { vec![(&[][..], 0)] } else { Vec::new() };
    // The words are sorted, so those of a layer come together.
    for (point, word, _) in cells.words() {
        let count = u64::from(word.count_ones());
        match layers.last_mut() {
            Some((layer, population)) if point.starts_with(layer) => *population += count,
            _ => layers.push((&point[..axes], count)),
        }
    }
    layers
}

/// The first of the layers with the most cells.
pub fn fullest(cells: &Pattern) -> Vec<i64> {
    let fullest = populations(cells).into_iter().rev().max_by_key(|&(_, population)| population);
    fullest.map_or(vec![0; cells.dims() - 2], |(layer, _)| layer.to_vec())
}

/// The coordinates of a layer from z up: `z=1`, `w=0` and so on.
pub fn labels(layer: &[i64]) -> impl Iterator<Item = String> {
    layer.iter().rev().zip(2..).map(|(at, axis)| format!("{}={at}", axis_name(axis)))
}
