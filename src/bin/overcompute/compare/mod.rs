//! Races the engines of a puzzle against each other. Nothing here prints.
//!
//! [`cubes`] and [`bingo`] make the inputs and the line-up, [`measure`] runs it, and [`crossover`]
//! reads the [`Point`]s that come out. `docs/compare.md` describes the method.

pub mod bingo;
mod budget;
pub mod clock;
pub mod crossover;
pub mod cubes;
pub mod entrant;
mod measure;
mod results;
mod stats;
pub mod sweep;
mod watch;

pub use self::budget::Budget;
pub use self::entrant::{Entrant, Role, Variant};
pub use self::measure::{Bench, Disagreement};
pub use self::results::{Cost, Measured, Point, Row, Stop, Win};
pub use self::stats::Figure;
