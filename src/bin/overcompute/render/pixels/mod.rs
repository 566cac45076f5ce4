//! `--picture`: states as PNG and GIF.

pub mod bingo;
pub mod canvas;
pub mod framing;
mod layers;
pub mod page;
mod palette;
mod projection;
mod solid;

/// How a world is drawn.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Style {
    /// A flat panel for each layer, z across and w down
    #[default]
    Layers,
    /// Shaded cubes seen from a corner, in a row along w
    Cubes,
}
