//! The box that a picture shows. All frames of a film share it, so it is known only at the end.

use std::ops::Range;

use overcompute::cubes::{Automaton, Pattern};

use crate::render::scene::{self as view, LONGEST_WORLD, View, length};
use crate::worlds;

pub struct Framing {
    /// `--view`
    asked: Option<View>,
    /// The box around every frame so far. Its open sides are empty while all frames were.
    whole: Vec<Range<i64>>,
    /// The same around their bulk.
    bulk: View,
}

/// Why a box may lack some cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Crop {
    None,
    View,
    Bulk,
}

impl Framing {
    /// Starts from the world, along each axis that has edges.
    pub fn new(asked: Option<View>, automaton: &Automaton, dims: usize) -> Self {
        let mut whole = worlds::frame(automaton.space(), &vec![0..0; dims], dims);
        whole.iter_mut().filter(|side| length(side) > LONGEST_WORLD).for_each(|side| *side = 0..0);
        Self { asked, bulk: View::of(&whole), whole }
    }

    pub fn add_bounds(&mut self, bounds: &[Range<i64>]) {
        for (all, now) in self.whole.iter_mut().zip(bounds) {
            *all = view::join(all, now);
        }
    }

    pub fn add_bulk(&mut self, world: &Pattern) {
        if self.asked.is_none() {
            self.bulk = self.bulk.join(&view::core(world));
        }
    }

    /// The view that would leave nothing out.
    pub fn whole(&self) -> View {
        View::of(&self.whole)
    }

    /// Whether `--view` lies wholly beside the cells of every frame.
    pub fn misses_every_cell(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| asked.misses(&self.whole()))
    }

    pub fn finish(&self) -> (Vec<Range<i64>>, Crop) {
        let is_bulk_better = !self.bulk.x.is_empty()
            && !self.bulk.y.is_empty()
            && view::is_worth_cropping(&self.whole(), &self.bulk);
        let (View { x, y }, crop) = match &self.asked {
            Some(asked) => (asked.clone(), Crop::View),
            None if is_bulk_better => (self.bulk.clone(), Crop::Bulk),
            None => (self.whole(), Crop::None),
        };
        let layers = &self.whole[..self.whole.len() - 2];
        ([layers, &[y, x]].concat(), crop)
    }
}
