//! Turns lists that open and close into coordinates, and checks that they form a box.

use crate::cubes::Pattern;
use crate::cubes::model::builder::Builder;
use crate::error::counted;
use crate::{Error, Result};

/// Errors have no place: the parser adds its own.
pub struct Nest {
    cells: Builder,
    /// For each open list, the items that it has so far. That is also the next cell's coordinates.
    index: Vec<i64>,
    /// The lists that are open.
    depth: usize,
    /// For each depth, the length of the first list that closed there.
    shape: Vec<Option<i64>>,
    /// The latest cells of the row, which go to `cells` 64 at a time.
    word: u64,
}

impl Nest {
    pub fn new(rank: usize, cells: Builder) -> Self {
        Self { cells, index: vec![0; rank], depth: 0, shape: vec![None; rank], word: 0 }
    }

    #[inline]
    pub fn open(&mut self) -> Result<()> {
        if self.depth == self.index.len() {
            return Err(Error::input("expected a cell, found a list"));
        }
        if self.shape[0].is_some() {
            return Err(Error::input("a second array starts here, and a file holds one"));
        }
        self.index[self.depth] = 0;
        self.depth += 1;
        Ok(())
    }

    #[inline]
    pub fn cell(&mut self, is_live: bool) -> Result<()> {
        if self.depth != self.index.len() {
            return Err(Error::input("expected a list, found a cell"));
        }
        let x = &mut self.index[self.depth - 1];
        self.word |= u64::from(is_live) << (*x % 64);
        *x += 1;
        if *x % 64 == 0 { self.flush() } else { Ok(()) }
    }

    #[inline]
    pub fn close(&mut self) -> Result<()> {
        let Some(axis) = self.depth.checked_sub(1) else {
            return Err(Error::input("this `]` closes no list"));
        };
        self.flush()?;
        let found = self.index[axis];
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

    #[inline]
    fn flush(&mut self) -> Result<()> {
        if self.word == 0 {
            return Ok(());
        }
        let (&past_last, row) = self.index.split_last().expect("the rank is 2 or more");
        self.cells.word(row, (past_last - 1) & !63, std::mem::take(&mut self.word))
    }

    /// The cells and the shape. If `is_bare`, the outermost list is closed here and not in the text.
    pub fn finish(mut self, is_bare: bool) -> Result<(Pattern, Vec<u64>)> {
        if self.depth > usize::from(is_bare) {
            return Err(Error::input("expected `]`, found nothing: the list may be cut short"));
        }
        if is_bare {
            self.close()?;
        }
        let shape = self.shape.iter().map(|side| side.unwrap_or(0) as u64).collect();
        Ok((self.cells.finish(), shape))
    }
}
