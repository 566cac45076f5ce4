//! Every value of one array against every value of another.

use fearless_simd::dispatch;
use ndarray::{Array, ArrayRef, DimAdd, Dimension};

use super::in_c_order;
use crate::simd;

/// Combines each value of `a` with each value of `b`: `ufunc.outer(a, b)`, as in `np.equal.outer`.
/// The result has the axes of `a` and then those of `b`, and is always in C order.
///
/// In plain ndarray, give `a` new axes and broadcast:
///
/// ```
/// # use overcompute::{array::outer, ndarray::{NewAxis, array, s}};
/// let (a, b) = (array![1, 2], array![10, 20, 30]);
/// let products = &a.slice(s![.., NewAxis]) * &b;
///
/// assert_eq!(outer(&a, &b, |a, b| a * b), products);
/// assert_eq!(products, array![[10, 20, 30], [20, 40, 60]]);
/// ```
///
/// # Panics
/// If the result would be too large for an array.
pub fn outer<A: Copy, B: Copy, C: Clone + Default, D: Dimension + DimAdd<E>, E: Dimension>(
    a: &ArrayRef<A, D>,
    b: &ArrayRef<B, E>,
    combine: impl Fn(A, B) -> C,
) -> Array<C, <D as DimAdd<E>>::Output> {
    let mut shape = <D as DimAdd<E>>::Output::zeros(a.ndim() + b.ndim());
    shape.slice_mut().copy_from_slice(&[a.shape(), b.shape()].concat());
    let (mut result, b) = (Array::from_elem(shape, C::default()), in_c_order(b));
    let (cells, b) = result.as_slice_mut().zip(b.as_slice()).expect("C order");
    dispatch!(simd::level(), _ => for (layer, &a) in cells.chunks_mut(b.len().max(1)).zip(a) {
        for (cell, &b) in layer.iter_mut().zip(b) {
            *cell = combine(a, b);
        }
    });
    result
}
