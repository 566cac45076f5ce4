//! Scales a pattern down to a small array of dots, each of which stands for a box of cells. It
//! masks and counts the bits of each 64-cell word, and so never visits a single cell.

use fearless_simd::{Level, dispatch};
use overcompute::cubes::Pattern;
use overcompute::ndarray::Array3;

use super::view::{View, low_bits};
use super::{Bins, Scene};

/// A summary of the live cells in one box.
#[derive(Clone, Copy, Default)]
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

impl Scene {
    /// The live cells in each dot, as `[layer, y, x]`. Cells outside the scene are ignored.
    pub fn dots(&self, pattern: &Pattern) -> Array3<Dot> {
        let axes = &self.axes[..];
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
    point.iter().zip(axes).try_fold(0, |row, (&at, bins)| {
        bins.range().contains(&at).then(|| row * bins.count + bins.of(at))
    })
}
