//! Cells and boards as text, on a terminal's screen, and as pixels.

pub mod pixels;
pub mod scene;
pub mod text;
