//! Races the engines of a puzzle against each other. Nothing here prints.
//!
//! [`cubes`] and [`bingo`] make the inputs and the line-up, [`measure`] runs it, and the [`Point`]s
//! that come out are read by [`crossover`] and [`winners`]. `docs/compare.md` describes the method.

pub mod bingo;
mod budget;
mod clock;
pub mod crossover;
pub mod cubes;
mod measure;
mod results;
mod roster;
mod stats;
pub mod sweep;
mod watch;
pub mod winners;

pub use self::budget::Budget;
pub use self::clock::WallClock;
pub use self::measure::{Bench, Disagreement};
pub use self::results::{Entrant, Point, Row, Stop, Variant};
pub use self::roster::Roster;
pub use self::stats::Ratio;
