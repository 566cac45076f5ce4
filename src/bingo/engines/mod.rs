//! The list of bingo engines. Each describes itself in a [`Spec`].

pub mod packed;
mod plain_loop;
mod scan;
mod sparse;
mod spec;
mod times;
pub mod turns;

use self::spec::Spec;
pub(super) use self::spec::{Chunk, Memory, Size};
use crate::registry::registry;

registry! {
    /// A way to play bingo. All give the same result.
    pub enum Engine: Spec as "bingo engine" {
        /// One boolean tensor and a cumulative OR: the method of [`scan`](super::scan), and the one to read.
        Scan = scan,
        /// Each cell's draw time, reduced by `max` along each line and by `min` over the lines.
        Turns = turns,
        /// An index from number to cells, with a counter for each line. It stops at the last win.
        Sparse = sparse,
        /// The tensor of `scan` with its draws in the bits of words: the method of [`packed`].
        Packed = packed,
        /// A loop that looks for each number on each board that is still in play, by vector comparisons.
        Loop = plain_loop,
    }
}

impl Engine {
    /// What the engine is, in a few words.
    pub fn summary(self) -> &'static str {
        self.spec().summary
    }

    /// Whether it saves work under [`Setup::stop_at_first_win`](super::Setup::stop_at_first_win).
    /// The array engines do not: they work out every draw at once.
    pub fn can_stop_early(self) -> bool {
        self.spec().can_stop_early
    }
}
