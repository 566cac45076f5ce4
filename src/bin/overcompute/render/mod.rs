//! Cells and boards as text, on a terminal's screen, and as pixels.
//!
//! [`scene`] says what is shown. Each of the other three paints it, and none knows another.

pub mod chart;
pub mod pixels;
pub mod scene;
pub mod terminal;
pub mod text;
