//! Draws the PNG and GIF images of `--picture`.
//!
//! A page has a title, a caption and a grid of panels. A style says how one panel is painted.

pub mod bingo;
mod canvas;
mod cubes;
pub mod gif;
mod layers;
mod page;
mod palette;
mod projection;

pub use self::page::Page;
use self::page::Panels;
use super::scene::Scene;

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
    /// Lays out a full-scale `scene` of up to four dimensions, for a rule with `states` states.
    pub fn panels(self, scene: Scene, states: usize, is_animated: bool) -> Panels {
        match self {
            Self::Layers => layers::panels(scene, states, is_animated),
            Self::Cubes => cubes::panels(scene, states),
        }
    }
}
