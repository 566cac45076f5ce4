//! Layers with more than two states. `.` is state 0 and `#` is state 1, and the others are numbers.
//! A cell is one character, or if any state has two digits, all stand between spaces.

use crate::Result;
use crate::cubes::formats::writing::Rectangle;
use crate::cubes::model::builder::Builder;
use crate::cubes::model::pattern::Strip;
use crate::error::expected;

/// Whether the cells of `line` have anything between them.
pub fn is_spaced(line: &str) -> bool {
    line.contains([' ', ',', ';'])
}

/// Adds the cells of `line`, whose first lies in `row` at `left`, and returns how many there are.
pub fn read_row(
    text: &str,
    line: &str,
    row: &[i64],
    left: i64,
    cells: &mut Builder,
) -> Result<i64> {
    let mut width = 0;
    let mut add = |cell: &str| {
        let what = "`.`, `#` or a state up to 255";
        let state = match cell {
            "." => 0,
            "#" => 1,
            _ => cell.parse().map_err(|_| expected(what, cell).at(text, cell))?,
        };
        width += 1;
        if state == 0 { Ok(()) } else { cells.word_in_state(row, left + width - 1, 1, state) }
    };
    if line.contains([',', ';']) {
        line.split_terminator([',', ';']).try_for_each(|cell| add(cell.trim_ascii()))?;
    } else if line.contains(' ') {
        line.split_ascii_whitespace().try_for_each(add)?;
    } else {
        line.split_inclusive(|_| true).try_for_each(add)?;
    }
    Ok(width)
}

/// How the cells of a pattern are drawn.
pub struct Drawing {
    rectangle: Rectangle,
    /// The characters of a cell, with the space before it.
    pitch: usize,
}

impl Drawing {
    pub fn new(mut rectangle: Rectangle, highest_state: u8) -> Self {
        if highest_state < 10 {
            return Self { rectangle, pitch: 1 };
        }
        // Only a space tells a row of one `12` from a row of `1` and `2`.
        rectangle.width = rectangle.width.max(2);
        Self { rectangle, pitch: highest_state.to_string().len() + 1 }
    }

    /// The size of one layer.
    pub fn bytes(&self) -> f64 {
        (self.rectangle.width as f64 * self.pitch as f64 + 1.0) * self.rectangle.height as f64
    }

    /// Appends the rows of a layer. The caller has checked the size.
    pub fn draw(&self, strips: &[Strip], out: &mut Vec<u8>) {
        let Rectangle { left, top, width, height } = self.rectangle;
        let dead_row = format!("{:>1$}", '.', self.pitch).repeat(width as usize) + "\n";
        let start = out.len();
        (0..height).for_each(|_| out.extend(dead_row.as_bytes()));
        for strip in strips {
            let y = (strip.row[strip.row.len() - 1] - top) as usize;
            let row = &mut out[start + y * dead_row.len()..];
            for x in strip.columns() {
                let cell = &mut row[(x - left) as usize * self.pitch..][..self.pitch];
                draw_cell(strip.state(x), cell);
            }
        }
    }
}

/// Writes `state` at the right of `cell`.
fn draw_cell(mut state: u8, cell: &mut [u8]) {
    if state == 1 {
        return cell[cell.len() - 1] = b'#';
    }
    for place in cell.iter_mut().rev().take(state.ilog10() as usize + 1) {
        (*place, state) = (b'0' + state % 10, state / 10);
    }
}
