//! `--picture`: pages of pixels, as PNG and GIF.
//!
//! A page has a title, a caption and a grid of panels. A style says how one panel is painted.

pub mod bingo;
mod canvas;
mod cubes;
pub mod gif;
mod layers;
mod page;
mod palette;
mod panels;
mod projection;

pub use self::page::Page;
use self::panels::Panels;
pub use self::panels::Subject;

/// How cells are drawn.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Style {
    /// A flat panel for each layer, z across and w down
    #[default]
    Layers,
    /// Shaded cubes seen from a corner, in a row along w
    Cubes,
}

impl Style {
    pub fn panels(self, subject: &Subject<'_>) -> Panels {
        match self {
            Self::Layers => layers::panels(subject),
            Self::Cubes => cubes::panels(subject),
        }
    }
}
