//! Reads the rows of each layer: as the puzzle's grid, or as states if the rule has more than two.

use super::{Settings, states};
use crate::cubes::formats::rows::RowReader;
use crate::cubes::formats::{Reader, grid};
use crate::cubes::model::builder::Builder;
use crate::{Error, Result};

pub struct Rows<'a> {
    left: i64,
    top: i64,
    /// What reads cells of two states.
    two_states: Option<RowReader<'a>>,
}

/// Whether the rows may hold more than two states.
pub fn has_states(reader: &Reader) -> bool {
    reader.states().max(reader.own_rule().states()) > 2
}

impl<'a> Rows<'a> {
    /// For layers like the `first`.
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
        let (mut row, mut is_spaced) = ([layer, &[0]].concat(), None);
        grid::read_rectangle(reader.text, body, |line, y| {
            row[layer.len()] = self.top + y;
            if let Some(rows) = &mut self.two_states {
                return rows.read_row(reader, line, &row, self.left, cells);
            }
            if *is_spaced.get_or_insert(states::is_spaced(line)) != states::is_spaced(line) {
                let cause = "only some rows have spaces or commas between their cells";
                let error = Error::input(cause).with_help("write each dead cell as `.`");
                return Err(error.at(reader.text, line));
            }
            states::read_row(reader.text, line, &row, self.left, cells)
        })
    }

    pub fn finish(self, reader: &Reader) -> Result<()> {
        self.two_states.map_or(Ok(()), |rows| rows.check_spaces(reader))
    }
}
