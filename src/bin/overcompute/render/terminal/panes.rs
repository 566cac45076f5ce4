//! The layers on the screen: the chosen one, and as many as fit around it, with z across and w down.

use clap::builder::styling::Style;
use overcompute::cubes::{Bounds, Pattern};

use crate::cli::prose;
use crate::cli::terminal::BOLD;
use crate::render::scene::layers;

/// The minimum width and height of a layer in pixels, which leaves room for its label.
const SMALLEST: u64 = 16;
const FAINT: Style = Style::new().dimmed();

pub struct Panes {
    pub across: usize,
    down: usize,
    /// The width and the height of each layer, in pixels.
    pub pixels: [usize; 2],
}

impl Panes {
    /// A single layer that fills the screen.
    pub fn single(columns: usize, rows: usize) -> Self {
        Self { across: 1, down: 1, pixels: [columns, 2 * rows] }
    }

    /// Each layer gets the `needed` pixels or more, a row for its label, and a column as a gap.
    pub fn new(columns: usize, rows: usize, needed: [u64; 2]) -> Self {
        let [width, height] = needed.map(|pixels| pixels.clamp(SMALLEST, 1 << 20) as usize);
        let across = ((columns + 1) / (width + 1)).max(1);
        let down = (rows / (height.div_ceil(2) + 1)).max(1);
        if across * down == 1 || rows < 2 {
            return Self::single(columns, rows);
        }
        Self { across, down, pixels: [(columns + 1) / across - 1, 2 * (rows / down - 1)] }
    }

    /// The range of layers to show along each axis, centred on the layer `at`.
    pub fn sides(&self, at: &[i64]) -> Bounds {
        let around = |at: i64, count: usize| {
            let first = at - (count as i64 - 1) / 2;
            first..first + count as i64
        };
        let mut layers = Bounds::from_iter(at.iter().map(|&at| around(at, 1)));
        match &mut layers[..] {
            [] => {}
            // Without a w axis, the z layers wrap onto the following rows.
            [z] => *z = around(z.start, self.across * self.down),
            [.., w, z] => (*w, *z) = (around(w.start, self.down), around(z.start, self.across)),
        }
        layers
    }

    /// The line of labels above a `row` of layers, or `None` if only one layer is shown.
    pub fn labels(&self, row: &[Vec<i64>], chosen: &[i64]) -> Option<String> {
        let label = |layer: &Vec<i64>| {
            let name: String = layers::labels(layer).take(2).map(|label| label + " ").collect();
            let width = self.pixels[0];
            match layer == chosen {
                true => format!("{BOLD}{name:━<width$.width$}{BOLD:#}"),
                false => format!("{FAINT}{name:─<width$.width$}{FAINT:#}"),
            }
        };
        (self.across * self.down > 1).then(|| Vec::from_iter(row.iter().map(label)).join(" "))
    }
}

/// The layer in the middle of the screen, which the keys move.
pub struct ChosenLayer {
    /// Its coordinates: `[.., w, z]`. There are none in two dimensions.
    pub at: Vec<i64>,
    /// The axis that the keys move along: 0 for z, 1 for w, and so on.
    axis: usize,
    /// Whether the user chose this layer. If not, it may change to keep some cells on the screen.
    pub is_by_user: bool,
}

impl ChosenLayer {
    pub fn fullest(cells: &Pattern) -> Self {
        Self { at: layers::fullest(cells), axis: 0, is_by_user: false }
    }

    /// Moves along the axis, but no further out than one layer beyond the last that has cells.
    pub fn go(&mut self, change: i64, cells: &Pattern) {
        let Some((at, side)) = self.at.iter_mut().zip(cells.bounds()).nth_back(self.axis) else {
            return;
        };
        *at = (*at + change).clamp((side.start - 1).min(*at), side.end.max(*at));
        self.is_by_user = true;
    }

    /// Switches to the next axis, or to the previous one if `change` is -1.
    pub fn choose_axis(&mut self, change: isize) {
        self.axis =
            (self.axis as isize + change).rem_euclid(self.at.len().max(1) as isize) as usize;
    }

    pub fn population(&self, cells: &Pattern) -> u64 {
        let own = layers::populations(cells).into_iter().find(|&(layer, _)| layer == self.at);
        own.map_or(0, |(_, population)| population)
    }

    /// A name such as `[z=1] w=0`. Brackets mark the chosen axis. Axes after w are omitted at 0.
    pub fn name(&self) -> String {
        let labels = layers::labels(&self.at).enumerate().filter_map(|(axis, label)| {
            match axis == self.axis && self.at.len() > 1 {
                true => Some(format!("[{label}]")),
                false => (axis < 2 || !label.ends_with("=0")).then_some(label),
            }
        });
        prose::join(labels, " ")
    }
}
