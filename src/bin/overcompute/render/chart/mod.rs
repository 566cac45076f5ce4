//! SVG charts: a [`Canvas`] is the page, and a [`Plot`] on it has two of [`Axis`].

mod axis;
mod canvas;
mod plot;

pub use self::axis::{Axis, round_step};
pub use self::canvas::{Canvas, Look, MARGIN, WIDTH};
pub use self::plot::Plot;
