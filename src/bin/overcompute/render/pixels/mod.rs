//! Draws the PNG and GIF images of `--picture`.
//!
//! A page has a title, a caption and a grid of panels. A style says how one panel is painted.

pub mod bingo;
mod canvas;
pub mod cubes;
pub mod gif;
pub mod layers;
mod page;
mod palette;
mod projection;

pub use self::page::Page;

/// How cells are drawn.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Style {
    /// A flat panel for each layer, z across and w down
    #[default]
    Layers,
    /// Shaded cubes seen from a corner, in a row along w
    Cubes,
}
