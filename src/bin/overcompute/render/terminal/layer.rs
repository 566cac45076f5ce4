//! The layer in the middle of the screen, and how the keys move it.

use overcompute::cubes::Pattern;

use crate::cli::prose;
use crate::render::scene::layers;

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
