//! Walks through lists within lists, gives each item its index, and checks that they form a box.

use crate::cubes::formats::grid;
use crate::error::counted;
use crate::text::{self, Token, Tokens};
use crate::{Error, Result};

/// How a text marks its lists, going by its first item.
#[derive(Clone, Copy)]
pub struct Nesting {
    /// The brackets around that item. With none, each line is a row.
    pub brackets: usize,
    /// Whether an item is a row of cells, as in `["..#", "###"]`.
    has_whole_rows: bool,
}

/// Where the walk is.
struct Walk {
    /// For each open list, the items that it has so far. That is also the next item's index.
    index: Vec<i64>,
    /// The lists that are open.
    depth: usize,
    /// For each depth, the length of the first list that closed there.
    shape: Vec<Option<i64>>,
    /// Whether the last string had several rows.
    has_had_grid: bool,
}

/// Is given the index and the text of each item. Its errors need no place.
pub type Visit<'a> = &'a mut dyn FnMut(&[i64], &str) -> Result<()>;

impl Nesting {
    pub fn of(body: &str) -> Self {
        let mut nesting = Self { brackets: 0, has_whole_rows: false };
        for (token, item) in Tokens::new(body, body).map_while(Result::ok) {
            let is_drawn_in = |symbols: &str| item.chars().all(|c| symbols.contains(c));
            match token {
                Token::Open => nesting.brackets += 1,
                Token::Close => break,
                Token::Word | Token::String => {
                    let is_row = match token {
                        Token::String => is_drawn_in("01") || super::number(item).is_none(),
                        _ => is_drawn_in("#."),
                    };
                    nesting.has_whole_rows = item.len() > 1 && is_row;
                    break;
                }
                _ => {}
            }
        }
        nesting
    }

    /// The levels of lists that are written.
    fn depth(self) -> usize {
        self.brackets + usize::from(self.has_whole_rows)
    }

    /// The number of axes. Rows that are printed one by one have no list around them.
    pub fn rank(self) -> usize {
        self.depth().max(2)
    }

    /// Visits each item of `body`, a slice of `text`, and returns the shape.
    pub fn walk(self, text: &str, body: &str, visit: Visit) -> Result<Vec<u64>> {
        let (rank, is_bare) = (self.rank(), self.depth() < 2);
        let mut walk = Walk {
            index: vec![0; rank],
            depth: is_bare.into(),
            shape: vec![None; rank],
            has_had_grid: false,
        };
        let end = &body[body.len()..];
        for token in Tokens::new(text, body).chain([Ok((Token::LineEnd, end))]) {
            let (token, piece) = token?;
            let is_row_a_line = self.depth() == 0;
            match token {
                Token::Name if walk.shape[rank - 1].is_some() => Err(grid::another()),
                Token::Name if walk.depth > is_bare.into() => {
                    Err(Error::input("expected a value, found a name within the list"))
                }
                Token::Open => walk.open(),
                Token::Close => walk.close(),
                Token::LineEnd if is_row_a_line && walk.depth == 2 => walk.close(),
                // Splitting a file at its line ends leaves an empty string at the end.
                Token::String if piece.is_empty() && is_last_in_list(body, piece) => Ok(()),
                Token::Comma
                    if walk.has_had_grid && piece == "," && !is_last_in_list(body, piece) =>
                {
                    Err(grid::another())
                }
                Token::Word | Token::String if self.has_whole_rows => {
                    walk.rows(text, piece, visit)?;
                    Ok(())
                }
                Token::Word | Token::String => {
                    walk.depth += usize::from(is_row_a_line && walk.depth == 1);
                    walk.item(piece, visit)
                }
                _ => Ok(()),
            }
            .map_err(|error| error.at(text, piece))?;
        }
        if is_bare {
            grid::check_blank_lines(text, body)?;
            // NumPy wraps a long row, and Julia puts a whole grid in one pair of brackets.
            if walk.index[0] == 1 && self.brackets == 1 && body.contains('\n') {
                let cause = "cannot tell whether this one list is a row or a whole grid";
                return Err(Error::input(cause)
                    .with_help("put brackets around each row")
                    .at(text, body));
            }
            walk.close()?;
        }
        Ok(walk.shape.iter().map(|side| side.unwrap_or(0) as u64).collect())
    }
}

/// Whether no value follows `piece` in its list, within `body`.
fn is_last_in_list(body: &str, piece: &str) -> bool {
    let after = text::onward(body, piece).trim_start_matches(['"', '\'', ',', ' ', '\n']);
    after.is_empty() || after.starts_with([']', ')', '}'])
}

impl Walk {
    fn open(&mut self) -> Result<()> {
        if self.depth == self.index.len() {
            return Err(Error::input("expected a cell, found a list"));
        }
        if self.shape[0].is_some() {
            return Err(grid::another());
        }
        self.depth += 1;
        Ok(())
    }

    fn item(&mut self, item: &str, visit: Visit) -> Result<()> {
        if self.depth != self.index.len() {
            return Err(Error::input("expected a list, found a cell"));
        }
        visit(&self.index, item)?;
        self.index[self.depth - 1] += 1;
        Ok(())
    }

    /// Takes each line of `string`, a slice of `text`, as a list of its characters.
    fn rows(&mut self, text: &str, string: &str, visit: Visit) -> Result<()> {
        let string = string.trim_start_matches("\\n");
        for (index, row) in text::lines_of_string(string).enumerate() {
            self.has_had_grid = index > 0;
            self.open().map_err(|error| error.at(text, row))?;
            for cell in row.split_inclusive(|_| true) {
                self.item(cell, visit).map_err(|error| error.at(text, cell))?;
            }
            self.close().map_err(|error| error.at(text, &row[row.len()..]))?;
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        let axis = self.depth.checked_sub(1).ok_or_else(|| Error::input("this closes no list"))?;
        let found = std::mem::take(&mut self.index[axis]);
        let usual = *self.shape[axis].get_or_insert(found);
        if found != usual {
            let (item, lists) =
                if self.depth == self.index.len() { ("cell", "rows") } else { ("item", "lists") };
            let expected = counted(usual as usize, item);
            return Err(Error::input(format!(
                "expected {expected} as in the other {lists}, found {found}"
            )));
        }
        self.depth = axis;
        if let Some(outer) = axis.checked_sub(1) {
            self.index[outer] += 1;
        }
        Ok(())
    }
}
