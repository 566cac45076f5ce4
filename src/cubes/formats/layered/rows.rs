//! Reads the rows of each layer: as the puzzle's grid, or as states if the rule has more than two.
//!
//! With more states, `.` is state 0, `#` is state 1, and the others are numbers. Each cell is one
//! character, unless some state has two digits, in which case spaces separate all cells.

use super::Settings;
use crate::cubes::formats::rows::RowReader;
use crate::cubes::formats::{Reader, grid};
use crate::cubes::model::builder::Builder;
use crate::error::expected;
use crate::{Error, Result};

pub struct Rows<'a> {
    left: i64,
    top: i64,
    /// The reader for the rows, if the rule has two states.
    two_states: Option<RowReader<'a>>,
}

/// Whether the rows may hold more than two states.
pub fn has_states(reader: &Reader) -> bool {
    reader.states().max(reader.own_rule().states()) > 2
}

impl<'a> Rows<'a> {
    /// A reader for layers that use the same symbols as the `first`.
    pub fn new(reader: &Reader, &Settings { left, top, .. }: &Settings, first: &str) -> Self {
        Self { left, top, two_states: (!has_states(reader)).then(|| RowReader::for_grid(first)) }
    }

    /// Adds the cells of `body`, which lie in `layer`. Returns their height and width.
    pub fn read(
        &mut self,
        reader: &Reader,
        body: &'a str,
        layer: &[i64],
        cells: &mut Builder,
    ) -> Result<[u64; 2]> {
        let (mut row, mut is_first_spaced) = ([layer, &[0]].concat(), None);
        grid::read_rectangle(reader.text, body, |line, y| {
            row[layer.len()] = self.top + y;
            if let Some(rows) = &mut self.two_states {
                return rows.read_row(reader, line, &row, self.left, cells);
            }
            let is_spaced = line.contains([' ', ',', ';']);
            if is_spaced != *is_first_spaced.get_or_insert(is_spaced) {
                let cause = "only some rows have spaces or commas between their cells";
                let error = Error::input(cause).with_help("write each dead cell as `.`");
                return Err(error.at(reader.text, line));
            }
            read_states(reader.text, line, &row, self.left, cells)
        })
    }

    pub fn finish(self, reader: &Reader) -> Result<()> {
        self.two_states.map_or(Ok(()), |rows| rows.check_spaces(reader))
    }
}

/// Adds the cells of `line`, whose first lies in `row` at `left`, and returns how many there are.
fn read_states(text: &str, line: &str, row: &[i64], left: i64, cells: &mut Builder) -> Result<i64> {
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
