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
mod stats;
pub mod sweep;
mod watch;
pub mod winners;

pub use self::budget::Budget;
pub use self::clock::WallClock;
pub use self::measure::{Bench, Disagreement};
pub use self::results::{Entrant, Point, Row, Stop, Variant};
pub use self::stats::Ratio;

/// An engine that was asked for by name, or `None` for `auto`.
pub type Asked<E> = Option<E>;

/// The engine that every array engine is set against, in both puzzles.
const RIVAL: &str = "sparse";

/// The engines to race: those asked for, or else `all`. The headline pair comes first, `auto` last.
fn line_up<E: Copy + PartialEq>(
    asked: Option<&[Asked<E>]>,
    headline: [E; 2],
    all: &[E],
) -> Vec<Asked<E>> {
    let others = all.iter().copied().filter(|engine| !headline.contains(engine));
    let ordered = headline.into_iter().chain(others).map(Some).chain([None]);
    ordered.filter(|engine| asked.map_or(engine.is_some(), |list| list.contains(engine))).collect()
}
