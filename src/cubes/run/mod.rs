//! The public ways to run a pattern: cycle by cycle, in several dimensions, or until its fate is known.

mod dimensions;
mod fate_search;
mod setup;
mod simulation;

pub use self::dimensions::{Answer, Solved, solve_each};
pub use self::fate_search::{FateSearch, fate};
pub use self::setup::Setup;
pub(super) use self::setup::check_cycles;
pub use self::simulation::{Simulation, solve};
