//! A fast path for games whose boards are written in even columns of two characters.
//!
//! Such text is already an array: every board takes the same number of bytes, and has its digits at
//! the same offsets. So nothing is searched for. One template checks every byte, and a shuffle and a
//! multiplication decode five numbers at a time.
//!
//! This module reports no errors. It leaves any other text to the general reader, which gives the
//! same game for every text that is accepted here.

use std::io::BufRead;

use fearless_simd::{Simd, dispatch, prelude::*, u8x16, u8x32, u16x16, u32x8};
use ndarray::Array3;

use super::numbers;
use crate::bingo::Game;

/// The bytes of a number and of the separator after it.
const FIELD: usize = 3;
/// The numbers that a load of 16 bytes holds.
const PER_LOAD: usize = 16 / FIELD;
/// The boards that are checked together, so that the loop over their bytes is a long one.
const CHUNK: usize = 16;
/// In a template, this bit says that any digit may stand in place of the byte.
const OR_DIGIT: u8 = 0x80;

/// Reads a line of draws with commas between them, and two or more square boards that each follow a
/// blank line. Every line must end in LF, or every line in CR LF. The last line end may be missing.
pub fn read(bytes: &[u8], shape: Option<(usize, usize)>) -> Option<Game> {
    let (draws, text) = split_line(bytes)?;
    let (line_end, rows) = split_line(text)?;
    let side = split_line(rows)?.0.trim_ascii_end().len().div_ceil(FIELD);
    // Two digits are too few for a board of more than 10 × 10.
    let is_board = (2..=10).contains(&side) && shape.is_none_or(|shape| shape == (side, side));
    if !is_board || !matches!(line_end, b"\n" | b"\r\n") {
        return None;
    }
    let text = text.strip_suffix(line_end).unwrap_or(text);
    let boards = dispatch!(crate::simd::level(), simd => read_boards(simd, text, side, line_end))?;
    Game::new(read_draws(draws.strip_suffix(line_end)?)?.into(), boards).ok()
}

/// The first line with its line end, and the rest.
fn split_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    bytes.split_at_checked({ bytes }.skip_until(b'\n').ok()?)
}

/// Reads a line of numbers with exactly one comma between each two.
fn read_draws(line: &[u8]) -> Option<Vec<u32>> {
    let (draws, _) = numbers::scan(line).ok()?;
    let is_list = line.iter().fold(true, |all, byte| all & matches!(byte, b'0'..=b'9' | b','));
    let commas: u32 = line.iter().map(|&byte| u32::from(byte == b',')).sum();
    (is_list && commas as usize + 1 == draws.len()).then_some(draws)
}

/// Reads `text`, which runs from the first blank line to the last digit.
#[inline(always)]
fn read_boards<S: Simd>(simd: S, text: &[u8], side: usize, line_end: &[u8]) -> Option<Array3<u32>> {
    let row_bytes = FIELD * side - 1 + line_end.len();
    let (board_bytes, length) = (line_end.len() + side * row_bytes, text.len() + line_end.len());
    let count = length / board_bytes;
    if count < 2 || length % board_bytes != 0 {
        return None;
    }
    // A field is a space or a digit, then a digit, and then a space or the line end.
    let mut row = [b' ' | OR_DIGIT, b'0' | OR_DIGIT, b' '].repeat(side);
    row.splice(row.len() - 1.., line_end.iter().copied());
    let template = [line_end, &row.repeat(side)].concat().repeat(CHUNK);
    for text in text.chunks(template.len()) {
        if !fits(text, &template) {
            return None;
        }
    }
    // For each load from a board, the offsets of its first byte and of its first cell.
    // As `u16`, they cannot overflow when added to, which saves checks in the loop.
    let mut loads = Vec::with_capacity(2 * side);
    for (y, x) in (0..side).flat_map(|y| (0..side).step_by(PER_LOAD).map(move |x| (y, x))) {
        loads.push([line_end.len() + y * row_bytes + x * FIELD, y * side + x].map(|at| at as u16));
    }
    // Each store writes eight cells, and the next overwrites those past the end of the row.
    let mut cells = vec![0; count * side * side + 8];
    for board in 0..count {
        let (text, cells) = (&text[board * board_bytes..], &mut cells[board * side * side..]);
        for [byte, cell] in loads.iter().map(|load| load.map(usize::from)) {
            let fields = match text.get(byte..byte + 16) {
                Some(fields) => u8x16::from_slice(simd, fields),
                None => u8x16::load_array(simd, padded(&text[byte..])),
            };
            decode(simd, fields).store_slice(&mut cells[cell..cell + 8]);
        }
    }
    cells.truncate(count * side * side);
    Array3::from_shape_vec((count, side, side), cells).ok()
}

/// Whether `text` matches the start of `template`. With no early exit, this loop vectorises.
#[inline(always)]
fn fits(text: &[u8], template: &[u8]) -> bool {
    let mut all = u8::MAX;
    for (&byte, &expected) in text.iter().zip(template) {
        let is_same = if byte == expected & !OR_DIGIT { OR_DIGIT } else { 0 };
        all &= is_same | if byte.is_ascii_digit() { expected } else { 0 };
    }
    all & OR_DIGIT != 0
}

/// The `end` of the text, with zeros to fill a load.
#[cold]
fn padded(end: &[u8]) -> [u8; 16] {
    std::array::from_fn(|at| end.get(at).copied().unwrap_or(0))
}

/// Decodes five `fields` into the first five lanes.
#[inline(always)]
fn decode<S: Simd>(simd: S, fields: u8x16<S>) -> u32x8<S> {
    // Move the two characters of each field into the low half of a 32-bit lane.
    let offsets = u8x32::from_fn(simd, |byte| ((byte / 4 * FIELD + byte % 2) % 16) as u8);
    let lanes: u32x8<S> = u8x32::block_splat(fields).swizzle_dyn_within_blocks(offsets).bitcast();
    // The low four bits of a digit are its value, and those of a space are 0.
    let pairs: u16x16<S> = (lanes & 0x0F0F).bitcast();
    // Times 10 × 256 + 1, the pair `tens + 256 × ones` has `10 × tens + ones` in its high byte.
    ((pairs * (10 * 256 + 1)) >> 8).bitcast()
}
