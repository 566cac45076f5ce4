//! Chooses the box that a picture shows. All frames of a GIF use the same box.

use std::ops::Range;

use overcompute::cubes::{Automaton, Bounds, Pattern};

use super::view::View;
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
    whole: Bounds,
    /// The bounding box of all frames so far, without their outliers.
    bulk: View,
}

impl Framing {
    /// Starts from the world's edges, on each axis where the world is small enough to show whole.
    pub fn new(asked: Option<View>, automaton: &Automaton, dims: usize) -> Self {
        let shown = |side: &Range<i64>| if is_shown_whole(side) { side.clone() } else { 0..0 };
        let whole: Bounds = world(automaton, dims).iter().map(shown).collect();
        Self { asked, bulk: View::of(&whole), whole }
    }

    pub fn add_bounds(&mut self, bounds: &Bounds) {
        self.whole.include(bounds.iter().cloned());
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
pub fn world(automaton: &Automaton, dims: usize) -> Bounds {
    let side = |axis| automaton.space().axis(dims, axis).cells().unwrap_or(i64::MIN..i64::MAX);
    (0..dims).map(side).collect()
}

/// Whether the world is small enough to draw from edge to edge, with its pattern still visible.
pub fn is_shown_whole(side_of_world: &Range<i64>) -> bool {
    length(side_of_world) <= 4096
}
