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
//!
//! A filter is two of these steps. Padding says what lies beyond the edge, and a sum over windows
//! uses that border up:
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
//! The functions take [`ArrayRef`](ndarray::ArrayRef), so `&array` and `&view` both work. Like
//! ndarray's own methods, they panic on an axis that the array does not have, and they add in the
//! type of the elements: convert to one that holds the sums.

mod borders;
mod layout;
mod margins;
mod scans;
mod sums;

pub use self::borders::{Border, pad, pad_axis, pad_with, roll, shift};
pub(crate) use self::layout::{
    advance, copy_rows, count_nonzero, in_order, into_order, is_all_zero, occupied, occupied_from,
    offsets, steps, three_axes, three_axes_shape, zip_with,
};
pub(crate) use self::margins::Margins;
pub(crate) use self::scans::{accumulate, reduce};
pub use self::scans::{all, any, cumulative_or, running_sum, scan};
pub(crate) use self::sums::double;
pub use self::sums::{box_sum, shifted_sum, weighted_sum, window_sum};
