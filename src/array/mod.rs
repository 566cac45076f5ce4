//! What ndarray lacks, for arrays of any rank: borders, sums of shifted slices, and scans.
//!
//! | Here | In NumPy |
//! |---|---|
//! | [`pad`], [`pad_with`], [`pad_axis`] | `np.pad` |
//! | [`roll`], [`shift`] | `np.roll`, and the same with a fill |
//! | [`scan`], [`running_sum`], [`cumulative_or`] | `ufunc.accumulate`, `np.cumsum` |
//! | [`window_sum`], [`box_sum`], [`shifted_sum`] | `sliding_window_view(..).sum(..)` |
//! | [`weighted_sum`] | `np.tensordot(sliding_window_view(..), weights, ndim)` |
//! | [`all`], [`any`] | `a.all`, `a.any` |
//! | [`outer`] | `ufunc.outer` |
//!
//! A filter is two of these calls. Padding says what lies beyond the edge, and a sum over windows
//! shrinks the array back to its first shape:
//!
//! ```
//! use overcompute::array::{Border, box_sum, pad_with};
//! use overcompute::ndarray::array;
//!
//! let heights = array![[9.0, 0.0, 0.0], [0.0, 0.0, 0.0]];
//! let blurred = box_sum(&pad_with(&heights, 1, Border::Edge), 1) / 9.0;
//! assert_eq!(blurred, array![[4.0, 2.0, 0.0], [2.0, 1.0, 0.0]]);
//! ```
//!
//! Each function's page starts with its definition in a few lines of plain ndarray. The function gives
//! the same result, faster. They all follow these rules:
//!
//! - They take `&array` or `&view`, of any rank and in any memory order. The result is a new array
//!   in the same memory order, as with NumPy's `order='K'`. Only [`outer`] always gives C order.
//! - Like ndarray's own methods, they panic on an axis that the array does not have.
//! - The sums take any [`Number`], and add in that type. An integer never wraps: if it overflows, the
//!   function panics, also in a release build. The one exception is [`shifted_sum`], which is made
//!   for counting neighbours: it takes only `u8`, and saturates at 255.

mod borders;
mod layout;
mod number;
mod outer;
mod pads;
mod scans;
mod sums;

pub use self::borders::Border;
pub(crate) use self::borders::{Margins, Segment};
pub(crate) use self::layout::{
    Rows, copy_in_c_order, in_c_order, into_c_order, occupied, offset_of, offsets, strides,
    zip_with,
};
pub(crate) use self::number::Arithmetic;
pub use self::number::Number;
pub use self::outer::outer;
pub(crate) use self::pads::pad_each_axis;
pub use self::pads::{pad, pad_axis, pad_with, roll, shift};
pub(crate) use self::scans::{accumulate, reduce};
pub use self::scans::{all, any, cumulative_or, running_sum, scan};
pub(crate) use self::sums::{add, sum_by_doubling};
pub use self::sums::{box_sum, shifted_sum, weighted_sum, window_sum};

/// Work that takes several passes is done on about this many bytes at a time, so that they stay in the
/// processor's nearest cache from one pass to the next.
pub(crate) const CHUNK_BYTES: usize = 8 << 10;
