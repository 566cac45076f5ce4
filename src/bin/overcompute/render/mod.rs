//! Draws cells on a terminal screen or as pixels, bingo boards as text, and charts as SVG.
//!
//! [`scene`] selects the cells to show. [`terminal`] and [`pixels`] each draw them.

pub mod board;
pub mod chart;
pub mod pixels;
pub mod scene;
pub mod terminal;
