//! Decides whether the spaces in a picture are only layout, or could stand for dead cells.
//!
//! Spaces are layout if every row has the same margin and all cells have the same gap between them.
//! If a picture has no other dead cells, any gap could be one.

use crate::{Error, Result, text};

/// How a row was drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct RowStyle {
    pub width: i64,
    pub has_dead_cells: bool,
    /// What stands between its cells, if it has two or more.
    pub gap: Option<Gap>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gap {
    None,
    Spaces(usize),
    /// A comma or a semicolon.
    Comma(u8),
    Uneven,
}

/// What is known about the spaces in the rows read so far.
#[derive(Default)]
pub(super) struct Spaces<'a> {
    first: Option<Row>,
    /// The margin of the second row.
    second_margin: Option<usize>,
    /// The first row whose margin is not that of the first.
    other_margin: Option<&'a str>,
    /// Whether the margins differ in a way that a first row without its indentation cannot explain.
    has_third_margin: bool,
    /// Whether the rows differ in their number of cells.
    is_ragged: bool,
    /// Whether they would still differ if each space were a cell.
    is_ragged_with_spaces: bool,
    pub has_dead_cells: bool,
    /// The first gap between two cells, which may be `Gap::None`.
    gap: Option<Gap>,
    has_other_gap: bool,
    /// The text from the first separator within a row.
    first_separator: Option<&'a str>,
}

#[derive(Clone, Copy)]
struct Row {
    margin: usize,
    width: i64,
    /// The bytes of the whole line.
    length: usize,
}

impl<'a> Spaces<'a> {
    /// Records `row`, a trimmed slice of `text`.
    #[inline]
    pub fn add(&mut self, text: &str, row: &'a str, style: RowStyle) {
        let is_space = |&byte: &u8| byte == b' ';
        let margin = text::before(text, row).bytes().rev().take_while(is_space).count();
        let after = text::onward(text, row)[row.len()..].bytes().take_while(is_space).count();
        let this = Row { margin, width: style.width, length: margin + row.len() + after };
        if let Some(first) = self.first {
            if margin != first.margin {
                self.other_margin.get_or_insert(row);
            }
            let usual = *self.second_margin.get_or_insert(margin);
            self.has_third_margin |= first.margin > 0 || margin != usual;
            self.is_ragged |= this.width != first.width;
            self.is_ragged_with_spaces |= this.length != first.length;
        }
        self.first.get_or_insert(this);
        self.has_dead_cells |= style.has_dead_cells;
        if let Some(gap) = style.gap {
            self.has_other_gap |= gap == Gap::Uneven || gap != *self.gap.get_or_insert(gap);
            if gap != Gap::None && self.first_separator.is_none() {
                self.first_separator = row.find([' ', ',', ';']).map(|at| &row[at..]);
            }
        }
    }

    /// Refuses spaces that are not layout, in a picture whose dead cells should be `dead`.
    /// `must_be_rectangle` says that the format has no ragged rows.
    pub fn check(&self, text: &str, dead: u8, must_be_rectangle: bool) -> Result<()> {
        let Some(place) = self.doubtful(dead, must_be_rectangle) else { return Ok(()) };
        let what = if place.starts_with([',', ';']) { "commas" } else { "spaces" };
        let dead = char::from(dead);
        Err(Error::input(format!("cannot tell whether the {what} in this row are dead cells"))
            .with_help(format!("write each dead cell as `{dead}`, with nothing between cells"))
            .at(text, place))
    }

    /// Where the first space stands that may be a dead cell.
    fn doubtful(&self, dead: u8, must_be_rectangle: bool) -> Option<&'a str> {
        // The spaces are layout if the rows form a rectangle without them, but not with them.
        let is_layout = self.has_dead_cells && !self.is_ragged && self.is_ragged_with_spaces;
        if is_layout && must_be_rectangle {
            return None;
        }
        let is_first_margin_lost = is_layout && !self.has_third_margin;
        let margin = self.other_margin.filter(|_| !is_first_margin_lost);
        let has_bare_spaces = match self.gap {
            // Numbers are always written with a space between them.
            Some(Gap::Spaces(1)) if dead == b'0' => false,
            Some(Gap::Spaces(_)) => !self.has_dead_cells,
            _ => false,
        };
        margin.or(self.first_separator.filter(|_| self.has_other_gap || has_bare_spaces))
    }
}
