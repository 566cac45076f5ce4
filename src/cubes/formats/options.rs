//! What a caller can choose about reading.

use crate::cubes::{Automaton, Edge, Rule};
use crate::limits;

/// How to read a pattern. Start from [`ReadOptions::new`] and set any field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A rule in place of the file's, which then need not be one that can run.
    pub rule: Option<Rule>,
    /// The same for a rule of any family, with its world. It counts before `rule`. A pattern that lies
    /// outside this world is moved to its middle, with a note.
    pub automaton: Option<Automaton>,
    /// Makes the file's frame the whole world, with this edge. A world that has edges already keeps
    /// its size.
    pub edge: Option<Edge>,
    /// The most bytes that the cells may take. The default is [`limits::default_max_memory`].
    pub max_memory: u64,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self { rule: None, automaton: None, edge: None, max_memory: limits::default_max_memory() }
    }

    /// The rule that takes the place of the file's.
    pub(super) fn given(&self) -> Option<Automaton> {
        self.automaton.clone().or(self.rule.map(Automaton::from))
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}
