//! Converts the numbers in an array to states. A value with no certain meaning is an error.

use std::borrow::Cow;

use super::header::{Header, NAME_THE_LIVE_VALUE, Number};
use crate::{Error, Result};

/// Marks any float but 0, 1 and 255 in the quick first pass. Only whole numbers are then accepted, since
/// no threshold is right for a probability, a grey or a NaN.
const OTHER_FLOAT: u8 = 2;

/// Each item of `data` as a byte, in the same order. Unless they are the `states` of the rule, they
/// must be all 0 and 1, or all 0 and 255 as in a black and white image.
pub fn as_bytes<'a>(header: &Header, data: &'a [u8], states: usize) -> Result<Cow<'a, [u8]>> {
    let bytes = match header.size {
        1 if !header.is_signed || data.is_ascii() => data.into(),
        1 => narrow::<1>(header, data)?,
        2 => narrow::<2>(header, data)?,
        4 => narrow::<4>(header, data)?,
        _ => narrow::<8>(header, data)?,
    };
    // With no early exit, this loop vectorises.
    let are_all = |live| bytes.iter().fold(true, |all, &it| all & ((it == 0) | (it == live)));
    if states > 2 || header.number == Number::Boolean || are_all(1) || are_all(255) {
        return Ok(bytes);
    }
    let live = if bytes.iter().find(|&&state| state != 0) == Some(&255) { 255 } else { 1 };
    let at = bytes.iter().position(|&state| state != 0 && state != live).unwrap_or_default();
    let help = format!("give the rule if these are its states, or else {NAME_THE_LIVE_VALUE}");
    Err(unclear(header, bytes[at], at).with_help(help))
}

/// The same for items of `SIZE` bytes.
fn narrow<const SIZE: usize>(header: &Header, data: &[u8]) -> Result<Cow<'static, [u8]>> {
    let (items, &Header { is_big_endian, is_signed, number, .. }) = (data.as_chunks().0, header);
    let bits_of = |stored: &[u8; SIZE]| {
        let mut bytes = [0; 8];
        bytes[..SIZE].copy_from_slice(stored);
        match is_big_endian {
            true => u64::from_be_bytes(bytes) >> (64 - 8 * SIZE),
            false => u64::from_le_bytes(bytes),
        }
    };
    let sign = u64::from(is_signed) << (8 * SIZE - 1);
    let all_bits = || items.iter().map(bits_of);

    // The data is converted in one pass. The position of a wrong item is searched for only if there
    // is one.
    if let Number::Float(one, white) = number {
        // This has no branch, because a processor cannot predict which cells are live.
        let byte = |bits: u64| {
            let (is_one, is_white) = (bits == one, bits == white);
            let is_other = (bits & !sign != 0) & !is_one & !is_white;
            u8::from(is_one) + 255 * u8::from(is_white) + OTHER_FLOAT * u8::from(is_other)
        };
        let bytes: Vec<u8> = all_bits().map(byte).collect();
        if !bytes.contains(&OTHER_FLOAT) {
            return Ok(bytes.into());
        }
        let state = |(at, bits): (usize, u64)| {
            let state = if bits & !sign == 0 { Some(0) } else { whole_float(bits, one) };
            state.ok_or_else(|| unclear(header, "another float", at))
        };
        return all_bits().enumerate().map(state).collect();
    }
    let is_byte = |bits: u64| bits <= 255 && bits & sign == 0;
    let mut seen = 0;
    let bytes = all_bits().map(|bits| {
        seen |= bits;
        bits as u8
    });
    let bytes: Vec<u8> = bytes.collect();
    if is_byte(seen) {
        return Ok(bytes.into());
    }
    let at = all_bits().take_while(|&bits| is_byte(bits)).count();
    // In two's complement, the highest bit has a negative weight.
    let bits = bits_of(&items[at]);
    let value = i128::from(bits & !sign) - i128::from(bits & sign);
    Err(unclear(header, value, at))
}

/// The value of the float with these `bits`, if it is a whole number from 1 to 255. The bits of `one`
/// give the format, as they are an exponent of 0 above a mantissa of zeros.
fn whole_float(bits: u64, one: u64) -> Option<u8> {
    let mantissa_bits = one.trailing_zeros();
    let exponent =
        (bits >> mantissa_bits).checked_sub(one >> mantissa_bits).filter(|&it| it < 8)?;
    let significand = bits & ((1 << mantissa_bits) - 1) | 1 << mantissa_bits;
    let fraction_bits = mantissa_bits - exponent as u32;
    (significand.trailing_zeros() >= fraction_bits).then_some((significand >> fraction_bits) as u8)
}

/// The error for the `value` at the flat index `at`.
fn unclear(header: &Header, value: impl std::fmt::Display, at: usize) -> Error {
    let shape = &header.shape;
    let faster_axes = |axis| if header.is_fortran { &shape[..axis] } else { &shape[axis + 1..] };
    let coordinate = |axis| at / faster_axes(axis).iter().product::<usize>() % shape[axis];
    let index: Vec<usize> = (0..shape.len()).map(coordinate).collect();
    Error::input(format!(
        "expected 0 and 1, 0 and 255, or the states of the rule, found {value} at index {index:?}"
    ))
    .with_help(NAME_THE_LIVE_VALUE)
}
