//! Shows a rule the weighted sum of a cell's neighbours.
//!
//! The sum is a list of *terms*, each a shifted slice times a weight. A small neighbourhood has a term
//! for each of its cells. A wide one has far fewer, which are slices of [`Partial`] sums.

use num_traits::{One, Zero};

use super::Neighbourhood;
use super::each;
use super::partial::{Partial, Plan};
use super::sweep::Neighbours;
use super::window::{Geometry, Place, Window};
use crate::array::{Arithmetic, Border, Number};
use crate::simd::vectorised;
use crate::{Error, Result};

/// The most cells that a rule is given at a time.
pub(crate) const LONGEST_CHUNK: usize = 256;

/// A value that starts on a cache line.
#[repr(align(64))]
struct CacheLines<T>(T);

#[derive(Clone)]
pub(super) struct Sums<S: Summand> {
    window: Window<S>,
    partial: Partial<S>,
    /// The terms with a weight of 1 come first, and the others each have one of the `weights`.
    places: Vec<Place>,
    weights: Vec<S::Weight>,
    /// Where the places lie at present, counted in the numbers of the buffer.
    starts: Vec<usize>,
    /// The sum of the absolute values of the neighbourhood's weights.
    total_weight: u128,
    /// The largest measure that cannot overflow a sum.
    bound: u128,
}

impl<S: Summand> Neighbours for Sums<S> {
    type Value = S;
    type Weight = S::Weight;
    const MAY_OVERFLOW: bool = S::Weight::LARGEST.is_some();

    fn new<A>(
        neighbourhood: &Neighbourhood<S::Weight>,
        geometry: &Geometry,
        borders: &[Border<A>],
        _: S,
    ) -> Result<Self> {
        let Plan { mut window, partial, mut terms, total_weight } =
            Plan::new(neighbourhood, geometry, borders);
        // The sums of a whole chunk are taken even at the end of a row, and read beyond it.
        window.allocate(partial.scratch(&window) + LONGEST_CHUNK, S::ZERO);
        terms.retain(|(_, weight)| !weight.is_zero());
        terms.sort_by_key(|(_, weight)| !weight.is_one());
        let (places, mut weights): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
        weights.retain(|weight| !weight.is_one());
        let bound = S::Weight::LARGEST.unwrap_or(0) / total_weight.max(1);
        let starts = vec![0; places.len()];
        Ok(Self { window, partial, places, weights, starts, total_weight, bound })
    }

    fn window(&mut self) -> &mut Window<S> {
        &mut self.window
    }

    fn take_in(&mut self, ready: usize) {
        self.partial.update(&mut self.window, ready);
        for (start, &place) in self.starts.iter_mut().zip(&self.places).filter(|_| ready > 0) {
            *start = self.window.locate(place, ready) * numbers_in::<S>();
        }
    }

    fn check<A: Copy>(&self, cells: &[A], measure: &impl Fn(A) -> S) -> Result<()> {
        let Some(largest) = S::Weight::LARGEST else { return Ok(()) };
        let bound = self.bound;
        let is_too_large = vectorised!({
            let mut is_too_large = false;
            for &cell in cells {
                for &number in S::numbers(&[measure(cell)]) {
                    // If the measure is made from a `bool`, the compiler knows that the first test is
                    // false, and removes the whole loop.
                    is_too_large |= number.exceeds(1) & number.exceeds(bound);
                }
            }
            is_too_large
        });
        if bound > 0 && !is_too_large {
            return Ok(());
        }
        let magnitude =
            |&cell: &A| S::numbers(&[measure(cell)]).iter().map(|it| it.magnitude()).max();
        let highest = cells.iter().filter_map(magnitude).fold(1, u128::max);
        Err(Error::limit(format!(
            "a sum could reach {}, and `{}` stops at {largest}: measure in a wider type",
            highest.saturating_mul(self.total_weight),
            std::any::type_name::<S::Weight>()
        )))
    }
}

impl<S: Summand> Sums<S> {
    /// Gives each of the `cells` the value that `rule` makes of it and its sum.
    pub fn update_cells<A: Copy>(&self, cells: &mut [A], mut rule: impl FnMut(A, S) -> A) {
        // The usual neighbourhoods are a fifth faster if the compiler knows how many terms they have.
        if const { size_of::<S>() == size_of::<S::Weight>() } && self.weights.is_empty() {
            match self.starts.len() {
                2 => return self.update_plain::<A, 2>(cells, rule),
                4 => return self.update_plain::<A, 4>(cells, rule),
                6 => return self.update_plain::<A, 6>(cells, rule),
                8 => return self.update_plain::<A, 8>(cells, rule),
                _ => {}
            }
        }
        self.update(
            cells,
            #[inline(always)]
            |cells, sums| {
                cells.iter_mut().zip(sums).for_each(|(cell, &sum)| *cell = rule(*cell, sum));
            },
        );
    }

    /// The same for `N` terms, each of which is a single number with no weight.
    fn update_plain<A: Copy, const N: usize>(
        &self,
        cells: &mut [A],
        mut rule: impl FnMut(A, S) -> A,
    ) {
        each::apply::<A, S, N>(
            cells,
            &self.window,
            self.starts[..].try_into().expect("N terms"),
            #[inline(always)]
            |cell, values| {
                let mut sum = [values[0]];
                for &value in S::numbers(&values[1..]) {
                    S::numbers_mut(&mut sum)[0] = S::numbers(&sum)[0].plus(value);
                }
                rule(cell, sum[0])
            },
        );
    }

    /// Calls `rule` on one chunk of the `cells` after another, with their sums. A chunk's sums fill
    /// only a few vectors, so they stay in the processor's registers while the terms are added.
    pub fn update<A>(&self, cells: &mut [A], mut rule: impl FnMut(&mut [A], &[S])) {
        let rows = &self.window.rows;
        vectorised!({
            for (row, &start) in cells.chunks_mut(rows.length).zip(&rows.starts) {
                if const { size_of::<S::Weight>() == 1 } {
                    self.update_row::<_, LONGEST_CHUNK, 64>(row, start, &mut rule);
                } else if const { size_of::<S::Weight>() == 2 } {
                    self.update_row::<_, 128, 32>(row, start, &mut rule);
                } else if const { size_of::<S::Weight>() == 4 } {
                    self.update_row::<_, 64, 16>(row, start, &mut rule);
                } else {
                    self.update_row::<_, 32, 8>(row, start, &mut rule);
                }
            }
        });
    }

    /// Updates a row in chunks of `LONG` cells. If at most `SHORT` remain, only that many are summed.
    #[inline(always)]
    fn update_row<A, const LONG: usize, const SHORT: usize>(
        &self,
        row: &mut [A],
        mut start: usize,
        rule: &mut impl FnMut(&mut [A], &[S]),
    ) {
        let (chunks, rest) = row.as_chunks_mut::<LONG>();
        for cells in chunks {
            self.update_chunk::<_, LONG>(cells, start, rule);
            start += LONG;
        }
        if rest.len() > SHORT {
            self.update_chunk::<_, LONG>(rest, start, rule);
        } else if !rest.is_empty() {
            self.update_chunk::<_, SHORT>(rest, start, rule);
        }
    }

    /// Updates at most `N` consecutive `cells`, the first of which lies `offset` into the rows.
    #[inline(always)]
    fn update_chunk<A, const N: usize>(
        &self,
        cells: &mut [A],
        offset: usize,
        rule: &mut impl FnMut(&mut [A], &[S]),
    ) {
        let (mut sums, numbers) =
            (CacheLines([S::ZERO; N]), S::numbers(&self.window.buffer()[offset..]));
        for (part, sums) in S::numbers_mut(&mut sums.0).as_chunks_mut().0.iter_mut().enumerate() {
            *sums = self.add_terms::<N>(&numbers[part * N..]);
        }
        // Several sums for each cell must pass through memory, from where the compiler can load each
        // field as a vector. From registers it would pick the numbers out one by one.
        let sums = if numbers_in::<S>() > 1 { std::hint::black_box(&sums) } else { &sums };
        rule(cells, &sums.0[..cells.len()]);
    }

    /// The sum of the terms, for the first `N` of the window's `numbers`.
    #[inline(always)]
    fn add_terms<const N: usize>(&self, numbers: &[S::Weight]) -> [S::Weight; N] {
        let (unweighted, weighted) = self.starts.split_at(self.starts.len() - self.weights.len());
        let mut sums = [S::Weight::zero(); N];
        for &start in unweighted {
            let values = &numbers[start..][..N];
            for index in 0..N {
                sums[index] = sums[index].plus(values[index]);
            }
        }
        for (&start, &weight) in weighted.iter().zip(&self.weights) {
            let values = &numbers[start..][..N];
            for index in 0..N {
                sums[index] = sums[index].plus(values[index].times(weight));
            }
        }
        sums
    }
}

/// What a cell adds to a sum: a [`Number`], or an array of numbers for several sums at once. The
/// narrowest type that holds the sums is the fastest.
///
/// The trait is sealed, so it cannot be implemented for other types.
pub trait Summand: Copy + Send + Sync + 'static + sealed::Sealed {
    /// The type of a neighbourhood's weights: this type, or for an array the type of its numbers.
    type Weight: Number;
    /// The sum of no cells.
    const ZERO: Self;

    /// The numbers of all the `values`, as one flat slice. Adding flat slices is what vectorises.
    #[doc(hidden)]
    fn numbers(values: &[Self]) -> &[Self::Weight];
    #[doc(hidden)]
    fn numbers_mut(values: &mut [Self]) -> &mut [Self::Weight];
}

mod sealed {
    pub trait Sealed {}

    impl<N: super::Number> Sealed for N {}
    impl<S: Sealed, const N: usize> Sealed for [S; N] {}
}

impl<N: Number> Summand for N {
    type Weight = N;
    const ZERO: N = <N as num_traits::ConstZero>::ZERO;

    #[inline(always)]
    fn numbers(values: &[N]) -> &[N] {
        values
    }
    #[inline(always)]
    fn numbers_mut(values: &mut [N]) -> &mut [N] {
        values
    }
}

impl<S: Summand, const N: usize> Summand for [S; N] {
    type Weight = S::Weight;
    const ZERO: Self = [S::ZERO; N];

    #[inline(always)]
    fn numbers(values: &[Self]) -> &[S::Weight] {
        S::numbers(values.as_flattened())
    }
    #[inline(always)]
    fn numbers_mut(values: &mut [Self]) -> &mut [S::Weight] {
        S::numbers_mut(values.as_flattened_mut())
    }
}

/// How many numbers one summand holds.
#[inline(always)]
pub(super) fn numbers_in<S: Summand>() -> usize {
    S::numbers(&[S::ZERO]).len()
}
