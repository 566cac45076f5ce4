//! Chooses the box that a picture shows. All frames of a GIF use the same box.
//!
//! It crops outliers, such as escaped gliders, that would make the rest too small to see. Seen along
//! one axis, the cells fall into groups with wide gaps between them. The *bulk* is the groups that
//! hold the middle half of the cells, and any other that is large.

use std::ops::Range;

use overcompute::cubes::{Automaton, Bounds, Pattern};

use super::view::{View, join};
use super::{Bins, Scene, X, Y, length};

/// A pattern with no side longer than this is easily seen whole.
const SMALL: u64 = 200;
/// The number of bins in the histogram of an axis.
const BINS: usize = 1024;
/// A gap must be wider than this to separate two groups.
const NARROWEST_GAP: u64 = 32;
/// A group is large if it has a tenth of all cells, and more cells than a few spaceships have.
const LARGE_SHARE: u64 = 10;
const FEW_CELLS: u64 = 40;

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
    pub whole: Bounds,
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

    pub fn add_bulk(&mut self, cells: &Pattern) {
        if self.asked.is_none() {
            self.bulk = self.bulk.join(&bulk(cells));
        }
    }

    pub fn scene(&self) -> (Scene, Option<Crop>) {
        let (whole, layers) = (View::of(&self.whole), &self.whole[..self.whole.len() - 2]);
        let (view, crop) = match &self.asked {
            Some(asked) => (asked, Some(Crop::View)),
            None if are_worth_cropping(&whole, &self.bulk) => (&self.bulk, Some(Crop::Outliers)),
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

/// The box around the bulk if that is much easier to see, and otherwise around all the cells.
pub fn best_view(pattern: &Pattern) -> View {
    let whole = View::of(pattern.bounds());
    let bulk = (whole.longer_side() > SMALL).then(|| bulk(pattern));
    bulk.filter(|bulk| are_worth_cropping(&whole, bulk)).unwrap_or(whole)
}

/// Whether the `whole` is large, and showing only its `bulk` at least halves its longer side.
fn are_worth_cropping(whole: &View, bulk: &View) -> bool {
    let side = whole.longer_side();
    !bulk.is_empty() && side > SMALL && side >= 2 * bulk.longer_side()
}

/// The box around the bulk, even if it excludes few cells. It holds more than half of them.
fn bulk(pattern: &Pattern) -> View {
    let mut view = View::of(pattern.bounds());
    // A huge box has coarse bins, so repeat inside the smaller box until nothing changes.
    loop {
        let [across, down] = histograms(pattern, &view);
        let gap = length(&middle_half(&across)).max(length(&middle_half(&down))) / 2;
        let [x, y] = [across, down].map(|along| bulk_along(&along, gap.max(NARROWEST_GAP)));
        let kept = View { x, y };
        if kept == view || 2 * kept.population(pattern) <= pattern.population() {
            return view;
        }
        let boxes = kept.words(pattern).map(|(point, word, _)| box_of_word(point, word));
        view = boxes.fold(View::default(), |all, one| all.join(&one));
    }
}

fn box_of_word(point: &[i64], word: u64) -> View {
    let &[.., y, x] = point else { unreachable!("a world has at least two axes") };
    View { x: x + i64::from(word.trailing_zeros())..x + i64::from(word.ilog2()) + 1, y: y..y + 1 }
}

/// The range and the population of each bin of an axis that holds any cells.
type Histogram = Vec<(Range<i64>, u64)>;

/// The cells of a view, counted along x and along y.
fn histograms(pattern: &Pattern, view: &View) -> [Histogram; 2] {
    let bins = [&view.x, &view.y].map(|side| Bins::at_most(BINS, side));
    let mut counts = bins.map(|bins| vec![0; bins.count]);
    for (point, word, _) in view.words(pattern) {
        let (View { x, y }, cells) = (box_of_word(point, word), u64::from(word.count_ones()));
        // As an approximation, count half of a word's cells at each of its two ends.
        counts[X][bins[X].of(x.start)] += cells.div_ceil(2);
        counts[X][bins[X].of(x.end - 1)] += cells / 2;
        counts[Y][bins[Y].of(y.start)] += cells;
    }
    [X, Y].map(|axis| {
        let used = counts[axis].iter().enumerate().filter(|&(_, &cells)| cells > 0);
        used.map(|(bin, &cells)| (bins[axis].first(bin)..bins[axis].first(bin + 1), cells))
            .collect()
    })
}

fn total(bins: &[(Range<i64>, u64)]) -> u64 {
    bins.iter().map(|(_, cells)| cells).sum()
}

/// The interquartile range of the cells' coordinates.
fn middle_half(histogram: &Histogram) -> Range<i64> {
    let (all, mut middle, mut before) = (total(histogram), 0..0, 0);
    for (range, cells) in histogram {
        if 4 * (before + cells) > all && 4 * before < 3 * all {
            middle = join(&middle, range);
        }
        before += cells;
    }
    middle
}

/// The smallest range that covers every group of the bulk. Groups are more than `gap` apart.
fn bulk_along(histogram: &Histogram, gap: u64) -> Range<i64> {
    let (middle, all, mut bulk) = (middle_half(histogram), total(histogram), 0..0);
    for group in histogram.chunk_by(|(a, _), (b, _)| b.start.abs_diff(a.end) <= gap) {
        let (range, cells) = (group[0].0.start..group[group.len() - 1].0.end, total(group));
        let is_central = range.start < middle.end && middle.start < range.end;
        if is_central || (cells > FEW_CELLS && cells * LARGE_SHARE >= all) {
            bulk = join(&bulk, &range);
        }
    }
    bulk
}
