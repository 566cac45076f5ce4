//! The memory that runs need once they are expanded. A dozen bytes can describe gigabytes, so at the
//! first long run, all of the file's runs are added up before any more are expanded.

/// The shortest run that takes several strips.
pub(super) const LONG_RUN: u64 = 128;

/// A lower bound on the strips of 64 cells that the live runs in `lines` fill, up to any `!`.
pub(super) fn strips_in_runs<'a>(
    lines: impl Iterator<Item = &'a str>,
    is_live: impl Fn(u8) -> bool,
) -> u64 {
    let (mut strips, mut count) = (0u64, 0u64);
    for line in lines {
        for byte in line.bytes() {
            match byte {
                b'0'..=b'9' => {
                    count = count.saturating_mul(10).saturating_add((byte - b'0').into())
                }
                b' ' => {}
                b'!' => return strips,
                _ if count >= 64 && is_live(byte) => {
                    strips = strips.saturating_add(std::mem::take(&mut count) / 64);
                }
                _ => count = 0,
            }
        }
    }
    strips
}
