//! Chooses the box that a picture shows. All frames of a GIF use the same box.

use std::ops::Range;

use overcompute::cubes::{Automaton, Pattern};

use super::view::{View, join};
use super::{Scene, length, outliers};

/// Why a scene may lack some cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Crop {
    View,
    Outliers,
}

pub struct Framing {
    /// `--view`
    asked: Option<View>,
    /// The bounding box of all frames so far. An unbounded axis is empty until a frame has cells.
    whole: Vec<Range<i64>>,
    /// The bounding box of all frames so far, without their outliers.
    bulk: View,
}

impl Framing {
    /// Starts from the world's edges, on each axis where the world is small enough to show whole.
    pub fn new(asked: Option<View>, automaton: &Automaton, dims: usize) -> Self {
        let sides = world(automaton, dims).into_iter();
        let whole =
            Vec::from_iter(sides.map(|side| if is_shown_whole(&side) { side } else { 0..0 }));
        Self { asked, bulk: View::of(&whole), whole }
    }

    pub fn add_bounds(&mut self, bounds: &[Range<i64>]) {
        for (all, now) in self.whole.iter_mut().zip(bounds) {
            *all = join(all, now);
        }
    }

    pub fn add_bulk(&mut self, cells: &Pattern) {
        if self.asked.is_none() {
            self.bulk = self.bulk.join(&outliers::bulk(cells));
        }
    }

    /// The view that would leave nothing out.
    pub fn whole(&self) -> View {
        View::of(&self.whole)
    }

    pub fn scene(&self) -> (Scene, Option<Crop>) {
        let (whole, layers) = (self.whole(), &self.whole[..self.whole.len() - 2]);
        let (view, crop) = match &self.asked {
            Some(asked) => (asked, Some(Crop::View)),
            None if outliers::are_worth_cropping(&whole, &self.bulk) => {
                (&self.bulk, Some(Crop::Outliers))
            }
            None => (&whole, None),
        };
        (Scene::new(layers, view), crop)
    }
}

/// The world's coordinates along each of `dims` axes. An unbounded axis has every coordinate.
pub fn world(automaton: &Automaton, dims: usize) -> Vec<Range<i64>> {
    let side = |axis| automaton.space().axis(dims, axis).cells().unwrap_or(i64::MIN..i64::MAX);
    (0..dims).map(side).collect()
}

/// Whether the world is small enough to draw from edge to edge, with its pattern still visible.
pub fn is_shown_whole(side_of_world: &Range<i64>) -> bool {
    length(side_of_world) <= 4096
}
