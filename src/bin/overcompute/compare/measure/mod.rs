//! Times the engines of a puzzle against each other. Nothing here prints.
//!
//! An [`Entrant`] is an engine with its settings. [`cubes`] and [`bingo`] make a runner for each,
//! and the [`Bench`] times them. A [`Race`] holds the results for one input, and a [`Duel`]
//! compares two entrants over several races.

mod bench;
pub mod bingo;
mod budget;
pub mod cubes;
mod duel;
mod entrant;
mod figure;
mod occupancy;
mod race;
mod stopwatch;
pub mod workload;

pub use self::bench::{Bench, Halt};
pub use self::budget::Budget;
pub use self::duel::{Crossover, Duel};
pub use self::entrant::{Entrant, Role, Variant};
pub use self::figure::Figure;
pub use self::race::{Cost, Lead, Measured, Race, Row, Status, Stop, entrants, in_order};
pub use self::stopwatch::Clocks;
