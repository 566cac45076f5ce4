//! Crops outliers, such as escaped gliders, that would make the rest of a pattern too small to see.
//!
//! Seen along one axis, the cells fall into groups with wide gaps between them. The *bulk* is the
//! groups that hold the middle half of the cells, and any other that is large.

use std::ops::Range;

use overcompute::cubes::Pattern;

use super::bins::{Bins, length};
use super::view::{View, join};

/// A pattern with no side longer than this is easily seen whole.
const SMALL: u64 = 200;
/// The number of bins in the histogram of an axis.
const BINS: usize = 1024;
/// A gap must be wider than this to separate two groups.
const NARROWEST_GAP: u64 = 32;
/// A group is large if it has a tenth of all cells, and more cells than a few spaceships have.
const LARGE_SHARE: u64 = 10;
const FEW_CELLS: u64 = 40;

/// The box around the bulk if that is much easier to see, and otherwise around all the cells.
pub fn best_view(pattern: &Pattern) -> View {
    let whole = View::of(pattern.bounds());
    let bulk = (whole.longer_side() > SMALL).then(|| bulk(pattern));
    bulk.filter(|bulk| are_worth_cropping(&whole, bulk)).unwrap_or(whole)
}

/// Whether the `whole` is large, and showing only its `bulk` at least halves its longer side.
pub fn are_worth_cropping(whole: &View, bulk: &View) -> bool {
    let side = whole.longer_side();
    !bulk.is_empty() && side > SMALL && side >= 2 * bulk.longer_side()
}

/// The box around the bulk, even if it excludes few cells. It holds more than half of them.
pub fn bulk(pattern: &Pattern) -> View {
    let mut view = View::of(pattern.bounds());
    // A huge box has coarse bins, so repeat inside the smaller box until nothing changes.
    loop {
        let (across, down) = Histogram::both(pattern, &view);
        let gap = length(&across.middle_half()).max(length(&down.middle_half())) / 2;
        let gap = gap.max(NARROWEST_GAP);
        let kept = View { x: across.bulk(gap), y: down.bulk(gap) };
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

/// The cells of a view, counted along one axis.
struct Histogram {
    bins: Bins,
    cells: Vec<u64>,
}

impl Histogram {
    fn new(side: &Range<i64>) -> Self {
        let bins = Bins::at_most(BINS, side);
        Self { bins, cells: vec![0; bins.count] }
    }

    /// The histograms along x and along y.
    fn both(pattern: &Pattern, view: &View) -> (Self, Self) {
        let (mut across, mut down) = (Self::new(&view.x), Self::new(&view.y));
        for (point, word, _) in view.words(pattern) {
            let (View { x, y }, cells) = (box_of_word(point, word), u64::from(word.count_ones()));
            // As an approximation, count half of a word's cells at each of its two ends.
            across.add(x.start, cells.div_ceil(2));
            across.add(x.end - 1, cells / 2);
            down.add(y.start, cells);
        }
        (across, down)
    }

    fn add(&mut self, at: i64, cells: u64) {
        self.cells[self.bins.of(at)] += cells;
    }

    fn bin_range(&self, bin: usize) -> Range<i64> {
        self.bins.first(bin)..self.bins.first(bin + 1)
    }

    /// The interquartile range of the cells' coordinates.
    fn middle_half(&self) -> Range<i64> {
        let total: u64 = self.cells.iter().sum();
        let (mut middle, mut before) = (0..0, 0);
        for (bin, &cells) in self.cells.iter().enumerate() {
            if 4 * (before + cells) > total && 4 * before < 3 * total {
                middle = join(&middle, &self.bin_range(bin));
            }
            before += cells;
        }
        middle
    }

    /// The range and population of each group. Groups are more than `gap` apart.
    fn groups(&self, gap: u64) -> Vec<(Range<i64>, u64)> {
        let mut groups: Vec<(Range<i64>, u64)> = Vec::new();
        for (bin, &cells) in self.cells.iter().enumerate().filter(|(_, cells)| **cells > 0) {
            let range = self.bin_range(bin);
            match groups.last_mut() {
                Some((last, sum)) if range.start.abs_diff(last.end) <= gap => {
                    (last.end, *sum) = (range.end, *sum + cells);
                }
                _ => groups.push((range, cells)),
            }
        }
        groups
    }

    /// The smallest range that covers every group of the bulk.
    fn bulk(&self, gap: u64) -> Range<i64> {
        let (middle, total) = (self.middle_half(), self.cells.iter().sum::<u64>());
        let mut bulk = 0..0;
        for (range, cells) in self.groups(gap) {
            let is_central = range.start < middle.end && middle.start < range.end;
            let is_large = cells > FEW_CELLS && cells * LARGE_SHARE >= total;
            if is_central || is_large {
                bulk = join(&bulk, &range);
            }
        }
        bulk
    }
}
