//! Draws cells and bingo boards as text, on a terminal screen or as pixels, and draws SVG charts.
//!
//! [`scene`] selects the cells to show. [`text`], [`terminal`] and [`pixels`] each draw them.

pub mod chart;
pub mod pixels;
pub mod scene;
pub mod terminal;
pub mod text;
