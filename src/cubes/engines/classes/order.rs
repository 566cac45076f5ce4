//! Orders the classes in a table so that a shift along an axis is a few contiguous slices.
//!
//! A class is written with its greatest distance first, and classes are in lexicographic order.
//! With two extra axes that is `00 10 11 20 21 22 30 ..`. Two things follow:
//!
//! - The classes within any given distance come first, so a table grows and shrinks only at its end.
//! - Classes with the same first distances are adjacent, and form a table in the same order for the
//!   remaining axes.

use ndarray::Array2;

/// The number of classes, indexed by the number of axes and the number of distances to choose from.
/// It is Pascal's triangle.
pub struct Order(Array2<usize>);

/// Three slices of one length in a table, whose sum goes to index `to` of the table of sums.
pub struct Slices {
    pub from: [usize; 3],
    pub to: usize,
    pub len: usize,
}

impl Order {
    /// The order for up to this many `axes`, and distances up to `reach`. A table of all those
    /// classes must fit in memory, so that no count overflows.
    pub fn new(axes: usize, reach: usize) -> Self {
        let mut counts = Array2::zeros((axes + 1, reach + 2));
        counts.row_mut(0).fill(1);
        for (axes, distances) in ndarray::indices(counts.dim()) {
            if axes > 0 && distances > 0 {
                // A class either begins with the greatest distance, or does not contain it.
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

    /// The slices that sum a table over one of its `axes`, around the distance `d`. The sums form a
    /// table with one axis fewer, and with distances up to d + 1.
    ///
    /// The sum for a class adds three entries, which are that class with one more distance of |d − 1|,
    /// d or d + 1. Call the classes that contain d + 1 equally often, and d equally often, a *run*.
    /// The added distance sorts into the same position in all of them, so each of the three terms is
    /// one slice. Entries from `len` on are empty, so runs that read only those are left out.
    #[inline]
    pub fn shifts(&self, axes: usize, d: usize, len: usize) -> impl Iterator<Item = Slices> {
        // In each class of a run, `within` distances are at most d, and `nearer` of those are below d.
        let runs = (0..axes).rev().flat_map(move |within| {
            let most_nearer = if d == 0 { 0 } else { within };
            (0..=most_nearer).rev()
        });
        // The classes that begin with d + 1 are in exactly the same order as the sums.
        let first_outer = self.below(axes, d + 1);
        let (mut to, mut same) = (0, 0);
        let slices = runs.map(move |nearer| {
            let len = self.below(nearer, d);
            // Adding d − 1 gives the end of one run of the table, and adding d gives the next run.
            same += self.below(nearer + 1, d);
            let outer = first_outer + to;
            let inner = if d == 0 { outer } else { same - len };
            let slices = Slices { from: [inner, same, outer], to, len };
            to += len;
            // Before the next count of d + 1, the table has one more run, of a single class, to skip.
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
