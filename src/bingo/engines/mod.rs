//! The list of bingo engines. Each describes itself in a [`Spec`].

mod scan;
mod sparse;
mod spec;
mod times;
mod turns;

use self::spec::Spec;
pub(super) use self::spec::{Chunk, Memory, Size};
use crate::registry::registry;

registry! {
    /// A way to play bingo. All give the same result.
    pub enum Engine: Spec as "bingo engine" {
        /// One boolean tensor and a cumulative OR: the method of [`scan`](super::scan), and the one to read.
        Scan = scan,
        /// Each cell's draw time, and the least over lines of the greatest over cells.
        Turns = turns,
        /// An index from number to cells, with a counter for each line. It stops at the last win.
        Sparse = sparse,
    }
}

impl Engine {
    /// What the engine is, in a few words.
    pub fn summary(self) -> &'static str {
        self.spec().summary
    }
}
