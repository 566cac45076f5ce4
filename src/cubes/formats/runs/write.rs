//! Writes the body of an RLE file, in two dimensions or three.

use std::io::Write;
use std::ops::Range;

use crate::Result;
use crate::cubes::formats::AutomatonFile;
use crate::cubes::formats::writing::check_size;
use crate::cubes::model::pattern::Strip;
use crate::limits::MAX_COORDINATE;

/// The longest line, by the format's convention.
const WIDTH: usize = 70;

/// Appends the cells to `header`, counted from the corner of the box that is drawn.
pub fn write(header: String, file: &AutomatonFile) -> Result<Vec<u8>> {
    let (pattern, has_states) = (&file.pattern, file.automaton.states() > 2);
    let corner: Vec<i64> = file.drawn_box().corner();
    let mut lines = Lines { line_start: header.len(), out: header.into_bytes() };
    let (mut at, last) = (corner.clone(), corner.len() - 1);
    let mut strips = pattern.strips().peekable();
    while let Some(&Strip { row, .. }) = strips.peek() {
        for (axis, &symbol) in b"/$"[2 - last..].iter().enumerate() {
            if row[axis] != at[axis] {
                lines.run(row[axis].abs_diff(at[axis]), &[symbol]);
                at[axis] = row[axis];
                at[axis + 1..].copy_from_slice(&corner[axis + 1..]);
            }
        }
        let mut runs =
            std::iter::from_fn(|| strips.next_if(|it| it.row == row)).flat_map(runs).peekable();
        while let Some((mut live, state)) = runs.next() {
            while let Some((more, _)) = runs.next_if(|it| it.0.start == live.end && it.1 == state) {
                live.end = more.end;
            }
            let (gap, length) = (live.start.abs_diff(at[last]), live.end.abs_diff(live.start));
            if has_states {
                lines.run(gap, b".");
                lines.run(length, letters(state).trim_ascii_start());
            } else {
                lines.run(gap, b"b");
                lines.run(length, b"o");
            }
            at[last] = live.end;
            check_size(lines.out.len() as f64)?;
        }
    }
    lines.run(1, b"!");
    lines.out.push(b'\n');
    Ok(lines.out)
}

/// The letters of a state: a space and `A` to `X` for the first 24, and then `pA` to `yO`.
fn letters(state: u8) -> [u8; 2] {
    let (round, place) = ((state - 1) / 24, (state - 1) % 24);
    [if round == 0 { b' ' } else { b'o' + round }, b'A' + place]
}

/// The runs of equal states in a strip, each with its state.
fn runs(strip: Strip<'_>) -> impl Iterator<Item = (Range<i64>, u8)> {
    let Strip { x, mut bits, .. } = strip;
    // A bit for each cell that differs from the next cell.
    let changes = |word: u64| word ^ (word >> 1);
    let lasts = strip.ages().fold(changes(bits), |lasts, plane| lasts | changes(plane));
    std::iter::from_fn(move || {
        let start = bits.trailing_zeros();
        let end = start + (lasts | 1 << 63).checked_shr(start)?.trailing_zeros() + 1;
        bits &= u64::MAX.unbounded_shl(end);
        let first = x + i64::from(start);
        Some((first..x + i64::from(end), strip.state(first)))
    })
}

/// Output text, whose lines are broken only between runs.
struct Lines {
    out: Vec<u8>,
    line_start: usize,
}

impl Lines {
    #[inline]
    fn run(&mut self, mut length: u64, symbol: &[u8]) {
        while length > 0 {
            // A gap can be twice as long as the longest run that may be read, so it may need two runs.
            let (count, start) = (length.min(MAX_COORDINATE as u64), self.out.len());
            match count {
                1 => {}
                2..10 => self.out.push(b'0' + count as u8),
                _ => write!(self.out, "{count}").expect("a Vec takes any bytes"),
            }
            self.out.extend_from_slice(symbol);
            if self.out.len() - self.line_start > WIDTH {
                self.out.insert(start, b'\n');
                self.line_start = start + 1;
            }
            length -= count;
        }
    }
}
