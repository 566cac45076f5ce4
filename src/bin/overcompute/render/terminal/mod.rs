//! Draws a frame of `--watch` as the lines of a terminal screen.

mod camera;
mod half_blocks;
mod panes;
pub mod status;
mod viewport;

pub use self::viewport::Viewport;
