//! Collects the items of nested lists into an array, and checks that the lists are rectangular.

use ndarray::ArrayD;

use crate::cubes::formats::grid;
use crate::error::counted;
use crate::text::{self, FirstRow, Token};
use crate::{Error, Result};

/// A text that writes out an array, and the layout that its first row shows.
pub struct Lists<'a> {
    text: &'a str,
    pub body: &'a str,
    pub first_row: FirstRow<'a>,
    /// Whether each value is a whole row of cells, as in `["..#", "###"]`.
    pub has_whole_rows: bool,
    /// The number of axes that have brackets or quotes. If it is 0, each line is a row.
    pub depth: usize,
}

impl<'a> Lists<'a> {
    /// The lists in `body`, a slice of `text`.
    pub fn new(text: &'a str, body: &'a str) -> Self {
        let first_row = FirstRow::of(body);
        let (token, item) = first_row.first.unwrap_or((Token::Word, body));
        let is_drawn_in = |symbols: &str| item.chars().all(|c| symbols.contains(c));
        // `"10","11"` is a row of a CSV file whose numbers are quoted.
        let is_csv = body.starts_with('"') && first_row.width > 1;
        let has_whole_rows = match token {
            _ if item.len() < 2 => false,
            Token::String => (is_drawn_in("01") && !is_csv) || super::number(item).is_none(),
            _ => is_drawn_in("#."),
        };
        let depth = first_row.brackets.len() + usize::from(has_whole_rows);
        Self { text, body, first_row, has_whole_rows, depth }
    }

    /// Whether the array is a matrix of separate values, as a list of points is.
    pub fn is_matrix(&self) -> bool {
        self.depth <= 2 && !self.has_whole_rows
    }

    /// The array of what `value` makes of each item. Its errors are placed at that item.
    pub fn to_array<T>(&self, value: impl FnMut(&str) -> Result<T>) -> Result<ArrayD<T>> {
        let Self { text, body, has_whole_rows, depth, .. } = *self;
        // Rows that are printed one by one have no list around them, so one is opened here.
        let (open, shape) = (vec![0; usize::from(depth < 2)], vec![None; depth.max(2)]);
        let (mut walk, mut had_rows) = (Walk { value, values: Vec::new(), open, shape }, false);
        text::parse(
            text,
            body,
            #[inline(always)]
            |token, slice| {
                match token {
                    // Splitting a file at its line ends leaves an empty string at the end.
                    Token::String if slice.is_empty() && is_last_in_list(body, slice) => Ok(()),
                    Token::Word | Token::String if has_whole_rows => {
                        return walk.rows(text, slice).map(|count| had_rows = count > 1);
                    }
                    Token::Word | Token::String if depth == 0 && walk.open.len() == 1 => {
                        walk.open().and_then(|()| walk.item(slice))
                    }
                    Token::Word | Token::String => walk.item(slice),
                    Token::Comma if had_rows && !is_last_in_list(body, slice) => {
                        Err(grid::second_grid())
                    }
                    Token::Name if !walk.values.is_empty() => Err(grid::second_grid()),
                    Token::Open(_) => walk.open(),
                    Token::Close => walk.close(),
                    Token::LineEnd if depth == 0 && walk.open.len() == 2 => walk.close(),
                    _ => Ok(()),
                }
                .map_err(|error| error.at(text, slice))
            },
        )?;
        while !walk.open.is_empty() {
            walk.close().map_err(|error| error.at(text, &body[body.len()..]))?;
        }
        let shape = Vec::from_iter(walk.shape.iter().map(|side| side.unwrap_or(0)));
        Ok(ArrayD::from_shape_vec(shape, walk.values).expect("the lists are rectangular"))
    }
}

/// Whether no value follows `part`, a slice of `body`, in its list.
fn is_last_in_list(body: &str, part: &str) -> bool {
    let after = text::onward(body, part).trim_start_matches(['"', '\'', ',', ' ', '\n']);
    after.is_empty() || after.starts_with([']', ')', '}', ';'])
}

struct Walk<F, T> {
    value: F,
    values: Vec<T>,
    /// For each open list, the number of items that it has so far.
    open: Vec<usize>,
    /// For each depth, the length of the first list that closed there.
    shape: Vec<Option<usize>>,
}

impl<F: FnMut(&str) -> Result<T>, T> Walk<F, T> {
    fn open(&mut self) -> Result<()> {
        if self.open.len() == self.shape.len() {
            return Err(Error::input("expected a cell, found a list"));
        }
        self.open.push(0);
        self.shape[0].map_or(Ok(()), |_| Err(grid::second_grid()))
    }

    #[inline(always)]
    fn item(&mut self, item: &str) -> Result<()> {
        let row_length = self.open.get_mut(self.shape.len() - 1);
        *row_length.ok_or_else(|| Error::input("expected a list, found a cell"))? += 1;
        self.values.push((self.value)(item)?);
        Ok(())
    }

    /// Takes each line of `string`, a slice of `text`, as a row of characters, and counts the rows.
    fn rows(&mut self, text: &str, string: &str) -> Result<usize> {
        text::lines_of_string(string.trim_start_matches("\\n")).try_fold(0, |count, row| {
            self.open().map_err(|error| error.at(text, row))?;
            for cell in row.split_inclusive(|_| true) {
                self.item(cell).map_err(|error| error.at(text, cell))?;
            }
            self.close().map_err(|error| error.at(text, &row[row.len()..]))?;
            Ok(count + 1)
        })
    }

    fn close(&mut self) -> Result<()> {
        let is_row = self.open.len() == self.shape.len();
        let found = self.open.pop().ok_or_else(|| Error::input("this bracket closes no list"))?;
        let usual = *self.shape[self.open.len()].get_or_insert(found);
        if found != usual {
            let (item, lists) = if is_row { ("cell", "rows") } else { ("item", "lists") };
            let usual = counted(usual, item);
            let cause = format!("expected {usual} as in the other {lists}, found {found}");
            return Err(Error::input(cause));
        }
        if let Some(outer) = self.open.last_mut() {
            *outer += 1;
        }
        Ok(())
    }
}
