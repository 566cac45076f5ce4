//! For learners: the steps that `explain` walks through, the wrong solutions that `check` knows, and
//! its search for the bug in a solver.

pub mod explain;
pub mod mistakes;
pub mod solver;
