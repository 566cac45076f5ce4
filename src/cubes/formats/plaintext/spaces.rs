//! Tells spaces that only lay a picture out from those that may stand for dead cells.
//!
//! Layout is even: every row has the same margin, and either all cells have the same gap between
//! them or none has any.

use crate::cubes::formats::Reader;
use crate::cubes::formats::rows::{Drawn, Gap};
use crate::{Error, Note, Result, text};

/// What the rows so far say about their spaces.
#[derive(Default)]
pub struct Spaces<'a> {
    first: Option<Row>,
    /// The margin of the second row.
    second_margin: Option<usize>,
    /// The first row whose margin is not that of the first.
    other_margin: Option<&'a str>,
    /// Whether a row rules out that the margins differ only because the first was lost in copying.
    is_ragged: bool,
    /// Whether a row after the first starts with a dot.
    has_leading_dot: bool,
    has_dots: bool,
    /// The first gap between two cells, which may be none.
    gap: Option<Gap>,
    has_other_gap: bool,
    /// From the first separator within a row on.
    first_separator: Option<&'a str>,
}

#[derive(Clone, Copy)]
struct Row {
    margin: usize,
    width: i64,
}

impl<'a> Spaces<'a> {
    /// Takes `row`, a slice of `text` with no space around it.
    #[inline]
    pub fn add(&mut self, text: &str, row: &'a str, drawn: Drawn) {
        let margin = text::before(text, row).bytes().rev().take_while(|&byte| byte == b' ').count();
        match self.first {
            None => self.first = Some(Row { margin, width: drawn.width }),
            Some(first) => {
                if margin != first.margin {
                    self.other_margin.get_or_insert(row);
                }
                let usual = *self.second_margin.get_or_insert(margin);
                self.is_ragged |= first.margin > 0 || margin != usual || drawn.width != first.width;
                self.has_leading_dot |= row.starts_with('.');
            }
        }
        self.has_dots |= drawn.has_dots;
        if let Some(gap) = drawn.gap {
            self.has_other_gap |= gap == Gap::Uneven || gap != *self.gap.get_or_insert(gap);
            if gap != Gap::None && self.first_separator.is_none() {
                self.first_separator = row.find([' ', ',']).map(|at| &row[at..]);
            }
        }
    }

    /// Refuses spaces that are not layout. Under a `!` line Golly passes over them, so there they
    /// only get a note, as long as dead cells are drawn as dots.
    pub fn check(&self, reader: &mut Reader, has_header: bool) -> Result<()> {
        let Some(place) = self.doubtful() else { return Ok(()) };
        if has_header && self.has_dots {
            reader.notes.push(Note::SpacesIgnored { line: reader.line_of(place) });
            return Ok(());
        }
        let what = if place.starts_with(',') { "commas" } else { "spaces" };
        Err(Error::input(format!("cannot tell whether the {what} in this row are dead cells"))
            .with_help("write each dead cell as `.`, with nothing between cells")
            .at(reader.text, place))
    }

    /// Where the first space stands that may be a dead cell.
    fn doubtful(&self) -> Option<&'a str> {
        let is_first_margin_lost = !self.is_ragged && self.has_leading_dot;
        let margin = self.other_margin.filter(|_| !is_first_margin_lost);
        let has_bare_spaces = !self.has_dots && matches!(self.gap, Some(Gap::Spaces(_)));
        margin.or(self.first_separator.filter(|_| self.has_other_gap || has_bare_spaces))
    }
}
