//! The cells, the rule and the world of a simulation. Nothing here depends on engines or files.

pub(super) mod automaton;
pub(super) mod bounds;
pub(super) mod builder;
pub(super) mod pattern;
pub(super) mod space;
