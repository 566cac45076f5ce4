//! Collects a pattern's *trail*: every cell that is alive at any time during some cycles.

use crate::Result;
use crate::cubes::Pattern;
use crate::cubes::model::builder::Builder;

/// A union of many patterns. A spaceship's trail grows in every cycle, so merging each cycle into
/// one union would take quadratic time. As in a merge sort, only unions of similar size are merged.
pub struct Trail {
    /// The largest first.
    unions: Vec<Pattern>,
    max_memory: u64,
}

impl Trail {
    pub fn new(max_memory: u64) -> Self {
        // All the unions, and the result of merging two, take a few times the memory of the largest.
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

    /// The whole trail, including the cells of the `last` cycle.
    pub fn finish(self, last: Pattern) -> Result<Pattern> {
        self.unions.iter().try_rfold(last, |all, more| union(&all, more, self.max_memory))
    }
}

/// The cells that are alive in either pattern, whatever their states. Both are sorted, so one merge
/// is enough.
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
