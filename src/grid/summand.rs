//! The types that a grid sums in.

use crate::array::Number;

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
