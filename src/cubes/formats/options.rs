//! What a caller can choose about reading.

use crate::cubes::{Automaton, Edge};
use crate::limits;

/// How to read a pattern. Start from [`ReadOptions::new`] and set any field.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A rule that replaces the file's, which then need not be supported. The file's world stays
    /// unless this rule has its own. A pattern that lies outside that new world is moved to its
    /// middle.
    pub rule: Option<Automaton>,
    /// Makes the file's frame the whole world, with this edge. A world that has edges already keeps
    /// its size, and [`Edge::Open`] takes them away.
    pub edge: Option<Edge>,
    /// The dimensions of the run, if they are known. Rows of that many numbers are read as points,
    /// unless they are a grid of 0 and 1.
    pub dims: Option<usize>,
    /// The most bytes that the cells may take. In 2-D, each 64 cells of a row take 24 bytes unless
    /// all are dead. The default is [`limits::default_max_memory`].
    pub max_memory: u64,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self { rule: None, edge: None, dims: None, max_memory: limits::default_max_memory() }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::new()
    }
}
