//! For learners: the steps that `explain` walks through, and the wrong solutions that `check` knows.

pub mod explain;
pub mod mistakes;
