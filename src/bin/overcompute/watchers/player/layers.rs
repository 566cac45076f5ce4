//! Which layer is on the screen. A layer is the plane of x and y at one z, w and so on.

use overcompute::cubes::Pattern;

use crate::cli::prose;

pub struct Layer {
    /// Its coordinates: `[.., w, z]`. There are none in two dimensions.
    pub at: Vec<i64>,
    /// The axis that the keys move along, as an index into `at`.
    axis: usize,
    /// Whether the user chose it. If not, it may change to keep some cells on the screen.
    pub is_chosen: bool,
}

impl Layer {
    /// The layer with the most cells.
    pub fn fullest(cells: &Pattern) -> Self {
        let axes = cells.dims() - 2;
        let (mut fullest, mut most) = (vec![0; axes], 0);
        // The words are sorted, so those of a layer come together.
        let (mut layer, mut count): (&[i64], u64) = (&[], 0);
        for (point, word, _) in cells.words() {
            if point[..axes] != *layer {
                (layer, count) = (&point[..axes], 0);
            }
            count += u64::from(word.count_ones());
            if count > most {
                fullest.copy_from_slice(layer);
                most = count;
            }
        }
        Self { at: fullest, axis: axes.saturating_sub(1), is_chosen: false }
    }

    /// Moves along the axis, but no further out than one layer beyond the last that has cells.
    pub fn go(&mut self, change: i64, cells: &Pattern) {
        let Some(at) = self.at.get_mut(self.axis) else { return };
        let side = &cells.bounds()[self.axis];
        *at = (*at + change).clamp((side.start - 1).min(*at), side.end.max(*at));
        self.is_chosen = true;
    }

    /// Takes the next axis, in the order z, w, v5, or the one before.
    pub fn choose_axis(&mut self, change: isize) {
        let axes = self.at.len().max(1) as isize;
        self.axis = (self.axis as isize - change).rem_euclid(axes) as usize;
    }

    pub fn population(&self, cells: &Pattern) -> u64 {
        let words = cells.words().filter(|(point, ..)| point.starts_with(&self.at));
        words.map(|(_, word, _)| u64::from(word.count_ones())).sum()
    }

    /// As in `[z=1] w=0`, with the axis of the keys in brackets. Beyond w, a 0 is left out.
    pub fn name(&self) -> String {
        let axes = self.at.len();
        let coordinates = self.at.iter().enumerate().rev().filter_map(|(axis, &at)| {
            let from_last = axes + 1 - axis;
            let coordinate = format!("{}={at}", prose::axis_name(from_last));
            match axis == self.axis && axes > 1 {
                true => Some(format!("[{coordinate}]")),
                false => (from_last < 4 || at != 0).then_some(coordinate),
            }
        });
        prose::join(coordinates, " ")
    }
}
