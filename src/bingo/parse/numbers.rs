//! Finds and decodes every number, 64 bytes at a time.
//!
//! Vector comparisons give one bit for each byte of a chunk: whether it is a digit, a line end or a
//! separator. A number ends where a digit bit is followed by a 0, and a population count gives the
//! numbers on a line. Every byte is validated on the way.

use fearless_simd::{Simd, dispatch, prelude::*, u8x32};

const CHUNK: usize = 64;
/// The bytes before a chunk that are also loaded, for a number that started there.
const LOOK_BACK: usize = 8;
type Window = [u8; LOOK_BACK + CHUNK];

/// The numbers, and how many of them stand on each line.
///
/// The error is the offset of a word that is not a number, or is too large.
pub fn scan(bytes: &[u8]) -> Result<(Vec<u32>, Vec<u32>), usize> {
    dispatch!(crate::simd::level(), simd => scan_with(simd, bytes))
}

#[inline(always)]
fn scan_with<S: Simd>(simd: S, bytes: &[u8]) -> Result<(Vec<u32>, Vec<u32>), usize> {
    let mut numbers = vec![0; bytes.len() / 2 + CHUNK];
    let (mut line_counts, mut above_line) = (Vec::with_capacity(bytes.len() / 12 + 16), 0);
    let (mut count, mut digits_before) = (0, 0u64);

    for start in (0..=bytes.len()).step_by(CHUNK) {
        let edge;
        let inside = start.checked_sub(LOOK_BACK).and_then(|from| bytes[from..].first_chunk());
        let window: &Window = match inside {
            Some(window) => window,
            None => {
                edge = padded(bytes, start);
                &edge
            }
        };
        let Classes { digits, newlines, others } = classify(simd, window);
        if others != 0 {
            return Err(start + others.trailing_zeros() as usize);
        }
        let digit_back = |n: u32| digits << n | digits_before >> (64 - n);
        // The byte after each number.
        let ends = digit_back(1) & !digits;

        let out = numbers[count..].first_chunk_mut().expect("room for a chunk");
        if ends & digit_back(2) & digit_back(3) == 0 {
            decode_short(simd, window, out);
        } else {
            let digits = u128::from(digits) << 64 | u128::from(digits_before);
            for (out, end) in out.iter_mut().zip(set_bits(ends)) {
                let length = (((digits >> end) as u64).leading_ones()) as usize;
                *out = match window[end..].first_chunk() {
                    Some(&last) if length <= LOOK_BACK => decode_word(last, length),
                    _ => decode_long(&bytes[..start + end]).ok_or(start + end - 1)?,
                };
            }
        }
        for newline in set_bits(newlines) {
            let through_line = count + (ends << (63 - newline)).count_ones() as usize;
            line_counts.push((through_line - above_line) as u32);
            above_line = through_line;
        }
        (count, digits_before) = (count + ends.count_ones() as usize, digits);
    }
    numbers.truncate(count);
    Ok((numbers, line_counts))
}

/// The window of the first or last chunk, padded with spaces and a final line end.
#[cold]
fn padded(bytes: &[u8], start: usize) -> Window {
    let mut window = [b' '; LOOK_BACK + CHUNK];
    let (from, to) = (start.saturating_sub(LOOK_BACK), bytes.len().min(start + CHUNK));
    window[LOOK_BACK + from - start..][..to - from].copy_from_slice(&bytes[from..to]);
    if let Some(end) = window.get_mut(LOOK_BACK + to - start) {
        *end = b'\n';
    }
    window
}

/// A bit for each byte of a chunk.
struct Classes {
    digits: u64,
    newlines: u64,
    /// Bytes that are not digits, line ends or separators.
    others: u64,
}

#[inline(always)]
fn classify<S: Simd>(simd: S, window: &Window) -> Classes {
    let mut classes = Classes { digits: 0, newlines: 0, others: 0 };
    for half in [0, 32] {
        let bytes = u8x32::from_slice(simd, &window[LOOK_BACK + half..][..32]);
        let (digits, newlines) = ((bytes - b'0').simd_le(9), bytes.simd_eq(b'\n'));
        let separators = bytes.simd_eq(b' ') | bytes.simd_eq(b',') | bytes.simd_eq(b';');
        classes.digits |= digits.to_bitmask() << half;
        classes.newlines |= newlines.to_bitmask() << half;
        classes.others |= ((digits | newlines | separators).to_bitmask() ^ 0xFFFF_FFFF) << half;
    }
    classes
}

/// Decodes a chunk whose numbers have at most two digits. It computes a value at every byte, as if a
/// number ended there, and keeps only the values where one does.
#[inline(always)]
fn decode_short<S: Simd>(simd: S, window: &Window, out: &mut [u32; 32]) {
    const NONE: u8 = u8::MAX;
    let mut halves = [u8x32::splat(simd, NONE); 2];
    for (half, start) in halves.iter_mut().zip([LOOK_BACK, LOOK_BACK + 32]) {
        let next = u8x32::from_slice(simd, &window[start..][..32]) - b'0';
        let ones = u8x32::from_slice(simd, &window[start - 1..][..32]) - b'0';
        let tens = u8x32::from_slice(simd, &window[start - 2..][..32]) - b'0';
        // There is no vector multiplication of bytes, so 10x is computed as 8x + 2x.
        let twice = tens.simd_le(9).select(tens + tens, u8x32::splat(simd, 0));
        let value = (twice + twice) + (twice + twice) + twice + ones;
        *half = next.simd_le(9).select(*half, ones.simd_le(9).select(value, *half));
    }
    // Two numbers never end at adjacent bytes, so each pair of bytes holds at most one value.
    let (even, odd) = halves[0].deinterleave(halves[1]);
    let values = even.min(odd);
    let kept = values.compress(values.simd_lt(NONE)).to_array();
    for (out, value) in out.iter_mut().zip(kept) {
        *out = value.into();
    }
}

/// Parses the last `length` of eight bytes, by combining digits into pairs, fours and then eights.
#[inline(always)]
fn decode_word(bytes: [u8; 8], length: usize) -> u32 {
    let word = u64::from_le_bytes(bytes) & (0x0F0F_0F0F_0F0F_0F0F << (8 * (8 - length)));
    let pairs = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

/// The number that `bytes` ends in, unless it is too large.
fn decode_long(bytes: &[u8]) -> Option<u32> {
    let digits = bytes.rsplit(|byte| !byte.is_ascii_digit()).next()?;
    digits.iter().try_fold(0u32, |n, digit| n.checked_mul(10)?.checked_add((digit - b'0').into()))
}

#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
