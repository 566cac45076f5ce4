//! SVG charts: an [`Svg`] is the page, and a [`Plot`] on it has an [`Axis`] each way.

mod axis;
mod plot;
mod svg;

pub use self::axis::{Axis, round_step};
pub use self::plot::Plot;
pub use self::svg::{Look, MARGIN, Svg, WIDTH};
