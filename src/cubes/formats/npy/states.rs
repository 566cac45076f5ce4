//! Arrays of integers, as the states of a rule that has more than two.

use super::{Header, strides};
use crate::{Error, Result};

/// Each item of `data` as a byte, in the same order.
pub fn narrow(header: &Header, data: &[u8]) -> Result<Vec<u8>> {
    let (size, item) = (header.item.size, header.item);
    let lowest = if item.is_big_endian { size - 1 } else { 0 };
    let is_state = |bytes: &[u8]| {
        let is_negative_byte = item.is_signed && size == 1 && bytes[0] >= 128;
        !is_negative_byte && bytes.iter().enumerate().all(|(at, &byte)| at == lowest || byte == 0)
    };
    if let Some(at) = data.chunks_exact(size).position(|bytes| !is_state(bytes)) {
        let index = index_of(header, at);
        let cause = format!("expected states from 0 to 255, found another at index {index:?}");
        return Err(Error::input(cause));
    }
    Ok(data.chunks_exact(size).map(|bytes| bytes[lowest]).collect())
}

/// The index of the item that comes `at` places after the first.
pub fn index_of(header: &Header, at: usize) -> Vec<usize> {
    strides(header).iter().zip(&header.shape).map(|(by, side)| at / by % side).collect()
}
