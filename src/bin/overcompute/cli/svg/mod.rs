//! What every chart is drawn with.

pub mod canvas;
pub mod scale;
