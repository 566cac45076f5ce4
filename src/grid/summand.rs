//! The types that a grid sums in, and the check that no sum overflows.

use std::ops::{Add, Mul, Sub};

use fearless_simd::dispatch;
use num_traits::Num;

use crate::{Error, Result, simd};

/// What a cell adds to a sum: an integer, a float, or an array of them for several sums at once.
/// The narrowest type that holds the sums is the fastest.
pub trait Summand: Copy + Send + Sync + 'static + sealed::Sealed {
    /// The type of a neighbourhood's weights: this type, or for an array that of its elements.
    type Weight: Summand + Num;
    /// The sum of no cells.
    const ZERO: Self;
    /// The largest integer of the type. A float has `None`: it rounds, and never wraps.
    const MOST: Option<u64>;

    /// The sum of two. Integers may wrap on the way to a sum that fits.
    #[must_use]
    fn plus(self, other: Self) -> Self;
    /// The difference of two, likewise.
    #[must_use]
    fn minus(self, other: Self) -> Self;
    /// The product with a weight, likewise.
    #[must_use]
    fn times(self, weight: Self::Weight) -> Self;
    /// How far from 0 an integer lies, or the furthest in an array. It is 0 for a float.
    fn magnitude(self) -> u64;
}

/// Private, so that no other type can be a [`Summand`], and what one must do can change.
mod sealed {
    pub trait Sealed {}
}

macro_rules! summands {
    ($($number:ty),*: $is_integer:expr, $plus:ident, $minus:ident, $times:ident, $magnitude:expr) => {$(
        impl sealed::Sealed for $number {}

        #[allow(clippy::unnecessary_cast, reason = "it is needed for all types but one")]
        impl Summand for $number {
            type Weight = Self;
            const ZERO: Self = 0 as Self;
            const MOST: Option<u64> = if $is_integer { Some(Self::MAX as u64) } else { None };

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.$plus(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.$minus(other)
            }
            #[inline(always)]
            fn times(self, weight: Self) -> Self {
                self.$times(weight)
            }
            #[inline(always)]
            fn magnitude(self) -> u64 {
                ($magnitude as fn(Self) -> u64)(self)
            }
        }
    )*};
}

summands!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize:
    true, wrapping_add, wrapping_sub, wrapping_mul, |number| number.abs_diff(0) as u64);
summands!(f32, f64: false, add, sub, mul, |_| 0);

impl<S: Summand, const N: usize> sealed::Sealed for [S; N] {}

impl<S: Summand, const N: usize> Summand for [S; N] {
    type Weight = S::Weight;
    const ZERO: Self = [S::ZERO; N];
    const MOST: Option<u64> = S::MOST;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        std::array::from_fn(|index| self[index].plus(other[index]))
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        std::array::from_fn(|index| self[index].minus(other[index]))
    }
    #[inline(always)]
    fn times(self, weight: S::Weight) -> Self {
        self.map(|part| part.times(weight))
    }
    #[inline(always)]
    fn magnitude(self) -> u64 {
        self.iter().fold(0, |most, part| most.max(part.magnitude()))
    }
}

/// The largest magnitude that any of the `cells` measures, or 1 if that is more.
pub(super) fn largest<A: Copy, S: Summand>(cells: &[A], measure: &impl Fn(A) -> S) -> u64 {
    let magnitudes = || cells.iter().map(|&cell| measure(cell).magnitude());
    dispatch!(simd::level(), _ => {
        // If the measure is made from a `bool`, the compiler knows this without reading a cell.
        let is_count = magnitudes().fold(true, |all, magnitude| all & (magnitude <= 1));
        if is_count { 1 } else { magnitudes().fold(0, u64::max) }
    })
}

/// Refuses a type in which values up to `largest` could add up to more than it holds.
pub(super) fn check_fits<S: Summand>(largest: u64, total_weight: u128) -> Result<()> {
    let highest = total_weight.saturating_mul(largest.into());
    match S::MOST {
        Some(most) if highest > most.into() => Err(Error::limit(format!(
            "a sum could reach {highest}, and `{}` stops at {most}: measure in a wider type",
            std::any::type_name::<S>()
        ))),
        _ => Ok(()),
    }
}
