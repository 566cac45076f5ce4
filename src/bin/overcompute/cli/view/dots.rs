//! A pattern scaled down to a small array. A dot is a box of cells, which a mask cuts out of each
//! word and one instruction counts, so no cell is visited alone.

use overcompute::cubes::Pattern;
use overcompute::ndarray::ArrayD;

use super::{Bins, View, low_bits};

/// The live cells that share a place in the small array.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dot {
    pub cells: u32,
    /// The lowest state among them, or 0 if there is none.
    pub state: u8,
}

impl Dot {
    fn add(&mut self, cells: u32, state: u8) {
        self.state = if self.cells == 0 { state } else { state.min(self.state) };
        self.cells = self.cells.saturating_add(cells);
    }
}

/// A dot for each bin of the pattern's `axes`. Cells outside them are left out.
pub fn dots(pattern: &Pattern, axes: &[Bins]) -> ArrayD<Dot> {
    let mut dots = ArrayD::<Dot>::default(Vec::from_iter(axes.iter().map(|bins| bins.count)));
    let all = dots.as_slice_mut().expect("made in standard layout");
    let view = View::of(&Vec::from_iter(axes.iter().map(|bins| bins.range())));
    let (&columns, outer_axes) = axes.split_last().expect("at least two axes");
    for (point, word, state) in view.words(pattern) {
        if let Some(row) = row_of(point, outer_axes) {
            let row = &mut all[row * columns.count..][..columns.count];
            add_word(row, columns, point[outer_axes.len()], word, state);
        }
    }
    dots
}

/// Which row of dots holds `point`, counted through all the `axes` before x.
fn row_of(point: &[i64], axes: &[Bins]) -> Option<usize> {
    let mut row = 0;
    for (&at, bins) in point.iter().zip(axes) {
        if !bins.range().contains(&at) {
            return None;
        }
        row = row * bins.count + bins.of(at);
    }
    Some(row)
}

/// Shares out a word whose lowest bit lies at `x`, and whose cells all lie within the `columns`.
fn add_word(row: &mut [Dot], columns: Bins, x: i64, mut word: u64, state: u8) {
    let mut column = columns.of(x + i64::from(word.trailing_zeros()));
    // The bits of the word that lie before the end of that column.
    let mut reach = columns.first(column + 1).abs_diff(x);
    while word != 0 {
        let cells = word & low_bits(reach);
        if cells != 0 {
            row[column].add(cells.count_ones(), state);
        }
        (word, column, reach) = (word ^ cells, column + 1, reach + columns.step);
    }
}

#[cfg(test)]
mod tests {
    use overcompute::ndarray::{Array2, Array3};

    use super::*;

    /// The dots of the layer `at` these coordinates, which are all but y and x. A dot is `step` x `step`
    /// cells of the view: `[y, x]`.
    fn layer(pattern: &Pattern, at: &[i64], view: &View, step: u64) -> Array2<Dot> {
        let (y, x) = (Bins::of_step(step, &view.y), Bins::of_step(step, &view.x));
        let axes =
            Vec::from_iter(at.iter().map(|&at| Bins::of_step(1, &(at..at + 1))).chain([y, x]));
        dots(pattern, &axes).into_shape_with_order((y.count, x.count)).expect("one layer")
    }

    #[test]
    fn a_layer_equals_its_cells_counted_one_by_one() {
        let states = Array3::from_shape_fn((3, 40, 300), |(z, y, x)| {
            ((z + 3 * y + x * x) % 11).saturating_sub(5) as u8
        });
        let pattern = Pattern::from_states(&states, &[-1, -20, -150]).unwrap();
        for text in ["-200..200,-30..30", "-64..63,0..0", "-3..70,-7..11", "500..600,0..9"] {
            let view: View = text.parse().unwrap();
            for step in [1, 2, 3, 5, 8, 16, 63, 64, 65, 1000] {
                let found = layer(&pattern, &[1], &view, step);
                let mut cells = Array2::from_elem(found.dim(), Vec::new());
                for (point, state) in pattern.points().zip(pattern.states()) {
                    if point[0] == 1 && view.y.contains(&point[1]) && view.x.contains(&point[2]) {
                        let from_corner = [point[1] - view.y.start, point[2] - view.x.start];
                        cells[from_corner.map(|at| at as usize / step as usize)].push(state);
                    }
                }
                let expected = cells.map(|states| Dot {
                    cells: states.len() as u32,
                    state: states.iter().copied().min().unwrap_or(0),
                });
                assert_eq!(found, expected, "{view} by {step}");
            }
        }
    }
}
