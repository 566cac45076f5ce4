//! `--watch`: a frame as the lines of a terminal's screen.

mod camera;
mod grid;
mod half_blocks;
mod layer;
pub mod status;
mod viewport;

pub use self::viewport::Viewport;
