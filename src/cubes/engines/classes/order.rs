//! The order of the classes in a table, which makes a shift along an axis a few slices.
//!
//! A class is written with its greatest distance first, and classes are in dictionary order. With
//! two extra axes that is `00 10 11 20 21 22 30 ..`, and two things follow:
//!
//! - The classes within some distance come first. So a table grows and shrinks at its end alone.
//! - Those that begin alike lie together, and are a table in the same order for the axes that remain.

use ndarray::Array2;

/// Pascal's triangle, as the number of classes by their axes and by the distances to choose from.
pub struct Order(Array2<usize>);

/// Three slices of one length in a table, whose sum goes to index `to` of the table of sums.
pub struct Slices {
    pub from: [usize; 3],
    pub to: usize,
    pub len: usize,
}

impl Order {
    /// For up to this many `axes`, and distances up to `reach`. A table of those must fit in memory.
    pub fn new(axes: usize, reach: usize) -> Self {
        let mut counts = Array2::zeros((axes + 1, reach + 2));
        counts.row_mut(0).fill(1);
        for (axes, distances) in ndarray::indices(counts.dim()) {
            if axes > 0 && distances > 0 {
                // A class either begins with the greatest distance, or does without it.
                counts[[axes, distances]] =
                    counts[[axes - 1, distances]] + counts[[axes, distances - 1]];
            }
        }
        Self(counts)
    }

    /// The number of classes whose distances are all below `distance`. That is also the index of
    /// the first class that begins with `distance`.
    #[inline]
    pub fn below(&self, axes: usize, distance: usize) -> usize {
        self.0[[axes, distance]]
    }

    /// The distances of the class at `index`.
    pub fn class(&self, mut index: usize) -> Vec<usize> {
        let (axes, mut distance) = (self.0.nrows() - 1, self.0.ncols() - 1);
        let mut class = Vec::with_capacity(axes);
        for left in (1..=axes).rev() {
            while self.below(left, distance) > index {
                distance -= 1;
            }
            index -= self.below(left, distance);
            class.push(distance);
        }
        class
    }

    /// The slices that sum a table over one of its `axes`, around the distance `d`. The sums are a
    /// table with an axis less and distances up to d + 1.
    ///
    /// The sum for a class reads that class with one more distance: |d − 1|, d or d + 1. Classes
    /// that have as many of d + 1 and as many of d are a *run*. The added distance sorts into the
    /// same place in all of them, so each of the three is one slice. The first `len` entries of the
    /// table are all that is not empty, and runs beyond those are left out.
    #[inline]
    pub fn shifts(&self, axes: usize, d: usize, len: usize) -> impl Iterator<Item = Slices> {
        // Of the distances of the sums, `within` are at most d, and `nearer` of those are less.
        let runs = (0..axes).rev().flat_map(move |within| {
            let most_nearer = if d == 0 { 0 } else { within };
            (0..=most_nearer).rev()
        });
        // The classes that begin with d + 1 are in the very order of the sums.
        let first_outer = self.below(axes, d + 1);
        let (mut to, mut same) = (0, 0);
        let slices = runs.map(move |nearer| {
            let len = self.below(nearer, d);
            // With d − 1 the run is the end of a run of the table, and with d it is the next one.
            same += self.below(nearer + 1, d);
            let outer = first_outer + to;
            let inner = if d == 0 { outer } else { same - len };
            let slices = Slices { from: [inner, same, outer], to, len };
            to += len;
            // The table has one run more, of a single class, before the next count of d + 1.
            same += usize::from(nearer == 0);
            slices
        });
        slices.take_while(move |slices| slices.from[0].min(slices.from[1]) < len)
    }
}

/// The number of classes with distances up to `reach`: the binomial of `axes + reach` and `axes`.
/// It is a float because it can pass 2^64.
pub fn count(axes: usize, reach: u64) -> f64 {
    let (fewer, more) = ((axes as u64).min(reach), (axes as u64).max(reach));
    // Each factor is 2 or more, so this many make infinity.
    (1..=fewer.min(1024)).map(|i| (more + i) as f64 / i as f64).product()
}
