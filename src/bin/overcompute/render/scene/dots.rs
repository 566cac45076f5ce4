//! Scales a pattern down to a small array of dots, each of which stands for a box of cells. It
//! masks and counts the bits of each 64-cell word, and so never visits a single cell.

use fearless_simd::{Level, dispatch};
use overcompute::cubes::Pattern;
use overcompute::ndarray::Array3;

use super::bins::Bins;
use super::view::{View, low_bits};

/// A summary of the live cells in one box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dot {
    pub cells: u32,
    /// The lowest state among them, or 0 if there is none.
    pub state: u8,
}

impl Dot {
    #[inline(always)]
    fn count(&mut self, word: u64) {
        self.cells = self.cells.saturating_add(word.count_ones());
    }

    fn add(&mut self, word: u64, state: u8) {
        if word != 0 && (self.cells == 0 || state < self.state) {
            self.state = state;
        }
        self.count(word);
    }
}

/// Counts the cells in each bin of `axes`, as `[layer, y, x]`. It ignores cells outside the bins.
pub fn count(pattern: &Pattern, axes: &[Bins]) -> Array3<Dot> {
    let [layers @ .., y, x] = axes else { unreachable!("a world has at least two axes") };
    let layers = layers.iter().map(|bins| bins.count).product();
    let mut dots = Array3::<Dot>::default((layers, y.count, x.count));
    let all = dots.as_slice_mut().expect("made in standard layout");
    if pattern.highest_state() > 1 {
        distribute(pattern, axes, all, Dot::add);
    } else {
        // Two states need only a bit count, and `dispatch!` enables the CPU's popcount instruction.
        dispatch!(Level::new(), _ => distribute(pattern, axes, all, |dot, word, _| dot.count(word)));
        all.iter_mut().for_each(|dot| dot.state = u8::from(dot.cells > 0));
    }
    dots
}

/// Splits each word among the dots that it overlaps, and passes each dot's bits to `add`.
#[inline(always)]
fn distribute(pattern: &Pattern, axes: &[Bins], all: &mut [Dot], add: impl Fn(&mut Dot, u64, u8)) {
    let view = View::of(&axes.iter().map(|bins| bins.range()).collect());
    let (&columns, outer_axes) = axes.split_last().expect("at least two axes");
    for (point, word, state) in pattern.words() {
        let (x, mut remaining) = (point[outer_axes.len()], view.clip(point, word));
        let Some(row) = row_of(point, outer_axes).filter(|_| remaining != 0) else { continue };
        let first = columns.of(x.max(columns.start));
        // The bit position in the word at which the current dot ends.
        let mut dot_end = columns.first(first + 1).abs_diff(x);
        for dot in &mut all[row * columns.count..][first..columns.count] {
            if dot_end >= 64 {
                add(dot, remaining, state);
                break;
            }
            let own = remaining & low_bits(dot_end);
            add(dot, own, state);
            (remaining, dot_end) = (remaining ^ own, dot_end + columns.step);
        }
    }
}

/// The flat index of the row of dots that holds `point`. `axes` are all the axes before x.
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

#[cfg(test)]
mod tests {
    use overcompute::ndarray::{Array2, s};

    use super::*;

    #[test]
    fn a_layer_equals_its_cells_counted_one_by_one() {
        let states = Array3::from_shape_fn((3, 40, 300), |(z, y, x)| {
            ((z + 3 * y + x * x) % 11).saturating_sub(5) as u8
        });
        for states in [states.mapv(|state| u8::from(state > 2)), states] {
            assert_counts(&Pattern::from_states(&states, &[-1, -20, -150]).unwrap());
        }
    }

    fn assert_counts(pattern: &Pattern) {
        for text in ["-200..200,-30..30", "-64..63,0..0", "-3..70,-7..11", "500..600,0..9"] {
            let view: View = text.parse().unwrap();
            for step in [1, 2, 3, 5, 8, 16, 63, 64, 65, 1000] {
                let axes = [&(1..2), &view.y, &view.x].map(|side| Bins::of_step(step, side));
                let found = count(pattern, &axes).slice_move(s![0, .., ..]);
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
