//! Every cell that lives at any time in a stretch of cycles.

use crate::Result;
use crate::cubes::Pattern;
use crate::cubes::model::builder::Builder;

/// A union of many patterns. The trail of a ship grows in each cycle, so adding to one union would take
/// quadratic time. As in a merge sort, only unions of like size are joined.
pub struct Trail {
    /// The largest first.
    unions: Vec<Pattern>,
    max_memory: u64,
}

impl Trail {
    pub fn new(max_memory: u64) -> Self {
        // All the unions together, and a merge of two, take a few times the largest.
        Self { unions: Vec::new(), max_memory: max_memory / 4 }
    }

    pub fn add(&mut self, mut cells: Pattern) -> Result<()> {
        while let Some(last) =
            self.unions.pop_if(|last| last.strips().len() <= 2 * cells.strips().len())
        {
            cells = union(&last, &cells, self.max_memory)?;
        }
        self.unions.push(cells);
        Ok(())
    }

    /// All the cells, with those of the `last` cycle.
    pub fn finish(self, last: Pattern) -> Result<Pattern> {
        self.unions.iter().try_rfold(last, |all, more| union(&all, more, self.max_memory))
    }
}

/// The cells that live in either, whatever their states. Both are sorted, so it is one merge.
fn union(a: &Pattern, b: &Pattern, max_memory: u64) -> Result<Pattern> {
    let mut cells = Builder::new(a.dims(), max_memory);
    let mut others = b.strips().peekable();
    for strip in a.strips() {
        while let Some(other) = others.next_if(|other| (other.row, other.x) < (strip.row, strip.x))
        {
            cells.word(other.row, other.x, other.bits)?;
        }
        cells.word(strip.row, strip.x, strip.bits)?;
    }
    others.try_for_each(|other| cells.word(other.row, other.x, other.bits))?;
    Ok(cells.finish())
}
