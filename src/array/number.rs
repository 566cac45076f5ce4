//! The element types that can be summed, and what it takes to notice that a sum has overflowed.

use num_complex::{Complex32, Complex64};
use num_traits::{ConstZero, Num};

/// A type that the sums of this crate can add in: any integer, float or complex number.
///
/// The trait is sealed, so it cannot be implemented for other types.
pub trait Number: Copy + ConstZero + Send + Sync + 'static + Arithmetic {}

/// The arithmetic behind [`Number`]. It is public only so that it can be a supertrait.
///
/// None of its methods branches or panics, so the compiler can vectorise loops that call them.
pub trait Arithmetic: Num {
    /// The largest value of an integer type. It is `None` for floats, which round and never wrap.
    const LARGEST: Option<u128> = None;

    /// `self + other`, which wraps for integers.
    fn plus(self, other: Self) -> Self {
        self + other
    }
    /// `self - other`, which wraps for integers.
    fn minus(self, other: Self) -> Self {
        self - other
    }
    /// `self * other`, which wraps for integers.
    fn times(self, other: Self) -> Self {
        self * other
    }

    /// Whether [`plus`](Self::plus) would wrap.
    fn overflows_with(self, _other: Self) -> bool {
        false
    }

    /// The absolute value of an integer, or 0 for a float.
    fn magnitude(self) -> u128 {
        0
    }

    /// An integer type's minimum divided by this number, or 0 if that does not fit.
    fn lowest_factor(self) -> Self {
        Self::zero()
    }

    /// Whether the magnitude is above `bound`, or above [`LARGEST`](Self::LARGEST). It compares in
    /// the number's own width, so that more comparisons fit in a vector.
    fn exceeds(self, _bound: u128) -> bool {
        false
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Number for $integer {}

        impl Arithmetic for $integer {
            const LARGEST: Option<u128> = Some(Self::MAX as u128);

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
            #[inline(always)]
            fn overflows_with(self, other: Self) -> bool {
                self.wrapping_add(other) != self.saturating_add(other)
            }
            #[inline(always)]
            fn magnitude(self) -> u128 {
                self.abs_diff(0) as u128
            }
            fn lowest_factor(self) -> Self {
                Self::MIN.checked_div(self).unwrap_or(0)
            }
            #[inline(always)]
            fn exceeds(self, bound: u128) -> bool {
                let bound = bound.min(Self::MAX as u128) as Self;
                self.abs_diff(0) > bound.abs_diff(0)
            }
        }
    )*};
}

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Number for $float {}
        impl Arithmetic for $float {}
    )*};
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
floats!(f32, f64, Complex32, Complex64);

/// Panics, with advice, if a sum in `A` has `overflowed`.
#[inline]
pub(super) fn refuse_overflow<A>(overflowed: bool) {
    assert!(
        !overflowed,
        "a sum overflows `{}`: convert the array to a wider type first, as with `mapv(i64::from)`",
        std::any::type_name::<A>()
    );
}
